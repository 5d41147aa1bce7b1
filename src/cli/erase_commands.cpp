#include <fmt/format.h>

#include "cli/acting.h"
#include "memory/acts.h"
#include "memory/entries.h"
#include "memory/erase.h"

namespace sayso::cli {
namespace {

using store::Access;

class Purge final : public OnOneMemory {
 public:
  Exit run(Call& call) override {
    memory::Engine& engine = call.engine(Access::write);
    const memory::Scope scope = call.scope_for_ids(engine);
    const recall::Entry entry = memory::require_entry(engine, scope, id());
    call.caller().require_user("purge a memory");
    call.confirm(show(entry) + "Erase this, and any copy of it in the project, for good?");

    const memory::Purged purged =
        memory::purge(engine, scope, call.caller(), entry.memory.id.hex());
    if (call.wants_json()) {
      reply({{"id", purged.id.hex()}, {"erased", purged.memories}});
    } else {
      print(fmt::format(
          "Erased {} from the store. Backups and agents' transcripts may still hold the text.\n",
          counted(purged.memories, "memory", "memories")));
    }
    return Exit::ok;
  }
};

}  // namespace

Commands erase_commands() {
  return {
      {"forget", "Retire a memory, and keep it as history", "sayso forget 3fa91c07",
       make<Acting<memory::forget>>},
      {"purge", "Erase a memory's text for good", "sayso purge --yes 3fa91c07", make<Purge>},
  };
}

}  // namespace sayso::cli
