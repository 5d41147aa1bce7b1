#include "mcp/prompts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "gc/gc.h"
#include "mcp/dossier.h"
#include "mcp/graph_show.h"
#include "mcp/review_show.h"
#include "mcp/show.h"
#include "memory/entries.h"
#include "memory/meaning.h"
#include "memory/push.h"
#include "text/terms.h"
#include "text/unicode.h"

namespace sayso::mcp {
namespace {

using memory::Engine;
using memory::Scope;
using memory::Weighed;
using nlohmann::json;
using recall::Entry;

constexpr std::size_t kArgumentBytes = 500;
constexpr std::size_t kFindings = 10;
constexpr std::size_t kLatestSessions = 3;

std::vector<Weighed> search(Engine& engine, const Scope& scope, const std::string& topic) {
  return memory::search(engine, scope, topic, {.limit = kSectionItems});
}

std::string hits_section(const std::vector<Weighed>& hits, const std::string& topic) {
  std::vector<std::string> lines;
  lines.reserve(hits.size());
  for (const Weighed& hit : hits) lines.push_back(show(hit, topic));
  return section(fmt::format("The best matches for \"{}\"", topic), lines, lines.size()) +
         (hits.size() == kSectionItems ? "Weaker matches were not counted.\n" : "");
}

std::vector<std::string> lines_of(const recall::Block& block) {
  std::vector<std::string> lines;
  lines.reserve(block.items.size());
  for (const recall::Shown& item : block.items) lines.push_back(show(item.entry));
  return lines;
}

std::string card_section(Engine& engine, const Scope& scope) {
  const memory::Push card = memory::card(engine, scope, memory::Audience::session);
  const store::Selection live{
      .projects = scope.visible, .live_at = engine.now(), .form = belief::Form::claim};
  return section("The claims that weigh most", lines_of(card.block),
                 engine.store().count_memories(live));
}

std::string brief(Engine& engine, const Scope& scope, const std::string& focus) {
  const memory::Listing sessions =
      memory::list(engine, scope, {.kind = "session", .limit = kLatestSessions});
  return (focus.empty() ? card_section(engine, scope)
                        : hits_section(search(engine, scope, focus), focus)) +
         disputes_section(engine, scope) + proposals_section(engine, scope) +
         section("The latest sessions", sessions.entries, sessions.entries.size() + sessions.more) +
         "Left out too: history, and whatever is held for the user.\n";
}

std::string knowledge(Engine& engine, const Scope& scope, const std::string& topic) {
  const std::vector<Weighed> hits = search(engine, scope, topic);
  std::set<std::string> matched;
  std::vector<Entry> earlier;
  for (const Weighed& hit : hits) {
    matched.insert(hit.matched.begin(), hit.matched.end());
    for (belief::Memory& version : engine.store().predecessors(hit.entry.memory.id)) {
      if (version.forgotten || version.challenges || version.is_live(engine.now())) continue;
      earlier.push_back(memory::describe(engine, std::move(version)));
    }
  }
  std::vector<std::string> gaps;
  for (const text::QueryWord& word : text::query_words(topic)) {
    if (!matched.contains(word.written)) gaps.push_back(word.written + "\n");
  }
  return hits_section(hits, topic) + section("What those replaced", earlier, earlier.size()) +
         section("Words of the topic that no match has", gaps, gaps.size()) +
         fmt::format("The search was by {}. Left out: whatever is held for the user.\n",
                     memory::keyword_reason(engine, scope).empty() ? "meaning and keyword"
                                                                   : "keyword alone");
}

std::string curation(Engine& engine, const Scope& scope, const std::string& /*none*/) {
  const std::string upkeep = summary(gc::collect(engine, scope, gc::Mode::dry_run),
                                     [](const Entry& claim) { return show(claim); });
  return card_section(engine, scope) + disputes_section(engine, scope) +
         proposals_section(engine, scope) + "## What `sayso gc` would do\n" + upkeep +
         "## The graph\n" + show_findings(engine, scope, kFindings) +
         "Left out too: passages, history, and whatever is held for the user.\n";
}

std::string proposal_case(Engine& engine, const Scope& scope, const std::string& id) {
  const EventId proposal = require_proposal(engine, scope, id).memory.id;
  const auto item = memory::review_item(engine, proposal, memory::Previews::with);
  if (!item) return "## It waits for no verdict\n" + show(memory::proposal_of(engine, proposal));
  std::vector<std::string> chains;
  chains.reserve(item->others.size());
  for (const Entry& claim : item->others) {
    chains.push_back(show(memory::why(engine, scope, claim.memory.id.hex())));
  }
  return "## The proposal, and what each verdict would change\n" + show(*item) +
         section("The claims that it concerns", chains, chains.size());
}

constexpr std::array kPrompts = {
    Prompt{"brief",
           "Sum up what this project's memory holds, and what is unsettled.",
           {"focus", "A topic to keep to."},
           "Brief the user on this project from the memory below: the main rules and decisions, "
           "the recent work, and what is disputed or waits for their verdict. Point out what "
           "rests on one agent's word alone.",
           brief},
    Prompt{"what-do-we-know-about",
           "Say what is known on a topic, who said so, and what is missing.",
           {"topic", "A few words.", true},
           "Tell the user what the memory below says on the topic, who said so and when, and what "
           "has changed. Pass over matches that are beside the point, and say plainly what the "
           "memory does not answer.",
           knowledge},
    Prompt{"curate",
           "Look for duplicate, stale and doubtful claims, and draft proposals.",
           {},
           "Look through the memory below for claims that are duplicates, out of date or "
           "doubtful, and check them against the repository. For each, make a proposal with the "
           "`propose` tool if you have it, or else tell the user what you would propose and why. "
           "Change nothing else: the user decides, with `sayso review`.",
           curation},
    Prompt{"review-proposal",
           "Weigh one proposal, and recommend a verdict.",
           {"id", "The proposal's id, or its first four or more digits.", true},
           "Check the proposal below against the repository and the claims that it concerns, and "
           "recommend that the user accept or reject it, with your reasons. Only the user can "
           "give the verdict, with `sayso review`.",
           proposal_case,
           store::Access::write},
};

std::string argument_in(const Prompt& prompt, const json& arguments) {
  const auto refuse = [&](const std::string& cause) {
    return Error(Failure::usage, cause, "see prompts/list");
  };
  if (!arguments.is_null() && !arguments.is_object()) throw refuse("the arguments are no object");
  std::string given;
  for (const auto& [name, value] : arguments.items()) {
    if (name.empty() || name != prompt.argument.name) {
      throw refuse(fmt::format("there is no argument \"{}\"", text::prefix(name, 40)));
    }
    if (value.is_null()) continue;
    if (!value.is_string()) throw refuse(fmt::format("\"{}\" is no text", name));
    given = text::one_line(value.get<std::string>());
    if (given.size() > kArgumentBytes) {
      throw refuse(fmt::format("\"{}\" is longer than {} bytes", name, kArgumentBytes));
    }
  }
  if (given.empty() && prompt.argument.is_required) {
    throw refuse(fmt::format("\"{}\" is missing", prompt.argument.name));
  }
  return given;
}

}  // namespace

json prompt_definitions() {
  json definitions = json::array();
  for (const Prompt& prompt : kPrompts) {
    json arguments = json::array();
    if (const auto& [name, description, is_required] = prompt.argument; !name.empty()) {
      arguments.push_back(
          {{"name", name}, {"description", description}, {"required", is_required}});
    }
    definitions.push_back(
        {{"name", prompt.name}, {"description", prompt.description}, {"arguments", arguments}});
  }
  return definitions;
}

const Prompt& find_prompt(std::string_view name) {
  const auto* prompt = std::ranges::find(kPrompts, name, &Prompt::name);
  if (prompt != kPrompts.end()) return *prompt;
  throw Error(Failure::not_found, fmt::format("there is no prompt \"{}\"", text::prefix(name, 40)),
              "see prompts/list");
}

std::string fill(const Prompt& prompt, Engine& engine, const Scope& scope, const json& arguments) {
  // A host may hand this to the hooks as the user's prompt, and the tag keeps it from capture.
  return fmt::format(
      "<sayso-task>\n{} Cite each memory by its #id. Give both sides of a dispute, and leave it "
      "open.\n</sayso-task>\n{}",
      prompt.instruction, fence(prompt.digest(engine, scope, argument_in(prompt, arguments))));
}

}  // namespace sayso::mcp
