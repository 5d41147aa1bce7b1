#include "team/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "memory/remember.h"
#include "team/claim_line.h"
#include "team/file.h"
#include "text/unicode.h"

namespace sayso::team {
namespace {

using memory::CleanDraft;

LineKey key_of(log::Statement said) {
  said.text = text::comparable(said.text);
  said.subject.clear();
  for (std::string& tag : said.tags) tag = text::comparable(tag);
  std::ranges::sort(said.tags);
  std::ranges::sort(said.files);
  return log::hash<LineKey>({"sayso team line", log::encode(said)});
}

}  // namespace

Sheet::Sheet(Path path, const memory::Settings& settings)
    : file(std::move(path)), bytes(read_team_file(file)), page(bytes.value_or("")) {
  if (page.items().size() > kMostClaims) {
    throw Error(Failure::invalid, fmt::format("{} has more than {} claims", kFileName, kMostClaims),
                "take some out");
  }
  for (const Item& item : page.items()) {
    try {
      lines.push_back(line_from(item, settings));
    } catch (const Error& error) {
      faults.push_back({item.line + 1, error.what()});
    }
  }
}

Line line_from(const Item& item, const memory::Settings& settings) {
  log::Statement statement = read_claim_line(item.text);
  statement.kind = item.kind;
  CleanDraft draft({.statement = std::move(statement),
                    .origin = {.source = std::string(kSource)},
                    .is_bulk = true},
                   settings);
  const LineKey key = key_of(draft->statement);
  return {item.line, std::move(draft), key};
}

std::string item_for(const log::Statement& statement, const memory::Settings& settings) {
  log::Statement said = statement;
  const CleanDraft bare({.statement = {.text = said.text, .kind = said.kind}}, settings);
  if (text::comparable(bare->statement.subject) == text::comparable(said.subject))
    said.subject.clear();
  std::ranges::sort(said.files);
  std::ranges::sort(said.tags);
  return write_claim_line(said);
}

std::string wording_key(const log::Statement& statement) {
  return fmt::format("{}\n{}\n{}", text::comparable(statement.text), statement.subject_key,
                     statement.folder);
}

bool is_purged(memory::Writer& writer, const ProjectId& project, const Line& line) {
  const log::Statement& said = line.draft->statement;
  return memory::was_purged(writer, project, said.text) &&
         !writer.transaction().find_claim(project, said);
}

}  // namespace sayso::team
