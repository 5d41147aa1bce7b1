#include "recall/query.h"

#include "text/unicode.h"

namespace sayso::recall {
namespace {

constexpr std::size_t kBytesAtEachEnd = 1000;
constexpr std::size_t kWordsAtEachEnd = 32;

std::string both_ends(std::string_view text) {
  if (text.size() <= 2 * kBytesAtEachEnd) return std::string(text);
  const std::size_t tail = text::prefix(text, text.size() - kBytesAtEachEnd).size();
  return std::string(text::prefix(text, kBytesAtEachEnd)).append("\n").append(text.substr(tail));
}

}  // namespace

Query read_query(std::string_view text, const encoder::Encoder* encoder, std::size_t max_tokens) {
  const std::string read = both_ends(text);
  Query query{.words = text::query_words(read)};
  if (query.words.empty()) return query;
  if (query.words.size() > 2 * kWordsAtEachEnd) {
    query.words.erase(query.words.begin() + kWordsAtEachEnd, query.words.end() - kWordsAtEachEnd);
  }
  if (encoder != nullptr) {
    query.model = encoder->id();
    query.vector = encoder->embed(read, max_tokens);
  }
  return query;
}

}  // namespace sayso::recall
