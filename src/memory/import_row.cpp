#include "memory/import_row.h"

#include <fmt/format.h>

#include "base/error.h"
#include "text/unicode.h"

namespace sayso::memory {
namespace {

using belief::Form;
using log::Channel;

constexpr std::size_t kMostIgnoredFields = 10;

Form parse_form(const std::string& written) {
  const std::string type = text::comparable(written);
  if (type.empty() || type == "claim") return Form::claim;
  if (type == "passage") return Form::passage;
  throw Error(Failure::invalid, fmt::format("\"{}\" is not a type", text::prefix(type, 40)),
              "use claim or passage");
}

Channel parse_channel(const std::string& written) {
  const std::string by = text::comparable(written);
  for (const Channel channel :
       {Channel::user, Channel::agent, Channel::automatic, Channel::import}) {
    if (by == log::name_of(channel)) return channel;
  }
  if (by.empty()) return Channel::import;
  throw Error(Failure::invalid, fmt::format(R"("by" cannot be "{}")", text::prefix(by, 40)),
              "use user, agent or auto");
}

log::Edge parse_relation(Row& relation) {
  if (!relation.has("from") || !relation.has("type") || !relation.has("to")) {
    throw Error(Failure::invalid, "a relation is incomplete",
                R"(give an object with "from", "type" and "to")");
  }
  return {relation.text("from"), relation.text("type"), relation.text("to")};
}

Draft parse_draft(Row& row) {
  if (!row.has("text")) throw Error(Failure::invalid, "it has no \"text\"", "give every row one");
  Draft draft{
      .form = parse_form(row.text("type")),
      .statement = {.text = row.text("text")},
      .origin = {.at = row.instant("at"), .source = row.text("source"), .ref = row.text("ref")}};
  log::Statement& statement = draft.statement;
  if (draft.form == Form::passage) {
    statement.thread = row.text("thread");
    statement.speaker = row.text("speaker");
    return draft;
  }
  if (const std::string kind = row.text("kind"); !kind.empty()) statement.kind = parse_kind(kind);
  statement.subject = row.text("subject");
  statement.body = row.text("body");
  statement.tags = row.texts("tags");
  statement.files = row.texts("files");
  statement.valid_from = row.instant("valid_from");
  statement.valid_until = row.instant("valid_until");
  row.each_row("entities", "name", [&](Row& entity) {
    statement.entities.push_back(
        {entity.text("name"), entity.text("type"), entity.texts("aliases")});
  });
  row.each_row("relations", "from",
               [&](Row& relation) { statement.edges.push_back(parse_relation(relation)); });
  return draft;
}

}  // namespace

ImportRow RowParser::parse(Row row) {
  Draft draft = parse_draft(row);
  draft.is_bulk = true;
  draft.pinned = trusted_ && row.flag("pinned");
  const Channel channel = trusted_ ? parse_channel(row.text("by")) : Channel::import;
  const std::string project = text::one_line(row.text("project"));

  ImportRow parsed{.draft = CleanDraft(std::move(draft), settings_),
                   .project = project.empty() ? std::nullopt : std::optional(project),
                   .channel = channel};
  parsed.draft.set_source_key(source_key(parsed));
  for (const std::string& field : row.unread()) {
    if (ignored_.size() < kMostIgnoredFields) ignored_.emplace(text::prefix(field, 40));
  }
  return parsed;
}

/// A row is known by its ref and what it says. Without a ref it is known also by its date and by
/// how many just like it came before, since a thing can be said twice.
log::SourceKey RowParser::source_key(const ImportRow& row) {
  const Draft& draft = *row.draft;
  const bool has_ref = !draft.origin.ref.empty();
  const auto key = log::hash<log::SourceKey>(
      {"sayso import row", log::encode(draft.form), log::encode(row.channel),
       log::encode(draft.statement),
       log::encode(has_ref ? log::Origin{.ref = draft.origin.ref} : draft.origin)});
  if (has_ref) return key;
  const auto in_project =
      log::hash<log::SourceKey>({"sayso import project", key.view(), row.project.value_or("")});
  return log::hash<log::SourceKey>(
      {"sayso import repeat", key.view(), log::encode(repeats_[in_project]++)});
}

}  // namespace sayso::memory
