#include <fmt/format.h>

#include "cli/call.h"
#include "cli/json.h"
#include "cli/terminal.h"
#include "memory/local_only.h"
#include "net/commands.h"
#include "postgres/database.h"
#include "store/index.h"
#include "store/sqlite_tables.h"
#include "store/transfer.h"

namespace sayso::net {
namespace {

using store::Access;

constexpr std::chrono::seconds kPatience{60};

void refuse_local_only_projects(memory::Engine& engine) {
  std::vector<std::string> names;
  for (const auto& [id, project] : engine.registry().projects()) {
    if (memory::is_local_only(engine, id)) names.push_back(engine.registry().name(id));
  }
  if (names.empty()) return;
  throw Error(Failure::denied,
              fmt::format("what is local-only cannot go to PostgreSQL: {}", fmt::join(names, ", ")),
              "a user can lift that with `sayso project local-only --off`");
}

void tell(const cli::Call& call, const store::Transferred& copied, const std::string& target,
          std::uint64_t missed) {
  if (missed > 0) {
    cli::warn(fmt::format("the copy lacks {} that came meanwhile", cli::counted(missed, "event")));
  }
  if (call.wants_json()) {
    cli::reply({{"to", target},
                {"events", copied.events},
                {"local_values", copied.local_values},
                {"jobs", copied.jobs},
                {"vectors", copied.vectors},
                {"missed", missed}});
  } else {
    cli::print(fmt::format(
        "Copied {} and {} to {}, and verified them. The original is as it was.\n",
        cli::counted(copied.events, "event"), cli::counted(copied.jobs, "job"), target));
  }
}

}  // namespace

std::shared_ptr<const store::Remote> store_at(const std::string& url) {
  return std::make_shared<postgres::Database>(url);
}

cli::Exit migrate(cli::Call& call, const cli::MigrateOptions& options) {
  const bool is_outward = options.to.has_value();
  const postgres::Database database(is_outward ? *options.to : options.from.value());
  call.caller().require_user("migrate the store");
  memory::Engine& engine = call.engine(Access::read);
  if (is_outward) refuse_local_only_projects(engine);

  const Path file = call.home().store_file();
  const auto open = [&](bool is_remote, Access access) {
    return is_remote ? database.open_tables(access, kPatience)
                     : store::open_sqlite_tables(file, access, kPatience);
  };
  const std::string source = is_outward ? file.string() : database.name();
  const std::string target = is_outward ? database.name() : file.string();
  const auto from = open(!is_outward, Access::read);
  if (from->count_events() == 0 && from->locals("").empty()) {
    throw Error(Failure::not_found, "there is no store at " + source,
                "check the URL and SAYSO_HOME");
  }
  call.confirm(
      fmt::format("Copy all of {}, with its private memories and keys, to {}?", source, target));

  call.home().prepare();
  const auto to = open(is_outward, Access::write);
  const Progress progress = progress_on_stderr();
  const store::Transferred copied = store::transfer(
      *from, *to, engine.embedder() == nullptr ? "" : engine.embedder()->id(), progress);
  to->index().pack(progress);
  tell(call, copied, target, from->count_events() - copied.events);
  return cli::Exit::ok;
}

}  // namespace sayso::net
