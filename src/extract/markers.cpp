#include "extract/markers.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "extract/language/small_words.h"
#include "extract/layout.h"
#include "text/ascii.h"
#include "text/characters.h"
#include "text/sentences.h"
#include "text/word_list.h"

namespace sayso::extract {
namespace {

namespace ascii = text::ascii;

constexpr std::size_t kLongestMarker = 2000;

struct Brackets {
  std::string_view opening;
  std::string_view closing;
};

constexpr auto kBrackets = std::to_array<Brackets>({{"[[", "]]"}, {"⟦", "⟧"}});
constexpr std::string_view kKeyword = "mem";

/// What stands in for a claim when the syntax is explained.
constexpr text::WordList kPlaceholderWords{
    ": , a and claim content decided fact goes here kind line note one sentence short some "
    "something subject text the value was what why your"};

std::optional<log::Kind> kind_named(std::string_view label) {
  const std::string name = ascii::lowered(label);
  const auto* found =
      std::ranges::find(log::kKinds, name, [](log::Kind one) { return log::name_of(one); });
  return found == log::kKinds.end() ? std::nullopt : std::optional(*found);
}

bool is_placeholder(std::string_view claim) {
  const std::string_view value = strip(claim.substr(claim.rfind(':') + 1));
  if (value.starts_with('<') && value.ends_with('>')) return true;
  if (claim.starts_with('<') && claim.ends_with('>')) return true;
  if (value == "..." || value == "…") return true;
  return std::ranges::all_of(text::split_statements(claim), [](const text::Sentence& sentence) {
    return std::ranges::all_of(sentence, [](const text::Token& token) {
      return kPlaceholderWords.contains(token.folded);
    });
  });
}

/// From what stands between the keyword and the closing brackets. A label that names no kind is
/// the claim's subject.
std::optional<Marker> read_marker(std::string_view inside) {
  const std::size_t colon = inside.find(':');
  if (colon == kNowhere || inside.size() > kLongestMarker) return std::nullopt;
  const std::string_view label = strip(inside.substr(0, colon));
  const auto kind = kind_named(label);
  const std::string_view claim = strip(kind || label.empty() ? inside.substr(colon + 1) : inside);
  if (is_placeholder(claim)) return std::nullopt;
  return Marker{std::string(claim), kind};
}

/// Offsets in the reply.
struct Candidate {
  std::size_t begin = 0;
  std::size_t inside = 0;
  std::size_t inside_end = 0;
  std::size_t end = 0;
};

/// Where the closing brackets are, past any pairs of the claim's own, as in "a[b[0]]".
std::size_t find_closing(std::string_view line, std::string_view closing) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (depth == 0 && line.substr(at).starts_with(closing)) return at;
    if (line[at] == '[') ++depth;
    if (line[at] == ']' && depth > 0) --depth;
  }
  return line.find(closing);
}

/// The first pair of brackets from `from` on that opens with the keyword and closes on its line.
std::optional<Candidate> find_candidate(std::string_view mask, std::size_t from) {
  for (std::size_t at = mask.find(kKeyword, from); at != kNowhere;
       at = mask.find(kKeyword, at + 1)) {
    const std::size_t inside = at + kKeyword.size();
    const std::string_view before = mask.substr(0, at > 0 && mask[at - 1] == ' ' ? at - 1 : at);
    const auto* brackets = std::ranges::find_if(
        kBrackets, [before](const Brackets& pair) { return before.ends_with(pair.opening); });
    if (brackets == kBrackets.end() || !ascii::is_one_of(ascii::peek(mask, inside), " :")) continue;

    std::string_view line = mask.substr(inside, kLongestMarker);
    line = line.substr(0, line.find('\n'));
    if (!contains(line, brackets->closing)) continue;
    std::size_t size = find_closing(line, brackets->closing);
    // The claim may end in a bracket of its own: "(0, 1]]]".
    while (line.substr(size + 1).starts_with(brackets->closing)) ++size;
    return Candidate{before.size() - brackets->opening.size(), inside, inside + size,
                     inside + size + brackets->closing.size()};
  }
  return std::nullopt;
}

/// Whether the text before a marker makes it an object: "the file contains the line". If that has
/// no word, the marker is one of a series, and goes as the last did.
bool makes_object(std::string_view before, bool last_was_object) {
  if (std::ranges::none_of(before, ascii::is_letter)) {
    return last_was_object && !before.starts_with('.') && !contains(before, "\n\n");
  }
  const std::size_t end = before.find_last_not_of(" \t\r\n*-(") + 1;
  const bool opens_line = contains(before.substr(end), "\n");
  const bool is_introduced = before[end - 1] == ':';
  if (ascii::is_one_of(before[end - 1], ".!?") || (opens_line && !is_introduced)) return false;
  const std::vector<text::Sentence> sentences = text::split_statements(before.substr(0, end));
  if (sentences.empty()) return false;
  const text::Sentence& words = sentences.back();
  if (last_was_object && words.back().folded == "and") return true;
  for (const text::Token& word : std::views::reverse(words)) {
    if (word.folded == ",") break;
    if (kReportingVerbs.contains(word.folded)) return true;
  }
  return kTakeObject.contains(words.back().folded);
}

/// Whether the sentence goes on after a marker: "... which looks suspicious".
bool goes_on(std::string_view after) {
  const std::size_t at =
      ascii::skip(after, 0, [](char c) { return ascii::is_one_of(c, " \t*,()"); });
  const char32_t next = text::character_at(after, at).code;
  return next == U'\'' || (text::is_letter(next) && !text::is_upper(next));
}

}  // namespace

MarkedReply read_markers(std::string_view reply) {
  if (!find_candidate(reply, 0)) return {.prose = std::string(reply)};
  const std::string mask = mask_quoted(reply);
  MarkedReply marked;
  std::size_t copied = 0;
  std::size_t judged = 0;
  bool is_object = false;
  for (auto found = find_candidate(mask, 0); found; found = find_candidate(mask, found->end)) {
    is_object =
        makes_object(std::string_view(mask).substr(judged, found->begin - judged), is_object);
    judged = found->end;
    if (is_object || goes_on(reply.substr(found->end))) continue;
    auto marker = read_marker(reply.substr(found->inside, found->inside_end - found->inside));
    if (!marker) continue;
    marked.markers.push_back(std::move(*marker));
    std::string& prose = marked.prose;
    prose += reply.substr(copied, found->begin - copied);
    prose.erase(prose.find_last_not_of(" \t") + 1);
    copied = found->end;
    if (prose.empty() || prose.back() == '\n') {
      copied = ascii::skip(reply, copied, ascii::is_space);
    }
  }
  marked.prose += reply.substr(copied);
  return marked;
}

}  // namespace sayso::extract
