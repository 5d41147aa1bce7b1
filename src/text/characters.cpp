#include "text/characters.h"

#include <utf8proc.h>

#include <array>
#include <map>
#include <vector>

#include "base/bytes.h"
#include "text/ascii.h"
#include "text/unicode.h"

namespace sayso::text {
namespace {

using Codes = std::vector<utf8proc_int32_t>;

constexpr int kCanonical = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
constexpr int kCompatible = kCanonical | UTF8PROC_COMPAT | UTF8PROC_IGNORE;

/// Marks that people leave out as they please: accents, and Hebrew and Arabic vowel points.
constexpr auto kOptionalMarks = std::to_array<CodeRange>(
    {{0x0300, 0x036F}, {0x0591, 0x05BD}, {0x05C1, 0x05C2}, {0x0640, 0x0640}, {0x064B, 0x065F}});

/// Letters whose stroke or lack of a dot Unicode does not treat as an accent.
constexpr std::u32string_view kStrokedLetters = U"ıøłđħ";
constexpr std::string_view kUnstrokedLetters = "ioldh";

const utf8proc_property_t& properties(char32_t code) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(code));
}

bool in_categories(char32_t code, utf8proc_category_t first, utf8proc_category_t last) {
  const auto category = properties(code).category;
  return first <= category && category <= last;
}

class Decomposition {
 public:
  Decomposition(char32_t code, int options)
      : size_(utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts_.data(), kLongest,
                                      static_cast<utf8proc_option_t>(options), nullptr)) {}

  [[nodiscard]] std::span<const utf8proc_int32_t> parts() const {
    return {parts_.data(), static_cast<std::size_t>(size_)};
  }

 private:
  static constexpr int kLongest = 18;  // U+FDFA
  std::array<utf8proc_int32_t, kLongest> parts_{};
  utf8proc_ssize_t size_;
};

Codes decompose(std::string_view text, int options) {
  Codes codes;
  codes.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = character_at(text, at);
    const Decomposition decomposition(code, options);
    for (const auto part : decomposition.parts()) codes.push_back(part);
    at += size;
  }
  return codes;
}

/// utf8proc's own ordering takes quadratic time on a long run of marks.
void order_marks(Codes& codes) {
  const auto rank = [](utf8proc_int32_t code) {
    return utf8proc_get_property(code)->combining_class;
  };
  for (auto run = codes.begin(); run != codes.end();) {
    const auto end = std::ranges::find(run, codes.end(), 0, rank);
    if (!std::ranges::is_sorted(run, end, {}, rank)) {
      std::multimap<int, utf8proc_int32_t> marks;  // Keeps marks of one rank in their order.
      for (const auto mark : std::span(run, end)) marks.emplace(rank(mark), mark);
      std::ranges::transform(marks, run, [](const auto& ranked) { return ranked.second; });
    }
    run = end == run ? end + 1 : end;
  }
}

std::string compose(Codes codes) {
  order_marks(codes);
  const auto size = utf8proc_normalize_utf32(codes.data(), std::ssize(codes),
                                             static_cast<utf8proc_option_t>(kCanonical));
  codes.resize(static_cast<std::size_t>(size));
  std::string text;
  for (const auto code : codes) append(text, static_cast<char32_t>(code));
  return text;
}

/// ASCII, accented Latin, Cyrillic, kana, common Han and Hangul: most of what is ever written.
bool is_always_composed(char32_t code) {
  static constexpr auto kRanges = std::to_array<CodeRange>({{0x0000, 0x02FF},
                                                            {0x0400, 0x0482},
                                                            {0x2010, 0x2027},
                                                            {0x3041, 0x3096},
                                                            {0x30A0, 0x30FF},
                                                            {0x4E00, 0x9FFF},
                                                            {0xAC00, 0xD7A3}});
  return is_in(kRanges, code);
}

utf8proc_int32_t without_stroke(utf8proc_int32_t code) {
  const std::size_t index = kStrokedLetters.find(static_cast<char32_t>(code));
  return index == std::u32string_view::npos ? code : kUnstrokedLetters[index];
}

bool is_optional_mark(utf8proc_int32_t code) {
  return is_in(kOptionalMarks, static_cast<char32_t>(code));
}

}  // namespace

Character decode_multibyte(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(unsigned_data(text), std::ssize(text), &code);
  if (size <= 0) return {kReplacementCharacter, 1};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

void append(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  for (const auto byte : std::span(bytes.data(), static_cast<std::size_t>(size))) {
    text += static_cast<char>(byte);
  }
}

bool is_space(char32_t code) {
  if (code < 0x80) return ascii::is_space(static_cast<char>(code));
  return code == 0x85 || in_categories(code, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

bool is_letter(char32_t code) {
  if (code < 0x80) return ascii::is_letter(static_cast<char>(code));
  return in_categories(code, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool is_upper(char32_t code) {
  if (code < 0x80) return ascii::is_upper(static_cast<char>(code));
  return properties(code).category == UTF8PROC_CATEGORY_LU;
}

bool is_digit(char32_t code) {
  if (code < 0x80) return ascii::is_digit(static_cast<char>(code));
  return properties(code).category == UTF8PROC_CATEGORY_ND;
}

bool is_mark(char32_t code) {
  return code >= 0x300 && in_categories(code, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}

bool is_invisible(char32_t code) {
  // Unicode's default-ignorable characters, and the interlinear annotation marks.
  static constexpr auto kRanges = std::to_array<CodeRange>({{0x00AD, 0x00AD},
                                                            {0x034F, 0x034F},
                                                            {0x061C, 0x061C},
                                                            {0x115F, 0x1160},
                                                            {0x17B4, 0x17B5},
                                                            {0x180B, 0x180F},
                                                            {0x200B, 0x200F},
                                                            {0x202A, 0x202E},
                                                            {0x2060, 0x206F},
                                                            {0x3164, 0x3164},
                                                            {0xFE00, 0xFE0F},
                                                            {0xFEFF, 0xFEFF},
                                                            {0xFFA0, 0xFFA0},
                                                            {0xFFF0, 0xFFFB},
                                                            {0x1BCA0, 0x1BCA3},
                                                            {0x1D173, 0x1D17A},
                                                            {0xE0000, 0xE0FFF}});
  const auto* const range = std::ranges::lower_bound(kRanges, code, {}, &CodeRange::last);
  return range != kRanges.end() && range->first <= code;
}

std::string composed(std::string_view text) {
  std::string result;
  std::size_t copied = 0;
  std::size_t base = 0;  // The last character that a mark could attach to.
  for (std::size_t at = 0; at < text.size();) {
    Character next = character_at(text, at);
    if (next.code < 0x80 || is_always_composed(next.code)) {
      base = at;
      at += next.size;
      continue;
    }
    for (; !is_always_composed(next.code); next = character_at(text, at)) at += next.size;
    result += text.substr(copied, base - copied);
    result += compose(decompose(text.substr(base, at - base), kCanonical));
    copied = at;
  }
  return result += text.substr(copied);
}

std::string plain_forms(std::string_view text) {
  if (std::ranges::all_of(text, ascii::is_ascii)) return std::string(text);
  return compose(decompose(text, kCompatible));
}

std::string fold(std::string_view text) {
  if (std::ranges::all_of(text, ascii::is_ascii)) return ascii::lowered(text);
  Codes codes = decompose(text, kCompatible | UTF8PROC_CASEFOLD);
  std::erase_if(codes, is_optional_mark);
  std::ranges::transform(codes, codes.begin(), without_stroke);
  return compose(std::move(codes));
}

char ascii_base(char32_t code) {
  const Decomposition decomposition(code, kCompatible);
  const auto parts = decomposition.parts();
  if (parts.empty() || !std::ranges::all_of(parts.subspan(1), is_optional_mark)) return '\0';
  const auto base = without_stroke(parts.front());
  return base < 0x80 ? static_cast<char>(base) : '\0';
}

}  // namespace sayso::text
