#include "text/skeleton.h"

#include <algorithm>

#include "text/ascii.h"
#include "text/characters.h"

namespace sayso::text {
namespace {

/// Cyrillic and Greek letters, and punctuation, that Unicode does not relate to their ASCII twins.
constexpr std::u32string_view kLookAlikes =
    U"аеіјорсѕухАВЕІЈКМНОРСЅТХαινορΑΒΕΖΗΙΚΜΝΟΡΤΥΧ‐‑−‘’“”‹›〈〉⟨⟩∕⁄";
constexpr std::string_view kTwins = R"(aeijopcsyxABEIJKMHOPCSTXaivopABEZHIKMNOPTYX---''""<><><>//)";
static_assert(kLookAlikes.size() == kTwins.size());

char look_of(char32_t code) {
  if (code >= 0x3040 && code <= 0xD7A3) return Skeleton::kOther;  // East Asian text, quickly.
  if (const std::size_t index = kLookAlikes.find(code); index != std::u32string_view::npos) {
    return kTwins[index];
  }
  const char base = ascii_base(code);
  return base == '\0' ? Skeleton::kOther : base;
}

}  // namespace

Skeleton::Skeleton(std::string_view original) {
  if (std::ranges::all_of(original, ascii::is_ascii)) {
    text_ = original;
    return;
  }
  text_.reserve(original.size());
  origins_.reserve(original.size() + 1);
  for (std::size_t at = 0; at < original.size();) {
    const auto [code, size] = character_at(original, at);
    if (code < 0x80 || !(is_mark(code) || is_invisible(code))) {
      text_ += code < 0x80 ? original[at] : look_of(code);
      origins_.push_back(at);
    }
    at += size;
  }
  origins_.push_back(original.size());
}

Span Skeleton::in_original(Span span) const {
  return origins_.empty() ? span : Span{origins_[span.begin], origins_[span.end]};
}

}  // namespace sayso::text
