#include "library/inference.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "extract/personal_facts.h"
#include "text/ascii.h"
#include "text/clean.h"
#include "text/dates.h"
#include "text/terms.h"
#include "text/unicode.h"

namespace sayso::library {
namespace {

using nlohmann::json;
using Terms = std::set<std::string>;

constexpr std::size_t kLargestPromptFile = 64 * 1024;
constexpr std::uint32_t kMostAnswerTokens = 1500;
constexpr std::size_t kLongestAnswer = 256 * 1024;
constexpr std::size_t kMostFindings = 30;
constexpr std::size_t kLongestFact = 400;

constexpr std::string_view kPrompt =
#include "extraction_prompt.txt.inc"
    ;

constexpr std::string_view kSchema = R"json({
  "type": "object", "required": ["facts"], "additionalProperties": false,
  "properties": {"facts": {"type": "array", "maxItems": 12, "items": {
    "type": "object", "additionalProperties": false,
    "required": ["text", "kind", "passage", "until", "bucket", "updates", "extends", "derived_from"],
    "properties": {
      "text": {"type": "string"},
      "kind": {"type": "string", "enum": ["preference", "lasting", "temporary"]},
      "passage": {"type": "integer"},
      "until": {"type": ["string", "null"]},
      "bucket": {"type": ["string", "null"]},
      "updates": {"type": "array", "maxItems": 3, "items": {"type": "integer"}},
      "extends": {"type": "array", "maxItems": 3, "items": {"type": "integer"}},
      "derived_from": {"type": "array", "maxItems": 3, "items": {"type": "integer"}}}}}}})json";

const json& member(const json& object, const char* name) {
  static const json kNull;
  const auto found = object.find(name);
  return found == object.end() ? kNull : *found;
}

std::string text_in(const json& object, const char* name) {
  const json& value = member(object, name);
  return value.is_string() ? value.get<std::string>() : "";
}

/// The model counts from 1.
std::optional<std::size_t> index_in(const json& number, std::size_t size) {
  if (!number.is_number_unsigned() || number < 1 || number > size) return std::nullopt;
  return number.get<std::size_t>() - 1;
}

std::vector<std::size_t> indexes_in(const json& numbers, std::size_t size) {
  std::set<std::size_t> indexes;
  for (const json& number : numbers) {
    if (const auto index = index_in(number, size)) indexes.insert(*index);
  }
  return {indexes.begin(), indexes.end()};
}

void add_terms(Terms& terms, std::string_view text) {
  for (std::string& term : text::index_terms(text)) terms.insert(std::move(term));
}

std::vector<text::QueryWord> topical_words(std::string_view fact) {
  std::vector<text::QueryWord> words = text::query_words(fact);
  std::erase_if(words, [](const text::QueryWord& word) {
    return !word.names_a_topic || std::ranges::count(word.terms, "user") > 0;
  });
  return words;
}

bool is_among(const text::QueryWord& word, const Terms& terms) {
  return std::ranges::any_of(word.terms, [&](const auto& term) { return terms.contains(term); });
}

bool shares_a_word(std::string_view fact, std::string_view other) {
  Terms terms;
  add_terms(terms, other);
  return std::ranges::any_of(topical_words(fact),
                             [&](const text::QueryWord& word) { return is_among(word, terms); });
}

/// Some of its words come from its grounds, and every name and number from what the model was
/// shown. A temporary fact may have a date that the model has worked out.
bool has_footing(const Finding& finding, const Briefing& briefing, const Terms& shown) {
  std::string grounds = briefing.passages[finding.passage].text;
  // "Yes, two" has its words from the question.
  if (finding.passage > 0) grounds += "\n" + briefing.passages[finding.passage - 1].text;
  for (const std::size_t index : finding.derived_from) grounds += "\n" + briefing.known[index];

  const auto is_invented = [&](const text::QueryWord& word) {
    const bool is_value = word.is_name || text::ascii::is_digit(word.written.front());
    return is_value && !finding.until && !is_among(word, shown);
  };
  return shares_a_word(finding.text, grounds) &&
         std::ranges::none_of(topical_words(finding.text), is_invented);
}

std::optional<Instant> end_of(const std::string& day, Instant today) try {
  return extract::end_of_day(std::chrono::floor<std::chrono::days>(text::parse_instant(day)),
                             today);
} catch (const Error&) {
  return std::nullopt;
}

std::optional<Finding> finding_in(const json& fact, const Briefing& briefing) {
  const auto passage = index_in(member(fact, "passage"), briefing.passages.size());
  const std::string text = text::one_line(text::clean(text_in(fact, "text")).text);
  if (!passage || text.empty() || text.size() > kLongestFact || text.ends_with('?')) {
    return std::nullopt;
  }
  const std::size_t known = briefing.known.size();
  Finding finding{.text = text,
                  .kind = log::Kind::note,
                  .passage = *passage,
                  .updates = indexes_in(member(fact, "updates"), known),
                  .extends = indexes_in(member(fact, "extends"), known),
                  .derived_from = indexes_in(member(fact, "derived_from"), known)};
  const std::string kind = text_in(fact, "kind");
  if (kind == "preference") finding.kind = log::Kind::preference;
  if (kind == "lasting") finding.kind = log::Kind::fact;
  if (finding.kind == log::Kind::note)
    finding.until = end_of(text_in(fact, "until"), briefing.today);
  if (std::ranges::count(briefing.buckets, text_in(fact, "bucket"), &log::Bucket::name) > 0) {
    finding.bucket = text_in(fact, "bucket");
  }
  return finding;
}

/// Some models think aloud first, or put a fence around the object.
json object_in(std::string_view answer) {
  constexpr std::string_view kEndOfThought = "</think>";
  if (const auto end = answer.rfind(kEndOfThought); end != std::string_view::npos) {
    answer.remove_prefix(end + kEndOfThought.size());
  }
  const std::size_t open = std::min(answer.find('{'), answer.size());
  const std::size_t close = std::max(answer.rfind('}') + 1, open);
  if (close - open > kLongestAnswer) return {};
  return json::parse(answer.substr(open, close - open), nullptr, false);
}

}  // namespace

Question question_for(const Briefing& briefing, const std::string& prompt_file) {
  const std::optional<std::string> instructions =
      prompt_file.empty() ? std::string(kPrompt) : read_file(prompt_file, kLargestPromptFile);
  if (!instructions) {
    throw Error(Failure::not_found, "there is no file " + prompt_file,
                "mend `prompt_file` under [inference]");
  }
  nlohmann::ordered_json input{{"today", format_day(briefing.today)}};
  for (const std::string& context : briefing.contexts) {
    if (!context.empty()) input["context"].push_back(context);
  }
  if (!briefing.wanted.empty()) input["wanted"] = briefing.wanted;
  if (!briefing.unwanted.empty()) input["unwanted"] = briefing.unwanted;
  for (const auto& [name, description] : briefing.buckets) input["buckets"][name] = description;
  for (int number = 0; const std::string& text : briefing.known) {
    input["known"].push_back({{"number", ++number}, {"text", text}});
  }
  for (int number = 0; const auto& [role, text] : briefing.passages) {
    input["passages"].push_back({{"number", ++number}, {"text", text}});
    if (!role.empty()) input["passages"].back()["speaker"] = role;
  }
  return {text::clean(*instructions).text, input.dump(), kSchema, kMostAnswerTokens};
}

std::vector<Finding> read_findings(std::string_view answer, const Briefing& briefing) {
  const json object = object_in(answer);
  const json& facts = member(object, "facts");
  if (!facts.is_array()) {
    throw Error(Failure::invalid, "the model did not answer with a list of facts",
                "choose an abler model, or mend the prompt");
  }
  Terms shown;
  for (const auto& [role, text] : briefing.passages) add_terms(shown, text);
  for (const std::string& text : briefing.known) add_terms(shown, text);
  for (const std::string& text : briefing.contexts) add_terms(shown, text);

  std::vector<Finding> findings;
  for (const json& fact : facts) {
    std::optional<Finding> finding = finding_in(fact, briefing);
    if (findings.size() < kMostFindings && finding && has_footing(*finding, briefing, shown)) {
      findings.push_back(std::move(*finding));
    }
  }
  if (findings.empty() && !facts.empty()) {
    throw Error(Failure::invalid, "none of the model's facts had a footing in its passage",
                "choose an abler model, if that happens often");
  }
  return findings;
}

}  // namespace sayso::library
