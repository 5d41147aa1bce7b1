#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "text/ascii.h"
#include "text/language/secret_names.h"
#include "text/sensitive.h"

namespace sayso::text {
namespace {

/// How much of a value is read to judge it. A bound, so that near misses take linear time.
constexpr std::size_t kJudged = 128;
constexpr std::size_t kShortestPassword = 6;
constexpr std::string_view kQuotes = "\"'`";

enum class Secret : std::uint8_t { none, password, key, user_and_password };

/// Where the value of a name starts.
struct Binding {
  std::size_t value = 0;
  /// Written for a program, as in `name=value`, where the value is hardly a description.
  bool literal = false;
};

bool is_name_part(char c) { return ascii::is_alnum(c) || c == '_' || c == '-'; }
bool is_variable_part(char c) { return ascii::is_upper(c) || ascii::is_digit(c) || c == '_'; }
bool is_variable(std::string_view name) {
  return name.find('_') != std::string_view::npos && std::ranges::all_of(name, is_variable_part);
}

Secret secret_named(std::string_view name) {
  if (name == "-u" || name == "--user") return Secret::user_and_password;
  if (name == "sig") return Secret::key;
  std::string letters = ascii::lowered(name);
  std::erase_if(letters, [](char c) { return !ascii::is_letter(c); });
  const auto ends_name = [&letters](std::string_view end) { return letters.ends_with(end); };
  if (std::ranges::any_of(language::kPasswordNames, ends_name) || name.ends_with("_PASS")) {
    return Secret::password;
  }
  const bool key = std::ranges::any_of(language::kKeyNames, ends_name) || name.ends_with("_KEY");
  return key ? Secret::key : Secret::none;
}

std::optional<Binding> binding_after(std::string_view text, std::string_view name,
                                     std::size_t name_end) {
  const auto skip_blanks = [text](std::size_t at) {
    return ascii::skip(text, at, ascii::is_blank);
  };
  const std::size_t sign = skip_blanks(
      ascii::skip(text, name_end, [](char c) { return ascii::is_one_of(c, "\"'`\\]*"); }));
  const std::string_view rest = text.substr(sign);
  if (rest.starts_with("::") || rest.starts_with("==")) return std::nullopt;
  if (rest.starts_with(":=") || rest.starts_with("=>")) return Binding{skip_blanks(sign + 2)};
  if (rest.starts_with(":** ")) return Binding{skip_blanks(sign + 3)};  // A bold label.
  if (rest.starts_with(':')) return Binding{skip_blanks(sign + 1), is_variable(name)};
  if (rest.starts_with("= ")) return Binding{skip_blanks(sign + 1)};
  if (rest.starts_with('=')) return Binding{sign + 1, true};
  if (rest.starts_with('>') && ascii::peek(text, name_end - name.size() - 1) == '<') {
    return Binding{sign + 1};
  }
  if (rest.starts_with("is ") || rest.starts_with("is: ")) return Binding{skip_blanks(sign + 3)};
  if (sign > name_end && (name.starts_with('-') || name == "Bearer")) return Binding{sign};
  return std::nullopt;
}

std::size_t skip_scheme(std::string_view text, std::size_t at) {
  const std::size_t end = ascii::skip(text, at, ascii::is_letter);
  const bool scheme =
      ascii::peek(text, end) == ' ' &&
      language::kAuthorizationSchemes.contains(ascii::lowered(text.substr(at, end - at)));
  return scheme ? end + 1 : at;
}

/// The value that starts `text`. It ends at `closer` if it has one: a quote, or "&" in a URL.
std::string_view read_value(std::string_view text, char closer) {
  const bool quoted = ascii::is_one_of(closer, kQuotes);
  std::size_t end = 0;
  for (; end < text.size() && text[end] != '\n'; ++end) {
    const char c = text[end];
    if (c == closer &&
        (ascii::peek(text, end - 1) != '\\' || !is_name_part(ascii::peek(text, end + 1)))) {
      break;
    }
    // Chinese and Japanese prose resumes without a space.
    const bool prose =
        c == Skeleton::kOther && end >= kShortestPassword && text.front() != Skeleton::kOther;
    if (!quoted && (ascii::is_blank(c) || ascii::is_one_of(c, kQuotes) || prose ||
                    text.substr(end).starts_with("</"))) {
      break;
    }
  }
  while (end > 0 && ascii::is_one_of(text[end - 1], quoted ? "\\" : "\\.,;:)}")) --end;
  return text.substr(0, end);
}

/// Code or a path that says where the secret is: `config.token`, `getenv(`, `DB_PASSWORD`, `~/key`.
bool is_reference(std::string_view value) {
  if (value.starts_with("~/") || value.starts_with("./") || value.starts_with('-')) return true;
  if (value.starts_with('/') && ascii::skip(value, 1, ascii::is_lower) > 3) return true;
  const std::size_t end =
      ascii::skip(value, 0, [](char c) { return ascii::is_letter(c) || c == '_' || c == '.'; });
  if (end < value.size()) return end > 2 && ascii::is_one_of(value[end], "([<");
  return is_variable(value) || value.find('.') != std::string_view::npos ||
         (value.find('_') != std::string_view::npos && secret_named(value) != Secret::none);
}

/// Generated text changes between letters, capitals and digits far more often than names do.
bool looks_generated(std::string_view value) {
  std::size_t changes = 0;
  for (std::size_t at = 1; at < value.size(); ++at) {
    const char before = value[at - 1];
    const char c = value[at];
    if (!ascii::is_alnum(before) || !ascii::is_alnum(c)) continue;
    if (ascii::is_digit(before) != ascii::is_digit(c)) ++changes;
    if (ascii::is_lower(before) && ascii::is_upper(c)) ++changes;
  }
  const bool digits = std::ranges::any_of(value, ascii::is_digit);
  return changes >= 3 && (digits || changes * 5 >= value.size());
}

bool is_secret(Secret secret, std::string_view value, bool literal) {
  if (is_placeholder(value) || is_reference(value)) return false;
  if (!literal && value.find(Skeleton::kOther) != std::string_view::npos) return false;
  const bool spaced = value.find(' ') != std::string_view::npos;
  const bool digits = std::ranges::any_of(value, ascii::is_digit);
  if (secret == Secret::key) {
    if (spaced || value.find("://") != std::string_view::npos) return false;
    const bool one_word = std::ranges::all_of(value, ascii::is_alnum);
    return looks_generated(value) || (one_word && digits && value.size() >= 12) ||
           (literal && value.size() >= (digits ? 8U : 16U));
  }
  const bool symbols = value.find_first_of("!@#$%^&*") != std::string_view::npos;
  return literal ||
         (value.size() >= kShortestPassword && (digits || symbols || looks_generated(value)));
}

std::optional<Span> secret_in(std::string_view text, Secret secret, Binding binding, char closer) {
  std::size_t at = binding.value;
  if (ascii::peek(text, at) == '\\') ++at;  // JSON inside a JSON string.
  if (ascii::is_one_of(ascii::peek(text, at), kQuotes)) {
    closer = text[at++];
    binding.literal = true;
  }
  if (secret == Secret::key) at = skip_scheme(text, at);
  if (secret == Secret::user_and_password) {
    const std::string_view both = read_value(text.substr(at, kJudged), closer);
    const std::size_t colon = both.find(':');
    // `docker run -u 1000:1000` names a group, and `curl -u https://…` no user at all.
    if (colon == std::string_view::npos || ascii::is_digit(both.front()) ||
        ascii::peek(both, colon + 1) == '/') {
      return std::nullopt;
    }
    at += colon + 1;
  }
  const std::string_view start = read_value(text.substr(at, kJudged), closer);
  if (!is_secret(secret, start, binding.literal)) return std::nullopt;
  return Span{at, at + read_value(text.substr(at), closer).size()};
}

}  // namespace

bool is_placeholder(std::string_view value) {
  if (value.size() < 3 || ascii::is_space(value.front())) return true;
  const std::string lower = ascii::lowered(value);
  const auto starts_value = [&lower](std::string_view start) { return lower.starts_with(start); };
  const std::string_view inner = value.substr(1, value.size() - 2);
  const bool variable = ascii::is_one_of(value.front(), "$%{") && !ascii::is_digit(inner.front()) &&
                        (std::ranges::all_of(inner, is_variable_part) ||
                         std::ranges::all_of(value.substr(1), [](char c) {
                           return ascii::is_letter(c) || ascii::is_one_of(c, "_.:}");
                         }));
  return variable || language::kDescriptions.contains(lower) ||
         std::ranges::any_of(language::kPlaceholderStarts, starts_value);
}

std::vector<Span> find_named_secrets(std::string_view text) {
  std::vector<Span> found;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const std::size_t end = ascii::skip(text, start, is_name_part);
    at = std::max(end, start + 1);
    if (end - start < 2) continue;
    const std::string_view name = text.substr(start, end - start);
    const auto binding = binding_after(text, name, end);
    const Secret secret = binding ? secret_named(name) : Secret::none;
    if (secret == Secret::none) continue;
    // In the prompt 'Password: ' the quote ends a string, and starts no value.
    const char opener = ascii::peek(text, start - 1);
    if (ascii::is_one_of(opener, kQuotes) &&
        text.substr(end, binding->value - end + 1).find(opener) == binding->value - end)
      continue;
    const bool in_query = ascii::is_one_of(opener, "?&");
    if (const auto value = secret_in(text, secret, *binding, in_query ? '&' : ' ')) {
      found.push_back(*value);
      at = value->end;
    }
  }
  return found;
}

}  // namespace sayso::text
