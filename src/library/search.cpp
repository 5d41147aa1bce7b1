#include "library/search.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "base/order.h"
#include "library/facts.h"
#include "library/listing.h"
#include "library/similarity.h"
#include "library/spaces.h"
#include "memory/lineage.h"
#include "memory/lookup.h"
#include "memory/meaning.h"
#include "memory/screen.h"
#include "recall/wide_search.h"
#include "text/unicode.h"

namespace sayso::library {
namespace {

using belief::Form;
using belief::Memory;

/// A longer passage says more than its facts do.
constexpr std::size_t kShortPassage = 300;
constexpr std::size_t kChunksForADocument = 5;

std::vector<Match> find_matches(const Desk& desk, const store::Selection& selection,
                                const Search& request) {
  memory::limit_query(request.query);
  if (selection.projects.empty()) return {};
  memory::Engine& engine = desk.engine;
  std::vector<recall::Hit> hits =
      memory::with_embedder(engine, selection.projects, [&](const embedding::Embedder* embedder) {
        const recall::Query read = embedder != nullptr && request.read_ahead
                                       ? *request.read_ahead
                                       : recall::read_query(request.query, embedder);
        const auto run = [&](const encoder::CrossEncoder* reranker) {
          // Twice the limit leaves room for those that turn out to repeat others.
          return recall::search_widely(
              desk.store(), read, selection, request.query, 2 * request.limit + 5,
              {.repeats = recall::Repeats::show, .reranker = reranker, .now = desk.now()});
        };
        return request.reranks && embedder != nullptr ? engine.with_reranker(run) : run(nullptr);
      });

  std::vector<Match> matches;
  for (std::size_t at = 0; const double similarity : similarities_of(hits, request.query)) {
    Memory& memory = hits[at++].memory;
    if (similarity >= request.threshold) matches.push_back({std::move(memory), similarity});
  }
  put_heaviest_first(matches, &Match::similarity);
  return matches;
}

/// It would bring back what was forgotten or replaced, or would only repeat the facts beside it.
bool is_told_by_its_facts(const Desk& desk, const Memory& passage,
                          const std::vector<Match>& matches) {
  if (passage.statement.text.size() > kShortPassage) return false;
  const std::vector<Memory> facts = memory::dependants_of(desk.store(), passage.id);
  const auto is_retired = [&](const Memory& fact) { return !fact.is_live(desk.now()); };
  const auto is_matched = [&](const Memory& fact) {
    return std::ranges::any_of(matches, [&](const Match& one) { return one.memory.id == fact.id; });
  };
  return std::ranges::any_of(facts, is_retired) ||
         (!facts.empty() && std::ranges::all_of(facts, is_matched));
}

bool is_left_out(const Desk& desk, const Memory& passage, const std::vector<Match>& matches,
                 const Search& request) {
  if (request.wanted == Wanted::both && is_told_by_its_facts(desk, passage, matches)) return true;
  // Some middlewares save a question while they search for it.
  return request.is_pushed &&
         (text::comparable(passage.statement.text) == text::comparable(request.query) ||
          memory::objection_to_passage(desk.engine, passage));
}

void add_neighbours(const Desk& desk, const Document& document,
                    std::map<std::size_t, DocumentMatch::Passage>& passages) {
  std::set<std::size_t> positions;
  for (const auto& [position, passage] : passages) positions.insert({position - 1, position + 1});
  for (const std::size_t position : positions) {
    if (position >= document.details.pieces.size()) continue;
    const auto neighbour = desk.store().memory(document.details.pieces[position].passage);
    if (neighbour && neighbour->is_live(desk.now())) {
      passages.try_emplace(position, DocumentMatch::Passage{neighbour->statement.text, 0, false});
    }
  }
}

}  // namespace

std::vector<Match> search(Catalogue& catalogue, std::vector<ProjectId> projects,
                          const Search& request) {
  const Desk& desk = catalogue.desk();
  std::optional<Form> form;
  if (request.wanted != Wanted::both) {
    form = request.wanted == Wanted::facts ? Form::claim : Form::passage;
  }
  const std::vector<Match> matches = find_matches(
      desk,
      catalogue.narrowed(select(desk, std::move(projects), form, request.with_forgotten),
                         request.narrowing),
      request);

  std::vector<Match> results;
  // The copies of one document are one result.
  std::set<std::pair<std::vector<DocumentId>, std::string_view>> seen;
  for (const Match& match : matches) {
    const Memory& memory = match.memory;
    if (results.size() == request.limit) break;
    if (memory.form == Form::passage && is_left_out(desk, memory, matches, request)) continue;
    if (seen.emplace(Catalogue::sources_of(memory), memory.statement.text).second) {
      results.push_back(match);
    }
  }
  return results;
}

std::vector<Match> find_forgettable(const Desk& desk, const std::string& space, std::string query,
                                    double threshold, std::size_t limit) {
  std::vector<Match> matches =
      find_matches(desk, select(desk, find_projects(desk, {space}), Form::claim, false),
                   {.query = std::move(query), .limit = limit, .threshold = threshold});
  std::erase_if(matches, [](const Match& match) { return match.memory.defence() > kFactChannel; });
  matches.resize(std::min(matches.size(), limit));
  return matches;
}

std::vector<DocumentMatch> search_documents(const Desk& desk,
                                            const std::vector<std::string>& spaces, Search request,
                                            bool with_neighbours) {
  const std::size_t most = request.limit;
  request.limit *= kChunksForADocument;
  Catalogue catalogue(desk);
  store::Selection selection = select(desk, fewest_of(desk, spaces), Form::passage, false);
  if (spaces.size() > 1) {
    selection.test = [&](const Memory& passage) {
      const auto document = catalogue.source_of(passage);
      return document && is_in_all(desk, document->id, spaces);
    };
  }

  std::vector<DocumentMatch> results;
  std::map<DocumentId, std::map<std::size_t, DocumentMatch::Passage>> passages;
  for (const auto& [passage, similarity] :
       find_matches(desk, catalogue.narrowed(selection, request.narrowing), request)) {
    Excerpt excerpt = excerpt_of(catalogue, passage);
    if (!excerpt.document) continue;
    if (!passages.contains(excerpt.document->id)) {
      if (results.size() == most) continue;
      results.push_back({excerpt.document, similarity});
    }
    auto& own = passages[excerpt.document->id];
    if (own.size() < kChunksForADocument) {
      own.try_emplace(excerpt.position,
                      DocumentMatch::Passage{std::move(excerpt.text), similarity});
    }
  }

  for (DocumentMatch& result : results) {
    auto& own = passages.at(result.document->id);
    if (with_neighbours) add_neighbours(desk, *result.document, own);
    for (auto& [position, passage] : own) result.passages.push_back(std::move(passage));
    // With their neighbours, they read best in the document's order.
    if (!with_neighbours) {
      put_heaviest_first(result.passages, &DocumentMatch::Passage::similarity);
    }
  }
  return results;
}

}  // namespace sayso::library
