#include <csignal>
#include <cstdlib>
#include <string_view>

#include "cli/command.h"
#include "hook/hook.h"
#include "store/remote.h"

int main(int argc, char** argv) {
  // A file that cannot grow is an error to report, not a reason to die.
  std::signal(SIGXFSZ, SIG_IGN);

  // A hook comes before all else: it must be quick, and a usage error's exit code would block the
  // host's prompt.
  if (argc >= 3 && std::string_view(argv[1]) == "hook" && *argv[2] != '-') {
    ::unsetenv(sayso::store::kRemoteVariable);  // The upkeep that it starts is of the home's store.
    sayso::hook::run(argv[2]);
    return 0;
  }
  return static_cast<int>(sayso::cli::run_command_line({argv + 1, argv + argc}));
}
