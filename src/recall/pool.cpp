#include "recall/pool.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace sayso::recall {
namespace {

using store::Key;
using store::Outline;
using store::Posting;

// BM25's k1 and b.
constexpr double kSaturation = 1.2;
constexpr double kLengthPenalty = 0.3;
/// "auto-commit" gives three words, but is not three times the evidence.
constexpr double kWorthInCompound = 0.55;

// A few memories say little about which words are rare and which texts long, so every pool is
// measured as if it also held these, which have none of the query's words.
constexpr double kImaginedMemories = 20;
constexpr double kImaginedLength = 25;

/// A memory has a word as often as it has the commonest of the word's terms.
std::vector<Posting> postings_of(store::Index& index, const store::Selection& selection,
                                 const text::QueryWord& word) {
  std::vector<Posting> all;
  for (const std::string& term : word.terms) {
    std::vector<Posting> merged;
    std::ranges::merge(all, index.postings(selection, term), std::back_inserter(merged),
                       [](const Posting& a, const Posting& b) {
                         return std::tie(a.key, b.count) < std::tie(b.key, a.count);
                       });
    all = std::move(merged);
  }
  all.erase(std::ranges::unique(all, {}, &Posting::key).begin(), all.end());
  return all;
}

std::uint32_t count_in(const std::vector<Posting>& postings, Key key) {
  const auto found = std::ranges::lower_bound(postings, key, {}, &Posting::key);
  return found != postings.end() && found->key == key ? found->count : 0;
}

double term_weight(double count, double relative_length) {
  return count * (kSaturation + 1) /
         (count + kSaturation * (1 - kLengthPenalty + kLengthPenalty * relative_length));
}

double mean_length(const std::vector<Outline>& outlines) {
  double total = kImaginedMemories * kImaginedLength;
  for (const Outline& outline : outlines) total += outline.length;
  return total / (kImaginedMemories + static_cast<double>(outlines.size()));
}

Key key_of(const Evidence& evidence) { return evidence.outline.key; }

store::Selection only(belief::Form form, store::Selection selection) {
  selection.form = form;
  return selection;
}

}  // namespace

std::size_t Evidence::words_matched() const {
  return own.size() - static_cast<std::size_t>(std::ranges::count(own, 0.0));
}

Pool::Pool(store::Store& store, store::Selection selection, belief::Form form, const Query& query,
           Reach reach)
    : index_(&store.index()),
      selection_(only(form, std::move(selection))),
      query_(&query),
      size_(static_cast<double>(store.count_memories(selection_))) {
  if (size_ == 0) return;
  for (const text::QueryWord& word : query.words) {
    postings_.push_back(postings_of(*index_, selection_, word));
  }
  measure_rarity();
  const std::vector<Outline> outlines = best_by_word(reach.by_word);
  measure_rarity();
  usual_length_ = mean_length(outlines);
  for (const Outline& outline : outlines) candidates_.push_back(weigh(outline));

  if (reach.by_meaning == 0) return;
  std::vector<Key> keys;
  for (const auto& near :
       index_->nearest(selection_, query.model, query.vector, reach.by_meaning)) {
    keys.push_back(near.key);
  }
  admit(keys);
}

void Pool::admit(std::span<const Key> keys) {
  std::unordered_set<Key> seen;
  for (const Evidence& candidate : candidates_) seen.insert(candidate.outline.key);
  std::vector<Key> fresh;
  std::ranges::copy_if(keys, std::back_inserter(fresh),
                       [&](Key key) { return seen.insert(key).second; });
  for (const Outline& outline : index_->outlines(selection_, fresh, fresh.size())) {
    candidates_.push_back(weigh(outline));
  }
}

bool Pool::admit(Key key) {
  admit(std::span(&key, 1));
  return std::ranges::count(candidates_, key, key_of) > 0;
}

void Pool::bequeath(Key outdated, Key successor) {
  std::erase_if(candidates_, [&](const Evidence& one) { return key_of(one) == outdated; });
  Evidence& heir = *std::ranges::find(candidates_, successor, key_of);
  PerWord theirs;
  for (std::size_t word = 0; word < postings_.size(); ++word) {
    std::vector<Posting>& postings = postings_[word];
    const std::uint32_t count = count_in(postings, outdated) + count_in(struck_[word], outdated);
    theirs.push_back(term_weight(count, heir.outline.length / usual_length_));
    // Two versions count once towards a word's rarity, and a word of history is known again.
    std::erase_if(postings, [&](const Posting& posting) { return posting.key == outdated; });
    if (count > 0 && count_in(postings, successor) == 0) {
      postings.insert(std::ranges::lower_bound(postings, successor, {}, &Posting::key),
                      {successor, count});
    }
  }
  measure_rarity();
  // The better of the two and not their sum, or a mistaken pair would match twice as many prompts.
  if (bm25(theirs) > bm25(heir.own)) heir.own = std::move(theirs);
  if (heir.cosine) heir.cosine = std::max(heir.cosine, cosine_of(outdated));
}

const Evidence& Pool::candidate(Key key) const {
  return *std::ranges::find(candidates_, key, key_of);
}

double Pool::bm25(const PerWord& weights) const {
  return std::inner_product(rarity_.begin(), rarity_.end(), weights.begin(), 0.0);
}

std::vector<std::string> Pool::matched(const Evidence& evidence) const {
  std::vector<std::string> words;
  for (std::size_t word = 0; word < evidence.own.size(); ++word) {
    if (evidence.own[word] > 0) words.push_back(query_->words[word].written);
  }
  return words;
}

void Pool::measure_rarity() {
  const auto idf = [this](double memories) {
    return std::log((size_ + kImaginedMemories) / (std::clamp(memories, 1.0, size_) + 0.5));
  };
  rarity_.clear();
  for (std::size_t word = 0; word < postings_.size(); ++word) {
    const double worth = query_->words[word].in_compound ? kWorthInCompound : 1;
    rarity_.push_back(worth * idf(static_cast<double>(postings_[word].size())) / idf(1));
  }
}

/// Also strikes from the postings whatever it finds not to be selected, such as history.
std::vector<Outline> Pool::best_by_word(std::size_t limit) {
  std::unordered_map<Key, double> scores;
  for (std::size_t word = 0; word < postings_.size(); ++word) {
    for (const auto& [key, count] : postings_[word]) {
      scores[key] += rarity_[word] * term_weight(count, 1);
    }
  }
  std::vector<std::pair<double, Key>> ranked;
  ranked.reserve(scores.size());
  for (const auto& [key, score] : scores) ranked.emplace_back(score, key);
  std::ranges::sort(ranked, std::greater{});
  std::vector<Key> keys(ranked.size());
  std::ranges::transform(ranked, keys.begin(), [](const auto& pair) { return pair.second; });

  std::vector<Outline> outlines = index_->outlines(selection_, keys, limit);
  const auto examined =
      outlines.size() < limit ? keys.end() : std::ranges::find(keys, outlines.back().key);
  std::unordered_set<Key> refused(keys.begin(), examined);
  for (const Outline& outline : outlines) refused.erase(outline.key);
  const auto is_refused = [&](Key key) { return refused.contains(key); };
  std::copy_if(keys.begin(), examined, std::back_inserter(passed_over_), is_refused);
  for (auto& postings : postings_) {
    std::ranges::copy_if(postings, std::back_inserter(struck_.emplace_back()), is_refused,
                         &Posting::key);
    std::erase_if(postings, [&](const Posting& posting) { return is_refused(posting.key); });
  }
  return outlines;
}

Evidence Pool::weigh(const Outline& outline) const {
  Evidence evidence{.outline = outline, .cosine = cosine_of(outline.key)};
  for (const auto& postings : postings_) {
    const std::uint32_t count = count_in(postings, outline.key);
    evidence.own.push_back(term_weight(count, outline.length / usual_length_));
  }
  return evidence;
}

std::optional<double> Pool::cosine_of(Key key) const {
  if (query_->vector.empty()) return std::nullopt;
  return best_cosine(query_->vector, index_->vectors(key, query_->model));
}

std::vector<belief::Form> forms_in(const store::Selection& selection) {
  if (selection.form) return {*selection.form};
  return {belief::Form::claim, belief::Form::passage};
}

std::optional<double> best_cosine(std::span<const float> vector, const store::Windows& windows) {
  std::optional<double> best;
  for (const std::vector<float>& window : windows) {
    if (window.size() != vector.size()) continue;
    const double cosine = std::inner_product(vector.begin(), vector.end(), window.begin(), 0.0F);
    best = std::max(cosine, best.value_or(cosine));
  }
  return best;
}

}  // namespace sayso::recall
