#include "text/words.h"

#include <array>
#include <span>
#include <utility>

#include "text/ascii.h"
#include "text/characters.h"
#include "text/language/stop_words.h"

namespace sayso::text {
namespace {

constexpr auto kHan = std::to_array<CodeRange>(
    {{0x3005, 0x3007}, {0x3400, 0x9FFF}, {0xF900, 0xFAFF}, {0x20000, 0x3FFFF}});
constexpr auto kHiragana = std::to_array<CodeRange>({{0x3041, 0x309F}});
/// Korean has spaces, but joins particles to its words.
constexpr auto kHangul = std::to_array<CodeRange>({{0xAC00, 0xD7A3}});
/// Thai and Lao, Myanmar, Khmer, katakana.
constexpr auto kOtherUnspaced = std::to_array<CodeRange>(
    {{0x0E00, 0x0EFF}, {0x1000, 0x109F}, {0x1780, 0x17FF}, {0x30A1, 0x30FF}});

/// What joins the parts of a compound, loosest first: a path, a dotted name, an identifier.
constexpr auto kJoiners = std::to_array<std::string_view>({"/\\", ".:@", "-_"});

bool is_unspaced(char32_t code) {
  return code >= 0x0E00 && is_letter(code) &&
         (is_in(kHan, code) || is_in(kHiragana, code) || is_in(kHangul, code) ||
          is_in(kOtherUnspaced, code));
}

bool starts_word(char32_t code) {
  return (is_letter(code) || is_digit(code)) && !is_unspaced(code);
}
bool continues_word(char32_t code) { return starts_word(code) || is_mark(code); }
bool is_joiner(char c) {
  return std::ranges::any_of(kJoiners, [c](auto level) { return ascii::is_one_of(c, level); });
}

/// Without joiners, so that "user_id" is "userId". Digits stay apart, so that 1.5 is not 15.
std::string spelling(std::string_view written) {
  std::string result;
  bool after_joiner = false;
  for (const char c : fold(written)) {
    const bool joiner = ascii::is_ascii(c) && !ascii::is_alnum(c);
    if (after_joiner && ascii::is_digit(c) && !result.empty() && ascii::is_digit(result.back())) {
      result += "·";
    }
    if (!joiner) result += c;
    after_joiner = joiner;
  }
  return result;
}

std::vector<std::string_view> split_at(std::string_view text, std::string_view joiners) {
  std::vector<std::string_view> parts;
  for (auto at = text.find_first_not_of(joiners); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(joiners, at);
    parts.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(joiners, end);
  }
  return parts;
}

/// "parseHTTPHeader" is "parse", "HTTP" and "Header". "URLs" and "IPv6" are one part each.
std::vector<std::string_view> split_at_humps(std::string_view word) {
  const auto is_small = [](char32_t code) { return is_letter(code) && !is_upper(code); };
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  char32_t previous = 0;
  for (std::size_t at = 0; at < word.size();) {
    const auto [code, size] = character_at(word, at);
    if (at > 0 && is_upper(code) &&
        (is_small(previous) || skip_characters(word, at + size, is_small) > at + size + 1)) {
      parts.push_back(word.substr(start, at - start));
      start = at;
    }
    previous = code;
    at += size;
  }
  parts.push_back(word.substr(start));
  return parts;
}

class Splitter {
 public:
  explicit Splitter(std::string_view text) : text_(text) {}

  std::vector<Word> split() && {
    while (at_ < text_.size()) {
      const auto [code, size] = character_at(text_, at_);
      if (starts_word(code)) {
        read_spaced();
      } else if (is_unspaced(code)) {
        read_unspaced();
      } else {
        at_ += size;
      }
    }
    return std::move(words_);
  }

 private:
  void add(WordKind kind, std::string_view written) {
    std::string folded = spelling(written);
    if (!folded.empty()) words_.push_back({kind, std::string(written), std::move(folded)});
  }

  void add_with_parts(std::string_view written, std::size_t level) {
    const bool at_humps = level == kJoiners.size();
    const auto parts = at_humps ? split_at_humps(written) : split_at(written, kJoiners.at(level));
    if (parts.size() > 1) add(WordKind::compound, written);
    for (const std::string_view part : parts) {
      if (at_humps) {
        add(WordKind::plain, part);
      } else {
        add_with_parts(part, level + 1);
      }
    }
  }

  [[nodiscard]] bool opens_sentence(std::size_t at) const {
    while (at > 0 && ascii::is_one_of(text_[at - 1], " \t-*")) --at;
    return at == 0 || ascii::is_one_of(text_[at - 1], ".?!:\n");
  }

  void read_spaced() {
    const std::size_t start = at_;
    for (std::size_t next = at_; starts_word(character_at(text_, next).code);) {
      at_ = skip_characters(text_, next, continues_word);
      next = ascii::skip(text_, at_, is_joiner);
    }
    const std::size_t first = words_.size();
    add_with_parts(text_.substr(start, at_ - start), 0);
    const auto added = std::span(words_).subspan(first);
    if (added.empty()) return;
    for (Word& word : added) word.in_compound = added.size() > 1;
    added.front().opens_sentence = opens_sentence(start);
    read_language_sign(words_.back());
    read_ending(words_.back());
  }

  /// C++ and C# are spelled as their users spell them in file names.
  void read_language_sign(Word& word) {
    using Sign = std::pair<std::string_view, std::string_view>;
    if (word.folded.size() != 1 || !ascii::is_letter(word.folded.front())) return;
    for (const auto& [sign, spelled] : {Sign{"++", "pp"}, Sign{"#", "sharp"}}) {
      if (!text_.substr(at_).starts_with(sign)) continue;
      word.written += sign;
      word.folded += spelled;
      at_ += sign.size();
      return;
    }
  }

  /// Passes over what follows the apostrophe in "user's" and "Redis'te". "Don't" is "dont".
  void read_ending(Word& word) {
    const auto [code, size] = character_at(text_, at_);
    if ((code != U'\'' && code != U'’') || language::kElisions.contains(word.folded)) return;
    const std::size_t end = skip_characters(text_, at_ + size, continues_word);
    if (fold(text_.substr(at_ + size, end - at_ - size)) == "t") {
      word.written += text_.substr(at_, end - at_);
      word.folded += 't';
    }
    at_ = end;
  }

  /// With no dictionary to find the words, each character and each pair may be one.
  void read_unspaced() {
    const std::size_t start = at_;
    std::size_t previous = at_;
    for (auto next = character_at(text_, at_); is_unspaced(next.code);) {
      const std::size_t here = at_;
      const char32_t code = next.code;
      at_ = skip_characters(text_, here + next.size, is_mark);
      next = character_at(text_, at_);
      if (here > start) {
        const bool grammar =
            is_in(kHiragana, code) && is_in(kHiragana, character_at(text_, previous).code);
        add(grammar ? WordKind::fragment : WordKind::pair, text_.substr(previous, at_ - previous));
      }
      const bool alone = here == start && !is_unspaced(next.code) && !is_in(kHiragana, code);
      const bool word = alone || is_in(kHan, code) || (here == start && is_in(kHangul, code));
      add(word ? WordKind::character : WordKind::fragment, text_.substr(here, at_ - here));
      previous = here;
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<Word> words_;
};

}  // namespace

std::vector<Word> split_words(std::string_view text) {
  const std::string plain = plain_forms(text);
  return Splitter(plain).split();
}

bool is_stop_word(std::string_view folded) {
  return language::kEnglishStopWords.contains(folded) ||
         language::kTurkishStopWords.contains(folded) || language::kStopCharacters.contains(folded);
}

}  // namespace sayso::text
