#include "store/filing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "belief/value.h"
#include "log/fields.h"
#include "store/index.h"
#include "text/terms.h"
#include "text/unicode.h"

namespace sayso::store {
namespace {

/// A number that stands for a name in every row, and is never 0.
std::int64_t number_for(std::string_view scope, std::string_view name) {
  return big_endian(log::hash<log::Digest>({"sayso index", scope, name}).view().substr(0, 6)) + 1;
}

}  // namespace

Wording wording_of(const ProjectId& project, std::string_view text) {
  return log::hash<Wording>({"sayso wording", project.view(), text::comparable(text)});
}

Wording claim_key(const log::Statement& statement) {
  // No subject's key has a line end, and an empty folder leaves the key of a claim as it is.
  std::string topic =
      statement.subject_key + (statement.folder.empty() ? "" : "\n" + statement.folder);
  if (statement.motion) topic += "\n\n" + log::encode(log::Statement{.motion = statement.motion});
  return log::hash<Wording>({"sayso claim", belief::value_of(statement.text), topic,
                             statement.valid_from ? log::encode(*statement.valid_from) : ""});
}

std::optional<Saying> saying_of(const log::Event& event) {
  const bool is_claim = event.header.type == log::EventType::claim;
  if (!event.content || (!is_claim && event.header.type != log::EventType::passage)) {
    return std::nullopt;
  }
  const log::Statement& statement = event.content->statement;
  Saying saying{.source_key = event.content->origin.source_key};
  if (const auto restated = event.targets(log::Relation::restates); restated.empty()) {
    saying.wording = wording_of(event.project(), statement.text);
  } else {
    saying.restates = restated.front();
  }
  if (is_claim) saying.claim = claim_key(statement);
  if (!statement.subject_key.empty()) saying.subject = statement.subject_key;
  return saying;
}

int kind_column(const belief::Memory& memory) {
  if (memory.form == belief::Form::claim) return static_cast<int>(memory.kind());
  if (memory.form == belief::Form::record) return -2;
  return memory.form == belief::Form::passage ? 0 : -1;
}

std::vector<std::string> terms_in(const log::Statement& statement) {
  if (!statement.is_searchable()) return {};
  // A subject that was taken from the text is not counted twice.
  const bool apart = statement.text.find(statement.subject) == std::string::npos;
  std::vector<std::string> terms = text::index_terms(fmt::format(
      "{}\n{}\n{}\n{}\n{}\n{}", apart ? statement.subject : "", statement.speaker, statement.text,
      statement.body, fmt::join(statement.tags, "\n"), fmt::join(statement.files, "\n")));
  std::set<std::string> known;
  const auto add = [&](const std::string& name) {
    if (known.empty()) known.insert(terms.begin(), terms.end());
    for (std::string& term : text::index_terms(name)) {
      if (known.insert(term).second) terms.push_back(std::move(term));
    }
  };
  for (const log::Mention& entity : statement.entities) {
    add(entity.name);
    std::ranges::for_each(entity.aliases, add);
  }
  for (const log::Edge& edge : statement.edges) {
    add(edge.from);
    add(edge.to);
  }
  if (!statement.folder.empty()) terms.push_back(folder_term(statement.folder));
  return terms;
}

std::string term_list(const std::vector<std::string>& terms) {
  std::string list;
  for (const std::string& term : terms) list.append(term).push_back(' ');
  return list;
}

std::int64_t model_number(std::string_view model) { return number_for("model", model); }

std::string folder_term(std::string_view folder) {
  return log::hash<log::SourceKey>({"sayso folder", folder}).hex();
}

std::int64_t thread_number(const ProjectId& project, std::string_view thread) {
  return number_for(project.view(), thread);
}

std::optional<std::int64_t> thread_of(const belief::Memory& memory) {
  if (memory.statement.thread.empty()) return std::nullopt;
  return thread_number(memory.project, memory.statement.thread);
}

std::pair<std::string, std::string> ids_starting(std::string_view hex) {
  const auto padded = [&](char digit) {
    std::string bound(hex);
    bound.resize(2 * sizeof(EventId), digit);
    return from_hex(bound).value_or("");
  };
  return {padded('0'), padded('f')};
}

std::int64_t big_endian(std::string_view bytes) {
  std::int64_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace sayso::store
