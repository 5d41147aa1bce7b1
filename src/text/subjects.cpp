#include <algorithm>
#include <array>

#include "text/ascii.h"
#include "text/characters.h"
#include "text/language/labels.h"
#include "text/sentences.h"
#include "text/unicode.h"
#include "text/wording.h"
#include "text/words.h"

namespace sayso::text {
namespace {

constexpr std::size_t kMaxSubjectBytes = 48;
constexpr std::size_t kMaxSubjectWords = 4;
constexpr auto kSigns =
    std::to_array<std::string_view>({": ", "：", "=> ", "-> ", "→", "⇒", "= ", "="});

bool is_subject_part(char32_t code) {
  return is_letter(code) || is_digit(code) || is_mark(code) ||
         (code < 0x80 && ascii::is_one_of(static_cast<char>(code), " _-.+#*`"));
}

std::string_view without_markup(std::string_view text) {
  const std::size_t begin = std::min(text.find_first_not_of(" *`-#"), text.size());
  text.remove_prefix(begin);
  return text.substr(0, text.find_last_not_of(" *`") + 1);
}

bool has_in_any_number(const WordList& list, std::string_view word) {
  return list.contains(word) ||
         (word.ends_with('s') && list.contains(word.substr(0, word.size() - 1)));
}

bool is_label(Sentence words) {
  // "Step 2" is as generic as "Step".
  std::erase_if(words, [](const Token& word) {
    return std::ranges::none_of(word.folded,
                                [](char c) { return ascii::is_letter(c) || !ascii::is_ascii(c); });
  });
  if (words.empty()) return true;
  const std::string& last = words.back().folded;
  const auto ends_last = [&last](std::string_view ending) { return last.ends_with(ending); };
  return has_in_any_number(language::kGenericLabels, last) ||
         (words.size() == 1 && has_in_any_number(language::kBareLabels, last)) ||
         std::ranges::any_of(language::kErrorEndings, ends_last);
}

/// "ENOENT", "TS2345", "PAY-812".
bool is_code(std::string_view name) {
  if (std::ranges::any_of(name, ascii::is_lower) ||
      name.find_first_of(" _") != std::string_view::npos)
    return false;
  return (name.starts_with('E') && name.size() >= 5) ||
         std::ranges::count_if(name, ascii::is_digit) >= 3;
}

bool can_be_subject(std::string_view subject) {
  const std::vector<Sentence> sentences = split_statements(subject);
  if (subject.size() < 2 || subject.size() > kMaxSubjectBytes || sentences.size() != 1)
    return false;
  const Sentence& words = sentences.front();
  const auto starts_a_sentence = [&words](const Token& word) {
    const bool link = language::kSubjectLinks.contains(word.folded) && &word != &words.back() &&
                      (&word != &words.front() || language::kArticles.contains(word.folded));
    return word.folded == "," || (is_stop_word(word.folded) && !link);
  };
  return words.size() <= kMaxSubjectWords && !is_label(words) &&
         std::ranges::none_of(words, starts_a_sentence);
}

bool can_be_value(std::string_view value, std::string_view sign) {
  // `a == b` is a test, `CI=1 make` a command, and `a -> b -> c` a sequence.
  if (sign == "=" && (value.starts_with('=') || value.find(' ') != std::string_view::npos)) {
    return false;
  }
  if (sign != ": " && value.find(sign) != std::string_view::npos) return false;
  const std::vector<Sentence> sentences = split_statements(value);
  return !sentences.empty() && std::ranges::none_of(sentences.front(), [](const Token& word) {
    return language::kAdditiveWords.contains(word.folded);
  });
}

}  // namespace

std::optional<std::string> find_subject(std::string_view text) {
  std::size_t end = skip_characters(text, 0, is_subject_part);
  if (ascii::peek(text, end) == '>' && ascii::peek(text, end - 1) == '-') --end;
  const std::string_view rest = text.substr(end);
  const auto* const sign =
      std::ranges::find_if(kSigns, [rest](std::string_view s) { return rest.starts_with(s); });
  if (sign == kSigns.end()) return std::nullopt;

  const std::string_view subject = without_markup(text.substr(0, end));
  // Before "=" a dotted name or a code is a setting. Before anything else it is a file or an error.
  const bool place =
      (subject.find('.') != std::string_view::npos || is_code(subject)) && trimmed(*sign) != "=";
  if (place || !can_be_subject(subject) ||
      !can_be_value(trimmed(rest.substr(sign->size())), *sign)) {
    return std::nullopt;
  }
  return std::string(subject);
}

std::string subject_key(std::string_view subject) {
  std::string key;
  for (const Word& word : split_words(subject)) {
    if (word.kind == WordKind::compound || word.kind == WordKind::pair) continue;
    if (key.empty() && language::kArticles.contains(word.folded)) continue;
    // "Python 3.11" is not "Python 31.1".
    if (!key.empty() && ascii::is_digit(key.back()) && ascii::is_digit(word.folded.front()))
      key += '.';
    key += word.folded;
  }
  return key.empty() ? fold(trimmed(subject)) : key;
}

}  // namespace sayso::text
