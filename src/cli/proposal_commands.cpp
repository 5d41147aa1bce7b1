#include <fmt/format.h>

#include "cli/call.h"
#include "cli/json.h"
#include "cli/show.h"
#include "cli/terminal.h"
#include "memory/entries.h"
#include "memory/proposals.h"

namespace sayso::cli {
namespace {

using memory::Engine;
using memory::Proposal;
using store::Access;

Json proposal_json(const Proposal& proposal) {
  Json fields = to_json(proposal.entry);
  fields["standing"] = memory::name_of(proposal.standing);
  return fields;
}

std::string show(Proposal proposal) {
  // Its standing says more than its status does.
  proposal.entry.status = belief::Status::current;
  return fmt::format("{:<10}{}", memory::name_of(proposal.standing), show_alone(proposal.entry));
}

class Propose final : public Command {
 public:
  void declare(Flags& flags, Call& call) override {
    flags.argument("ACTION", action_, "confirm, demote, or replace the earlier of two claims");
    flags.argument("ID", id_, "The claim");
    flags.argument("OTHER", other_, "The second claim, for replace");
    flags.option("--because", "TEXT", rationale_, "The reason, for whoever decides");
    call.declare_project(flags);
    call.declare_yes(flags);
  }

  Exit run(Call& call) override {
    Engine& engine = call.engine(Access::write);
    std::vector<std::string> ids{id_};
    if (other_) ids.push_back(*other_);
    const memory::Place place = call.place();
    const Proposal proposal =
        memory::proposal_of(engine, memory::propose(engine, place, call.caller(),
                                                    memory::motion_on(engine, place, action_, ids),
                                                    rationale_.value_or(""))
                                        .memory.id);
    call.wants_json() ? reply(proposal_json(proposal)) : print(show(proposal));
    return Exit::ok;
  }

 private:
  std::string action_, id_;
  std::optional<std::string> other_, rationale_;
};

class Proposals final : public Command {
 public:
  void declare(Flags& flags, Call& call) override {
    flags.option("-n,--limit", limit_, "At most this many");
    call.declare_scope(flags);
  }

  Exit run(Call& call) override {
    Engine& engine = call.engine(Access::read);
    const std::vector<Proposal> proposals =
        memory::list_proposals(engine, call.scope(engine), limit_.value_or(INT32_MAX));
    if (call.wants_json()) {
      reply({{"results", array_of(proposals, proposal_json)}});
      return Exit::ok;
    }
    for (const Proposal& proposal : proposals) print(show(proposal));
    if (proposals.empty()) warn("nothing has been proposed");
    return Exit::ok;
  }

 private:
  std::optional<std::size_t> limit_;
};

}  // namespace

Commands proposal_commands() {
  return {
      {"propose", "Ask the user to confirm, demote or replace a claim",
       R"(sayso propose demote 3fa91c07 --because "the tests say otherwise")", make<Propose>},
      {"proposals", "List proposals and suggestions, with what became of them", "sayso proposals",
       make<Proposals>},
  };
}

}  // namespace sayso::cli
