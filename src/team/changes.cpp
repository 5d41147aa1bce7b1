#include "team/changes.h"

#include <set>
#include <string>
#include <vector>

#include "text/terms.h"

namespace sayso::team {
namespace {

/// A term that more claims have says little, and following it would take quadratic time.
constexpr std::size_t kMostHolders = 16;

/// A subject stands for all of a claim's words.
std::set<std::string> terms_of(const log::Statement& claim) {
  if (!claim.subject_key.empty()) return {"subject " + claim.subject_key};
  const std::vector<std::string> terms = text::index_terms(claim.text);
  return {terms.begin(), terms.end()};
}

}  // namespace

std::map<std::size_t, std::size_t> find_edits(std::span<const log::Statement> added,
                                              std::span<const log::Statement> removed) {
  std::map<std::string, std::vector<std::size_t>> holders;
  std::vector<std::size_t> sizes;
  for (const log::Statement& claim : removed) {
    const std::set<std::string> terms = terms_of(claim);
    for (const std::string& term : terms) holders[term].push_back(sizes.size());
    sizes.push_back(terms.size());
  }

  std::map<std::size_t, std::size_t> edits;
  std::set<std::size_t> paired;
  for (std::size_t at = 0; at < added.size(); ++at) {
    const std::set<std::string> terms = terms_of(added[at]);
    std::map<std::size_t, std::size_t> shared;
    for (const std::string& term : terms) {
      if (holders[term].size() > kMostHolders) continue;
      for (const std::size_t holder : holders[term]) ++shared[holder];
    }
    std::size_t most = 0;
    for (const auto& [holder, count] : shared) {
      const bool is_alike = 2 * count >= terms.size() + sizes[holder] - count;
      if (!is_alike || count <= most || paired.contains(holder)) continue;
      most = count;
      edits[at] = holder;
    }
    if (most > 0) paired.insert(edits[at]);
  }
  return edits;
}

}  // namespace sayso::team
