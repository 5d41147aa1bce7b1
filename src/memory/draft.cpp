#include "memory/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>
#include <utility>

#include "base/error.h"
#include "memory/categories.h"
#include "text/clean.h"
#include "text/unicode.h"
#include "text/wording.h"

namespace sayso::memory {
namespace {

using log::Kind;

constexpr std::size_t kLabelLimit = 2048;
constexpr std::size_t kValueLimit = 16 * 1024;
constexpr std::size_t kListLimit = 100;

void limit_list(std::string_view name, std::size_t size) {
  if (size <= kListLimit) return;
  throw Error(Failure::invalid, fmt::format("there are more than {} {}s", kListLimit, name),
              "give fewer");
}

class Cleaner {
 public:
  Cleaner(text::CleanOptions options, std::size_t& removals)
      : options_(options), removals_(removals) {}

  void prose(std::string_view name, std::string& value, std::size_t limit) const {
    if (value.empty()) return;
    if (value.size() > limit) {
      throw Error(
          Failure::invalid,
          fmt::format("the {} has {} bytes, and the limit is {}", name, value.size(), limit),
          limit == kClaimLimit ? "say it shortly and put the rest in the body" : "shorten it");
    }
    text::Cleaned cleaned = text::clean(value, options_);
    value = std::move(cleaned.text);
    removals_ += cleaned.removals;
  }

  void label(std::string_view name, std::string& value) const {
    prose(name, value, kLabelLimit);
    value = text::one_line(value);
  }

  void labels(std::string_view name, std::vector<std::string>& values) const {
    limit_list(name, values.size());
    for (std::string& value : values) label(name, value);
    std::erase(values, "");
  }

  void metadata(log::Metadata& metadata) const {
    limit_list("metadata key", metadata.size());
    std::map<std::string, log::Attribute::Value> sorted;
    for (auto& [name, value] : metadata) {
      label("metadata key", name);
      if (auto* number = std::get_if<double>(&value); number != nullptr && !std::isfinite(*number))
        throw Error(Failure::invalid, "a metadata value is not a finite number",
                    "give one that is");
      if (auto* text = std::get_if<std::string>(&value))
        prose("metadata value", *text, kValueLimit);
      if (auto* items = std::get_if<std::vector<std::string>>(&value))
        labels("metadata item", *items);
      sorted.emplace(std::move(name), std::move(value));
    }
    metadata.clear();
    for (auto& [name, value] : sorted) metadata.push_back({name, std::move(value)});
  }

 private:
  text::CleanOptions options_;
  std::size_t& removals_;
};

void clean_graph(const Cleaner& words, log::Statement& statement) {
  const auto name = [&](std::string_view what, std::string& value) {
    words.label(what, value);
    if (value.empty())
      throw Error(Failure::invalid, fmt::format("the {} is empty", what), "give one");
  };
  limit_list("entity name", statement.entities.size());
  for (log::Mention& entity : statement.entities) {
    name("entity's name", entity.name);
    words.label("entity's type", entity.type);
    words.labels("other name", entity.aliases);
  }
  limit_list("relation", statement.edges.size());
  for (log::Edge& edge : statement.edges) {
    name("relation's start", edge.from);
    name("relation's type", edge.type);
    name("relation's end", edge.to);
  }
  if (statement.motion) words.labels("entity name", statement.motion->entities);
}

void clean_record(const Cleaner& words, const Cleaner& keys, log::Statement& statement) {
  if (auto& document = statement.document) {
    keys.label("document's id", document->name);
    keys.label("URL", document->url);
    keys.label("path", document->path);
    keys.label("file's name", document->file);
    keys.label("media type", document->media_type);
    keys.label("reason", document->failure);
    keys.metadata(document->group);
  }
  if (auto& space = statement.space) {
    words.label("name", space->title);
    words.prose("context", space->context, kValueLimit);
    limit_list("bucket", space->buckets.size());
    for (log::Bucket& bucket : space->buckets) {
      keys.label("bucket's name", bucket.name);
      words.prose("description", bucket.description, kValueLimit);
    }
    keys.labels("path", space->paths);
  }
}

/// Whether a label at the start of the text names something that has one value at a time.
/// "checkout: add tests" is one of many things to do, and "api: all routes need a token" one of
/// many rules, but "indent: two spaces" is a value.
bool may_open_with_subject(Kind kind, std::string_view text) {
  constexpr std::ptrdiff_t kMostWordsInAValue = 3;
  if (kind == Kind::convention || kind == Kind::procedure) {
    const std::string_view value = text.substr(std::min(text.size(), text.find_first_of(":=")));
    return std::ranges::count(value, ' ') <= kMostWordsInAValue;
  }
  return kind != Kind::todo && kind != Kind::bug && kind != Kind::fix && kind != Kind::session;
}

void settle_subject(Draft& draft) {
  log::Statement& statement = draft.statement;
  const Kind kind = statement.kind.value_or(Kind::note);
  if (kind == Kind::session && !statement.subject.empty()) {
    throw Error(Failure::invalid, "a session digest has no subject", "leave the subject out");
  }
  if (statement.subject.empty() && !draft.has_its_subject &&
      may_open_with_subject(kind, statement.text)) {
    statement.subject = text::find_subject(statement.text).value_or("");
  }
  statement.subject_key = text::subject_key(statement.subject);
  // So that two folders' values on one subject never meet in the fold.
  if (!statement.subject_key.empty() && !statement.folder.empty()) {
    statement.subject_key += " in " + statement.folder;
  }
}

}  // namespace

CleanDraft::CleanDraft(Draft raw, const Settings& settings) : draft_(std::move(raw)) {
  log::Statement& statement = draft_.statement;
  log::Origin& origin = draft_.origin;
  const bool is_claim = draft_.form == belief::Form::claim;

  const Cleaner words({.mask_personal_data = settings.mask_personal_data}, removals_);
  words.prose("text", statement.text, is_claim ? kClaimLimit : kLongTextLimit);
  words.prose("body", statement.body, kLongTextLimit);
  words.label("subject", statement.subject);
  words.label("speaker", statement.speaker);
  words.label("category", statement.category);
  words.label("source", origin.source);
  words.labels("tag", statement.tags);
  clean_graph(words, statement);
  limit_list("cited id", draft_.rests_on.size());

  // Keys are often long numbers, and masking those as personal data would merge them.
  const Cleaner keys({}, removals_);
  keys.labels("file", statement.files);
  keys.label("thread", statement.thread);
  keys.label("folder", statement.folder);
  keys.label("recipient", statement.recipient);
  keys.label("branch", origin.branch);
  keys.label("commit", origin.commit);
  keys.label("agent's name", origin.agent);
  keys.label("session", origin.session);
  keys.prose("ref", origin.ref, kLabelLimit);
  keys.metadata(statement.metadata);
  words.metadata(statement.notes);
  clean_record(words, keys, statement);

  if (statement.text.empty() && !statement.is_record()) {
    throw Error(Failure::invalid,
                removals_ == 0 ? "the text is empty" : "all of the text is private",
                "give something to remember");
  }
  if (statement.valid_from && statement.valid_until &&
      *statement.valid_until <= *statement.valid_from) {
    throw Error(Failure::invalid, "the validity ends before it begins", "check the two dates");
  }
  statement.category = category_name(statement.category);
  if (is_claim) settle_subject(draft_);
}

std::vector<std::string> split_list(const std::string& list) {
  std::istringstream stream(list);
  std::vector<std::string> items;
  for (std::string item; std::getline(stream, item, ',');) items.push_back(text::one_line(item));
  return items;
}

Kind parse_kind(std::string_view written) {
  const std::string word = text::comparable(written);
  std::string known;
  for (const Kind kind : log::kKinds) {
    const std::string name(log::name_of(kind));
    if (word == name || word == name + "s" || word == name + "es") return kind;
    known += (known.empty() ? "" : ", ") + name;
  }
  throw Error(Failure::invalid, fmt::format("\"{}\" is not a kind", text::prefix(word, 40)),
              "use one of " + known);
}

}  // namespace sayso::memory
