#include "base/process.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/stat.h>

#include <csignal>

#include "base/testing.h"

namespace sayso {
namespace {

using namespace std::chrono_literals;

TEST(OutputOf, PassesArgumentsWithoutAShell) {
  EXPECT_EQ(output_of({"echo", "$HOME; *"}, 1min), "$HOME; *\n");
}

TEST(OutputOf, GivesNothingForAMissingFailedOrSlowCommand) {
  EXPECT_EQ(output_of({"sayso-no-such-program"}, 1min), std::nullopt);
  EXPECT_EQ(output_of({"false"}, 1min), std::nullopt);
  EXPECT_EQ(output_of({"sleep", "600"}, 10ms), std::nullopt);
}

TEST(Run, ReturnsTheExitCode) { EXPECT_EQ(run_program({"sh", "-c", "exit 3"}), 3); }

bool loses_its_writers(const Descriptor& pipe) {
  pollfd watched{.fd = pipe.get(), .events = POLLIN};
  return ::poll(&watched, 1, 60'000) == 1;
}

class RunConfined : public testing::Test {
 protected:
  std::optional<int> shell(
      const std::string& script, const std::function<bool()>& may_go_on = [] { return true; }) {
    return run_confined({"sh", "-c", script}, confinement, may_go_on);
  }

  std::string file(const std::string& name) { return read_file(folder / name, 1000).value_or(""); }

  TemporaryFolder folder;
  Confinement confinement{.folder = folder.path(),
                          .memory_bytes = 64 << 20,
                          .file_bytes = 1000,
                          .processor_time = 10min};
};

TEST_F(RunConfined, KeepsWhatIsPrintedInItsFolder) {
  EXPECT_EQ(shell("cat; pwd -P; echo oops >&2; exit 3"), 3);
  EXPECT_EQ(file("stdout"), folder.path().string() + "\n");
  EXPECT_EQ(file("stderr"), "oops\n");
}

TEST_F(RunConfined, LimitsMemoryFilesAndProcessorTime) {
  EXPECT_EQ(shell("dd if=/dev/zero of=/dev/null count=1 bs=1000000"), 0);
  EXPECT_EQ(shell("dd if=/dev/zero of=/dev/null count=1 bs=100000000"), 1);
  EXPECT_EQ(shell("exec yes"), 128 + SIGXFSZ);
  EXPECT_EQ(shell("ulimit -t"), 0);
  EXPECT_EQ(file("stdout"), "600\n");
}

TEST_F(RunConfined, PassesOnNoOpenFileAndNoIgnoredSignal) {
  const Descriptor inheritable{::open(folder.path().c_str(), O_RDONLY)};
  EXPECT_EQ(shell("test -e /dev/fd/" + std::to_string(inheritable.get())), 1);
  const auto handler = std::signal(SIGPIPE, SIG_IGN);
  EXPECT_EQ(shell("kill -PIPE $$"), 128 + SIGPIPE);
  std::signal(SIGPIPE, handler);
}

TEST_F(RunConfined, EndsAllThatTheCommandStartedHoweverItStops) {
  ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), S_IRWXU), 0);
  const Descriptor pipe = open_file(folder / "pipe", O_RDONLY | O_NONBLOCK);
  const auto all_have_ended = [&] {
    std::filesystem::remove(folder / "started");
    return loses_its_writers(pipe);
  };
  const auto is_starting = [&] { return !std::filesystem::exists(folder / "started"); };
  const auto throws_once_started = [&] { return is_starting() ? true : throw std::bad_alloc(); };
  const std::string script = "exec >pipe; sleep 600 & touch started";

  EXPECT_EQ(shell(script), 0);
  EXPECT_TRUE(all_have_ended());
  EXPECT_EQ(shell(script + "; wait", is_starting), std::nullopt);
  EXPECT_TRUE(all_have_ended());
  EXPECT_THROW(shell(script + "; wait", throws_once_started), std::bad_alloc);
  EXPECT_TRUE(all_have_ended());
}

}  // namespace
}  // namespace sayso
