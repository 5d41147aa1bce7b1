#include <fmt/format.h>

#include <limits>

#include "cli/call.h"
#include "cli/json.h"
#include "cli/show.h"
#include "cli/terminal.h"
#include "memory/push.h"
#include "text/budget.h"

namespace sayso::cli {
namespace {

using memory::Engine;
using memory::Weighed;
using store::Access;

constexpr std::size_t kSearchResults = 10;
constexpr std::size_t kLinesOnATerminal = 50;

class FilterFlags {
 public:
  void declare(Flags& flags) {
    flags.option("-k,--kind", kind_, "Only claims of this kind");
    flags.option("-n,--limit", limit_, "At most this many");
    flags.flag("--history", history_, "Also what is superseded, expired, forgotten or held");
  }

  [[nodiscard]] memory::Filter filter(std::size_t default_limit) const {
    return {.kind = kind_, .limit = limit_.value_or(default_limit), .history = history_};
  }

 private:
  std::optional<log::Kind> kind_;
  std::optional<std::size_t> limit_;
  bool history_ = false;
};

void mention_keyword_mode(Engine& engine) {
  if (engine.encoder() == nullptr) warn("by keyword alone, since " + engine.keyword_reason());
}

bool spans_projects(const memory::Scope& scope) { return scope.own.empty(); }

class Search final : public Command {
 public:
  void declare(Flags& flags, Call& call) override {
    flags.words("QUERY", query_, "Words, or a question");
    filter_.declare(flags);
    flags.flag("--explain", explain_, "Say why each memory was or was not chosen");
    call.declare_scope(flags);
  }

  Exit run(Call& call) override {
    Engine& engine = call.engine(Access::read);
    const memory::Scope scope = call.scope(engine);
    const std::vector<Weighed> weighed =
        memory::search(engine, scope, query_, filter_.filter(kSearchResults), explain_);
    const std::span results(weighed.begin(), std::ranges::find(weighed, false, &Weighed::chosen));

    if (call.wants_json()) {
      Json fields = {{"mode", mode_of(engine)}, {"results", array_of(results)}};
      if (explain_) fields["explain"] = array_of(weighed, explanation);
      reply(fields);
      return Exit::ok;
    }
    for (const Weighed& result : results) print(show(result.entry, spans_projects(scope)));
    if (results.empty()) warn(fmt::format("nothing in {} matches", scope.name));
    if (explain_) print(explain(weighed));
    mention_keyword_mode(engine);
    return Exit::ok;
  }

 private:
  std::string query_;
  FilterFlags filter_;
  bool explain_ = false;
};

class List final : public Command {
 public:
  void declare(Flags& flags, Call& call) override {
    filter_.declare(flags);
    flags.flag("--held", held_, "The claims that are kept from agents, and why");
    call.declare_scope(flags);
  }

  Exit run(Call& call) override {
    Engine& engine = call.engine(Access::read);
    const memory::Scope scope = call.scope(engine);
    const bool is_for_reading = output_is_terminal() && !call.wants_json();
    const memory::Filter filter =
        filter_.filter(is_for_reading ? kLinesOnATerminal : std::numeric_limits<int>::max());
    const memory::Listing listing =
        held_ ? memory::list_held(engine, scope, filter) : memory::list(engine, scope, filter);

    if (call.wants_json()) {
      const auto result = [&](const recall::Entry& entry) {
        return held_ ? held_json(entry, engine.serves_agent()) : to_json(entry);
      };
      reply({{"results", array_of(listing.entries, result)}, {"more", listing.more}});
      return Exit::ok;
    }
    for (const recall::Entry& entry : listing.entries) {
      print(show(entry, spans_projects(scope)));
      if (held_) print(fmt::format("          {}\n", reason_held(entry)));
    }
    if (listing.more > 0) warn(fmt::format("{} more; raise --limit to see them", listing.more));
    if (listing.entries.empty()) {
      warn(held_ ? "nothing is held"
                 : fmt::format("{} has no such claims; `sayso add` saves one", scope.name));
    }
    return Exit::ok;
  }

 private:
  static std::string reason_held(const recall::Entry& entry) {
    return fmt::format("it contradicts {}, which has a higher rank",
                       entry.memory.challenges.value_or(EventId{}).short_hex());
  }

  static Json held_json(const recall::Entry& entry, bool for_agent) {
    Json fields = to_json(entry);
    if (for_agent) fields.erase("text");
    fields["reasons"] = Json::array({reason_held(entry)});
    return fields;
  }

  FilterFlags filter_;
  bool held_ = false;
};

class Get final : public Command {
 public:
  void declare(Flags& flags, Call& call) override {
    flags.argument("ID", id_, "The memory's id, or its first four or more digits");
    call.declare_scope(flags);
  }

  Exit run(Call& call) override {
    Engine& engine = call.engine(Access::read);
    const memory::Detail detail = memory::get(engine, call.scope_for_ids(engine), id_);
    call.wants_json() ? reply(to_json(detail)) : print(show(detail));
    return Exit::ok;
  }

 private:
  std::string id_;
};

class Context final : public Command {
 public:
  void declare(Flags& flags, Call& call) override {
    flags.option("--prompt", "TEXT", prompt_, "The recall for this prompt, in place of the card");
    flags.flag("--explain", explain_, "Say why each memory was or was not chosen");
    call.declare_scope(flags);
  }

  Exit run(Call& call) override {
    Engine& engine = call.engine(Access::read);
    const memory::Scope scope = call.scope(engine);
    const memory::Push push = prompt_ ? memory::recall_for(engine, scope, *prompt_)
                                      : memory::card(engine, scope, memory::Audience::session);
    const recall::Block& block = push.block;

    if (call.wants_json()) {
      Json fields = {{"mode", mode_of(engine)},
                     {"text", block.text},
                     {"tokens", text::estimate_tokens(block.text)},
                     {"items", array_of(block.items, item_json)}};
      if (explain_) fields["explain"] = array_of(push.weighed, explanation);
      reply(fields);
      return Exit::ok;
    }
    block.text.empty() ? warn("nothing would be pushed") : print(block.text + "\n");
    if (explain_) print(explain(push.weighed));
    if (prompt_) mention_keyword_mode(engine);
    return Exit::ok;
  }

 private:
  static Json item_json(const recall::Shown& item) {
    Json fields = to_json(item.entry);
    fields["text"] = item.text;
    fields.erase("body");
    return fields;
  }

  std::optional<std::string> prompt_;
  bool explain_ = false;
};

}  // namespace

Commands read_commands() {
  return {
      {"search", "Find memories by word and by meaning", "sayso search --limit 5 package manager",
       make<Search>},
      {"list", "List current claims, newest first", "sayso list --kind decision", make<List>},
      {"get", "Show a memory, who said it, and its history", "sayso get 3fa91c07", make<Get>},
      {"context", "Show exactly what a hook would push",
       R"(sayso context --explain --prompt "add lodash")", make<Context>},
  };
}

}  // namespace sayso::cli
