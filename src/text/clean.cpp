#include "text/clean.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <vector>

#include "text/ascii.h"
#include "text/characters.h"
#include "text/sensitive.h"
#include "text/skeleton.h"
#include "text/unicode.h"
#include "text/visible.h"

namespace sayso::text {
namespace {

constexpr std::string_view kSecretMask = "[secret]";
constexpr std::string_view kPersonalMask = "[personal]";

/// A cut joins its neighbours, and so may reveal something more to cut. Only text that was made to
/// do so needs more rounds than this, and all of it is then taken for a secret.
constexpr int kMaxRounds = 8;

struct PrivateTag {
  bool closes = false;
  std::size_t end = 0;
};

std::optional<PrivateTag> private_tag_at(std::string_view text, std::size_t at) {
  constexpr std::string_view kName = "private";
  at = ascii::skip(text, at + 1, ascii::is_space);
  const bool closes = ascii::peek(text, at) == '/';
  if (closes) at = ascii::skip(text, at + 1, ascii::is_space);
  if (!ascii::starts_with_any_case(text.substr(at), kName)) return std::nullopt;
  at += kName.size();
  const std::size_t end = ascii::skip(text, at, [](char c) { return c != '<' && c != '>'; });
  const std::string_view attributes = text.substr(at, end - at);
  // In `ssh -i <private key>` there is no tag.
  const bool well_formed =
      trimmed(attributes).empty() ||
      (attributes.starts_with(' ') && attributes.find('=') != std::string_view::npos);
  if (!well_formed || ascii::peek(text, end) != '>') return std::nullopt;
  return PrivateTag{closes, end + 1};
}

std::vector<Span> find_private_spans(std::string_view text, CleanOptions options) {
  std::vector<Span> spans;
  std::vector<std::size_t> open;
  for (auto at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
    const auto tag = private_tag_at(text, at);
    if (!tag) continue;
    // A tag that stands alone in backticks is only spoken of.
    if (open.empty() && ascii::peek(text, at - 1) == '`' && ascii::peek(text, tag->end) == '`')
      continue;
    if (!tag->closes || open.empty()) open.push_back(at);
    if (!tag->closes) continue;
    const bool between_spaces =
        ascii::peek(text, open.back() - 1) == ' ' && ascii::peek(text, tag->end) == ' ';
    spans.push_back({open.back(), tag->end + (between_spaces ? 1 : 0)});
    open.pop_back();
  }
  if (!open.empty() && options.hide_unclosed_private) spans.push_back({open.front(), text.size()});
  return spans;
}

struct Cuts {
  std::vector<Span> spans;
  std::string_view mask;
};

Cuts find_cuts(std::string_view text, CleanOptions options) {
  if (auto spans = find_private_spans(text, options); !spans.empty()) return {std::move(spans), ""};
  std::vector<Span> secrets = find_shaped_secrets(text);
  std::ranges::copy(find_named_secrets(text), std::back_inserter(secrets));
  if (!secrets.empty() || !options.mask_personal_data) return {std::move(secrets), kSecretMask};
  return {find_personal_data(text), kPersonalMask};
}

/// Spans that overlap become one.
void apply(Cuts cuts, const Skeleton& skeleton, Cleaned& cleaned) {
  std::ranges::sort(cuts.spans, {}, &Span::begin);
  std::string rest;
  std::size_t copied = 0;
  for (const Span span : cuts.spans) {
    const auto [begin, end] = skeleton.in_original(span);
    if (begin >= copied) {
      rest.append(cleaned.text, copied, begin - copied).append(cuts.mask);
      ++cleaned.removals;
    }
    copied = std::max(copied, end);
  }
  cleaned.text = visible_text(rest.append(cleaned.text, copied));
}

}  // namespace

Cleaned clean(std::string_view raw, CleanOptions options) {
  Cleaned cleaned{visible_text(raw)};
  for (int round = 0; round < kMaxRounds; ++round) {
    cleaned.text = std::string(trimmed(cleaned.text));
    const Skeleton skeleton(cleaned.text);
    Cuts cuts = find_cuts(skeleton.text(), options);
    if (cuts.spans.empty()) return cleaned;
    apply(std::move(cuts), skeleton, cleaned);
  }
  return {std::string(kSecretMask), cleaned.removals};
}

}  // namespace sayso::text
