#include "recall/close_reading.h"

#include <algorithm>
#include <optional>
#include <thread>

#include "encoder/cross_encoder.h"
#include "recall/embedding.h"
#include "recall/excerpt.h"
#include "text/unicode.h"

namespace sayso::recall {
namespace {

/// About 100 tokens.
constexpr std::size_t kParagraphBytes = 420;
constexpr std::size_t kLongestReplyWithCue = 300;
constexpr std::size_t kCueBytes = 120;
/// The default reranker does these in 0.2 seconds on two cores with AVX2.
constexpr double kMultiplications = 30e9;
constexpr std::size_t kMostReranked = 30;
constexpr unsigned kMostThreads = 4;

std::string term_list(std::string_view text) {
  std::string list;
  for (const std::string& term : text::index_terms(text)) list.append(term).push_back(' ');
  return list;
}

/// BM25 with each word counted once.
double distinct_words(const Pool& pool, std::vector<Uses> uses) {
  for (Uses& one : uses) one = {std::min(one.own, 1U), std::min(one.synonyms, 1U)};
  return pool.bm25(pool.weights_of(uses, pool.usual_length()));
}

/// The first run of sentences that has the most of the query, and starts with some of it.
std::string_view best_paragraph(const Pool& pool, std::string_view text) {
  const std::vector<std::string_view> sentences = sentences_of(text, kParagraphBytes);
  std::vector<std::vector<Uses>> uses;
  uses.reserve(sentences.size());
  for (const std::string_view sentence : sentences)
    uses.push_back(pool.count_uses(term_list(sentence)));
  std::string_view best = text::prefix(text, kParagraphBytes);
  double most = 0;
  for (std::size_t first = 0; first < sentences.size(); ++first) {
    std::vector<Uses> sum = uses[first];
    if (distinct_words(pool, sum) == 0) continue;
    const auto start = static_cast<std::size_t>(sentences[first].data() - text.data());
    const std::string_view run = text::prefix(text.substr(start), kParagraphBytes);
    for (std::size_t next = first + 1;
         next < sentences.size() && sentences[next].end() <= run.end(); ++next) {
      for (std::size_t word = 0; word < sum.size(); ++word) {
        sum[word] = {sum[word].own + uses[next][word].own,
                     sum[word].synonyms + uses[next][word].synonyms};
      }
    }
    if (const double words = distinct_words(pool, sum); words > most) {
      best = run;
      most = words;
    }
  }
  return best;
}

bool names_speaker(const Pool& pool, std::string_view speaker) {
  return std::ranges::any_of(pool.count_uses(term_list(speaker)), &Uses::own);
}

/// "Yes, last June" means little without its question.
std::string with_its_cue(store::Index& index, std::string wording, store::Key turn_before) {
  if (wording.size() >= kLongestReplyWithCue) return wording;
  const auto cue = index.memory(turn_before);
  if (!cue) return wording;
  const std::string said = wording_of(cue->statement);
  const std::size_t skipped = said.size() - std::min(said.size(), kCueBytes);
  return wording.append(" [in reply to] ").append(said, text::prefix(said, skipped).size());
}

/// The turns around a good match are often candidates, whose vectors need not be read again.
double cosine_of_turn(const Pool& pool, store::Key turn) {
  const auto known = std::ranges::find(pool.candidates(), turn,
                                       [](const Evidence& one) { return one.outline.key; });
  return (known != pool.candidates().end() ? known->cosine : pool.cosine_of(turn)).value_or(0);
}

/// Returns the turn before it, if it has one.
std::optional<store::Key> add_signals(store::Index& index, const belief::Memory& memory,
                                      Ranked& one) {
  const Pool& pool = *one.pool;
  SearchSignals& signals = one.signals;
  signals.speaker = names_speaker(pool, memory.statement.speaker) ? 1 : 0;
  if (memory.form != belief::Form::passage) return std::nullopt;
  signals.question = memory.statement.text.ends_with('?') ? 1 : 0;
  const auto [before, after] = index.neighbours(one.key(), 1);
  if (!after.empty()) signals.after = cosine_of_turn(pool, after.front());
  if (before.empty()) return std::nullopt;
  signals.before = cosine_of_turn(pool, before.front());
  return before.front();
}

std::string for_reranker(store::Index& index, const Pool& pool, const log::Statement& statement,
                         std::optional<store::Key> turn_before) {
  std::string wording = wording_of(statement);
  if (turn_before) wording = with_its_cue(index, std::move(wording), *turn_before);
  if (wording.size() <= kParagraphBytes + kCueBytes) return wording;
  const std::string_view best = best_paragraph(pool, wording);
  const bool lacks_speaker = best.data() != wording.data() && !statement.speaker.empty();
  return (lacks_speaker ? statement.speaker + ": " : "").append(best);
}

}  // namespace

void read_closely(store::Index& index, std::span<Ranked> best, std::string_view query,
                  const encoder::CrossEncoder* reranker) {
  const bool reranks = reranker != nullptr && reranker->can_read(query);
  std::vector<std::string> texts;
  std::vector<Ranked*> readable;
  for (Ranked& one : best) {
    const auto memory = index.memory(one.key());
    if (!memory) continue;
    const auto turn_before = add_signals(index, *memory, one);
    if (!reranks || texts.size() == kMostReranked) continue;
    std::string text = for_reranker(index, *one.pool, memory->statement, turn_before);
    if (reranker->can_read(text)) {
      texts.push_back(std::move(text));
      readable.push_back(&one);
    }
  }
  if (!texts.empty()) {
    const unsigned threads = std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads);
    const std::vector<float> scores = reranker->score(query, texts, kMultiplications, threads);
    for (std::size_t at = 0; at < scores.size(); ++at) readable[at]->signals.reranker = scores[at];
  }
  std::ranges::for_each(best, &Ranked::score);
}

}  // namespace sayso::recall
