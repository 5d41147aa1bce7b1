#include "graph/names.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "text/characters.h"
#include "text/unicode.h"
#include "text/wording.h"

namespace sayso::graph {
namespace {

constexpr std::size_t kShortestSingular = 3;

struct Plural {
  std::string_view ending;
  std::string_view singular;
};
constexpr auto kPlurals = std::to_array<Plural>({{"s", ""}, {"es", ""}, {"ies", "y"}});

}  // namespace

std::string key_of(std::string_view name) { return text::comparable(name); }

std::string type_name(std::string_view written) {
  std::string name;
  bool after_break = false;
  bool after_small_letter = false;
  for (std::size_t at = 0; at < written.size();) {
    const auto [code, size] = text::character_at(written, at);
    at += size;
    if (code == U'-' || code == U'_' || text::is_space(code)) {
      after_break = !name.empty();
      continue;
    }
    if (after_break || (after_small_letter && text::is_upper(code))) name += '_';
    text::append(name, code);
    after_break = false;
    after_small_letter = text::is_letter(code) && !text::is_upper(code);
  }
  return text::comparable(name);
}

std::vector<std::string> loose_forms(std::string_view name) {
  const std::string plain = text::subject_key(name);
  std::vector<std::string> forms{plain};
  for (const auto& [ending, singular] : kPlurals) {
    if (plain.size() < kShortestSingular + ending.size() || !plain.ends_with(ending)) continue;
    forms.push_back(plain.substr(0, plain.size() - ending.size()).append(singular));
  }
  return forms;
}

std::vector<std::pair<std::size_t, std::size_t>> variants_among(
    std::span<const std::string_view> names) {
  std::vector<std::vector<std::string>> forms;
  std::unordered_map<std::string, std::size_t> first_with;
  for (const std::string_view name : names) {
    forms.push_back(loose_forms(name));
    first_with.try_emplace(forms.back().front(), forms.size() - 1);
  }
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t name = 0; name < names.size(); ++name) {
    for (const std::string& form : forms[name]) {
      const auto other = first_with.find(form);
      if (other == first_with.end() || other->second == name) continue;
      pairs.emplace_back(std::minmax(name, other->second));
      break;
    }
  }
  return pairs;
}

}  // namespace sayso::graph
