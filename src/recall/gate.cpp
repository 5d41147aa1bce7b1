#include "recall/gate.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "recall/pool.h"
#include "recall/repeats.h"
#include "recall/weights.h"

namespace sayso::recall {
namespace {

constexpr std::size_t kPromptTokens = 64;
constexpr Reach kAmongClaims{.by_word = 32, .by_meaning = 32};
/// A passage is pushed only on strong evidence, which includes words. So the hook never has to scan
/// the vectors of passages, which are most of any large store.
constexpr Reach kAmongPassages{.by_word = 12, .by_meaning = 0};
constexpr std::size_t kFinalists = 8;

/// The weights are fitted so that this relevance is worth a push.
constexpr double kWorthPushing = 0.5;
/// Once the silence is broken, another line costs less.
constexpr double kWorthAdding = 0.4;

/// The number of memories at which it begins to mean something that a word is unknown.
constexpr double kSmallStore = 20;
/// The number of memories times words at which matches begin to happen by chance.
constexpr double kFewChances = 50;

/// How the candidates of one pool compare with each other, as log odds.
double strength(const Pool& pool, const Evidence& evidence, bool by_meaning) {
  return 4 * std::log1p(pool.bm25(evidence.own)) + (by_meaning ? 8 * *evidence.cosine : 0);
}

/// The signals that all of a pool's candidates share.
Signals measure_prompt(const Pool& pool) {
  const Query& prompt = pool.query();
  double unknown_words = 0;
  double unknown_names = 0;
  for (std::size_t word = 0; word < prompt.words.size(); ++word) {
    if (pool.knows(word)) continue;
    ++unknown_words;
    if (prompt.words[word].is_name) ++unknown_names;
  }
  const auto words = static_cast<double>(prompt.words.size());
  const double trust = pool.size() / (kSmallStore + pool.size());
  return {.query_length = std::log(words),
          .unknown_words = trust * unknown_words / words,
          .unknown_names = trust * unknown_names / (words + 2),
          .few_chances = kFewChances / (kFewChances + pool.size() * words),
          .passage = pool.form() == belief::Form::passage ? 1.0 : 0.0};
}

struct Finalist {
  const Evidence* evidence;  ///< Only while its pool lives.
  Gist gist;
  Candidate candidate;
};

/// Another wording of the same claim is no rival, or saying a thing twice would silence it.
double measure_lead(const Pool& pool, const Finalist& own, const std::vector<Finalist>& finalists) {
  std::vector<const Evidence*> allies;
  for (const Finalist& other : finalists) {
    if (&other != &own && say_the_same(own.gist, other.gist)) allies.push_back(other.evidence);
  }
  double rivalry = 0;
  for (const Evidence& rival : pool.candidates()) {
    if (std::ranges::find(allies, &rival) != allies.end()) continue;
    const bool by_meaning = own.evidence->cosine && rival.cosine;
    rivalry +=
        std::exp(strength(pool, rival, by_meaning) - strength(pool, *own.evidence, by_meaning));
  }
  return -std::log(rivalry);
}

Signals measure(const Pool& pool, const Evidence& evidence) {
  Signals signals = measure_prompt(pool);
  signals.words = std::log1p(pool.bm25(evidence.own));
  signals.meaning = evidence.cosine.value_or(0);
  return signals;
}

const Model& model_for(const Evidence& evidence) {
  return evidence.cosine ? kHybridGate : kKeywordGate;
}

std::vector<Finalist> judge(store::Index& index, const Pool& pool) {
  std::vector<std::pair<double, const Evidence*>> ranked;
  for (const Evidence& evidence : pool.candidates()) {
    ranked.emplace_back(model_for(evidence).relevance(measure(pool, evidence)), &evidence);
  }
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& pair) { return pair.first; });
  ranked.resize(std::min(ranked.size(), kFinalists));

  std::vector<Finalist> finalists;
  for (const auto& [unused, evidence] : ranked) {
    auto memory = index.memory(evidence->outline.key);
    if (!memory) continue;
    Gist gist = gist_of(*memory, index.vectors(evidence->outline.key, pool.query().model));
    finalists.push_back({evidence, std::move(gist), {{.memory = std::move(*memory)}}});
  }
  for (Finalist& finalist : finalists) {
    Signals signals = measure(pool, *finalist.evidence);
    signals.lead = measure_lead(pool, finalist, finalists);
    Hit& hit = finalist.candidate.hit;
    hit.relevance = model_for(*finalist.evidence).relevance(signals);
    hit.signals = named(signals);
    hit.matched = pool.matched(*finalist.evidence);
  }
  return finalists;
}

/// Look-alikes may both hold, as the ports of staging and production do, and only the prompt tells
/// which is wanted.
bool has_a_word_more(const Hit& own, const Hit& other) {
  const auto lacks = [&](const std::string& word) {
    return std::ranges::find(other.matched, word) == other.matched.end();
  };
  return std::ranges::any_of(own.matched, lacks);
}

std::string objection_to(const Finalist& own, const std::vector<Finalist>& finalists) {
  const bool silent = finalists.front().candidate.hit.relevance < kWorthPushing;
  if (silent || own.candidate.hit.relevance < kWorthAdding) return "not relevant enough";
  for (const Finalist& other : finalists) {
    const Hit& hit = other.candidate.hit;
    if (hit.relevance >= kWorthAdding && say_the_same(own.gist, other.gist) &&
        speaks_for(hit.memory, own.candidate.hit.memory) &&
        !has_a_word_more(own.candidate.hit, hit)) {
      return "says nearly the same as " + hit.memory.id.short_hex();
    }
  }
  return "";
}

}  // namespace

std::vector<Candidate> gate(store::Store& store, const encoder::Encoder* encoder,
                            const store::Selection& selection, std::string_view prompt) {
  const Query query = read_query(prompt, encoder, kPromptTokens);
  if (query.words.empty()) return {};

  const auto snapshot = store.snapshot();
  std::vector<Finalist> finalists;
  for (const belief::Form form : forms_in(selection)) {
    const Pool pool(store, selection, form, query,
                    form == belief::Form::claim ? kAmongClaims : kAmongPassages);
    std::ranges::move(judge(store.index(), pool), std::back_inserter(finalists));
  }
  std::ranges::stable_sort(finalists, std::greater{},
                           [](const Finalist& one) { return one.candidate.hit.relevance; });

  std::vector<Candidate> candidates;
  candidates.reserve(finalists.size());
  for (const Finalist& finalist : finalists) {
    candidates.push_back({finalist.candidate.hit, objection_to(finalist, finalists)});
  }
  return candidates;
}

}  // namespace sayso::recall
