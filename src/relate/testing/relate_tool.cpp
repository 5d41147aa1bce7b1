// sayso-relate: shows the evidence for ties, to bench/fit_relate.py. It is not installed.
//
// Each line of input is {text, kind, neighbours: [{text, kind, cosine}]}, where a cosine may be
// null. Each line of output has the Evidence for each neighbour.
#include <deque>
#include <iostream>
#include <nlohmann/json.hpp>

#include "relate/judge.h"

namespace sayso::relate {
namespace {

using nlohmann::json;

json to_json(const Evidence& evidence) {
  json shown{{"proven", nullptr}, {"likeness", nullptr}, {"signals", nullptr}};
  shown["changes_one_slot"] = evidence.changes_one_slot;
  if (evidence.proven) shown["proven"] = name_of(*evidence.proven);
  if (evidence.likeness) shown["likeness"] = *evidence.likeness;
  if (evidence.signals) {
    for (const auto& [name, signal] : kSignalNames)
      shown["signals"][name] = (*evidence.signals).*signal;
  }
  return shown;
}

log::Kind kind_named(const std::string& name) {
  for (const log::Kind kind : log::kKinds) {
    if (log::name_of(kind) == name) return kind;
  }
  throw std::invalid_argument("no kind is called " + name);
}

json answer(const json& request) {
  std::deque<Reading> readings;
  const auto claim_in = [&](const json& row) {
    return Claim{&readings.emplace_back(read(row.at("text").get<std::string>())),
                 kind_named(row.at("kind").get<std::string>())};
  };
  std::vector<Neighbour> neighbours;
  for (const json& row : request.at("neighbours")) {
    neighbours.push_back({.claim = claim_in(row)});
    if (!row.at("cosine").is_null()) neighbours.back().cosine = row.at("cosine").get<double>();
  }
  json answers = json::array();
  for (const Evidence& one : examine(claim_in(request), neighbours))
    answers.push_back(to_json(one));
  return answers;
}

}  // namespace
}  // namespace sayso::relate

int main() try {
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << sayso::relate::answer(nlohmann::json::parse(line)) << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << "sayso-relate: " << error.what() << '\n';
  return 1;
}
