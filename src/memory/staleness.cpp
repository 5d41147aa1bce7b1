#include "memory/staleness.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "memory/code_names.h"
#include "memory/working_tree.h"
#include "text/clean.h"
#include "text/unicode.h"

namespace sayso::memory {
namespace {

using log::Sighting;
using State = WorkingTree::State;
using Strings = std::vector<std::string>;

constexpr std::size_t kMostFiles = 8;
constexpr std::size_t kMostNamesTold = 3;

/// A project that goes by its name alone has no checkout, and several repositories may share it. So
/// this machine notes in which one each sighting was made.
std::string place_note(const WorkingTree& tree, const ProjectId& project, const Sighting& seen) {
  return "sighted " +
         log::hash<log::FileDigest>({"sayso sighted", project.view(), tree.checkout().root.native(),
                                     seen.digest.value_or(log::FileDigest{}).view()})
             .hex();
}

bool goes_by_name(const belief::Registry& registry, const ProjectId& project) {
  return !registry.is_global(project) && registry.projects().at(project).hints.empty();
}

/// A link can lead to any name, and git's own files are not the same in every worktree.
bool is_fit_to_keep(const std::string& path) {
  return !path.starts_with(".git/") && text::one_line(text::clean(path).text) == path;
}

/// The path from the top of the first file that a word could mean.
std::optional<std::string> locate(WorkingTree& tree, const Draft& draft, const std::string& word) {
  const Path& top = tree.checkout().top;
  for (const Path& base : {top / draft.statement.folder, top, draft.said_in}) {
    auto path = tree.checkout().from_top(base / word);
    if (path && tree.file(*path).state == State::present && is_fit_to_keep(*path)) return path;
  }
  return std::nullopt;
}

/// Those that git ignores are left out, since another worktree would lack them.
Strings files_of(WorkingTree& tree, const Draft& draft, const Strings& known,
                 const Strings& words) {
  Strings files;
  const auto add = [&](const std::string& path) {
    const bool is_wanted = files.size() < kMostFiles && std::ranges::count(files, path) == 0 &&
                           tree.file(path).state == State::present;
    if (is_wanted) files.push_back(path);
    return is_wanted;
  };
  std::ranges::for_each(known, add);
  Strings news;
  for (const std::string& word : words) {
    if (const auto path = locate(tree, draft, word); path && add(*path)) news.push_back(*path);
  }
  for (const std::string& path : tree.ignored(news)) std::erase(files, path);
  return files;
}

std::optional<std::string> change_in(WorkingTree& tree, const Sighting& seen) {
  const WorkingTree::File& file = tree.file(seen.file);
  if (file.state == State::gone) return seen.file + " is gone";
  Strings lost;
  for (const std::string& name : seen.names) {
    if (lost.size() < kMostNamesTold && tree.lacks(file, name)) lost.push_back(name);
  }
  if (lost.empty()) return std::nullopt;
  return fmt::format("{} no longer has {}", seen.file, fmt::join(lost, ", "));
}

}  // namespace

std::vector<Sighting> sight(Writer& writer, const ProjectId& project, const Draft& draft,
                            std::vector<Sighting> earlier) {
  const log::Statement& claim = draft.statement;
  // A digest tells of what was, which no later change makes untrue.
  if (draft.said_in.empty() || claim.kind == log::Kind::session) return earlier;
  Strings known;
  for (const Sighting& seen : draft.origin.sightings) known.push_back(seen.file);
  for (const Sighting& seen : earlier) known.push_back(seen.file);
  Strings words = claim.files;
  std::ranges::move(possible_paths(claim.text), std::back_inserter(words));
  if (known.empty() && words.empty()) return {};

  WorkingTree tree(writer.engine(), draft.said_in);
  const bool is_own = tree.project() == project;
  if (!is_own && !goes_by_name(writer.engine().registry(), project)) return earlier;

  const Strings files = files_of(tree, draft, known, words);
  std::vector<Sighting> sightings;
  for (const std::string& path : files) {
    Sighting& seen = sightings.emplace_back(Sighting{.file = path});
    if (const auto& content = tree.file(path).content) {
      seen.digest = log::hash<log::FileDigest>({"sayso file", *content});
      seen.names = shared_names(claim.text, *content, files);
    }
    if (!is_own) writer.transaction().set_local(place_note(tree, project, seen), "here");
  }
  return sightings;
}

std::vector<std::string> why_stale(Engine& engine, const belief::Memory& memory) {
  const std::vector<Sighting>& sightings = memory.lead().origin.sightings;
  // Today's files say nothing of another time.
  if (sightings.empty() || engine.folder().empty() || engine.vantage().moment()) return {};
  WorkingTree& tree = engine.working_tree();
  Strings reasons;
  for (const Sighting& seen : sightings) {
    const bool is_from_here = tree.project() == memory.project ||
                              engine.store().local(place_note(tree, memory.project, seen));
    if (!is_from_here) continue;
    if (auto change = change_in(tree, seen)) reasons.push_back(std::move(*change));
  }
  return reasons;
}

}  // namespace sayso::memory
