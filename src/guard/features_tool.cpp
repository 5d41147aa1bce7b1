// sayso-features: the guard's features, for bench/fit_guard.py. It is not installed.
#include <fmt/format.h>

#include <iostream>
#include <string>

#include "guard/features.h"

/// Answers each text on stdin, which a zero byte ends, with a line of JSON.
int main() {
  using namespace sayso::guard;
  for (std::string text; std::getline(std::cin, text, '\0');) {
    Features features;
    each_sentence(text, [&](Sentence sentence) { features.add(sentence); });
    std::cout << fmt::format("{{\"cues\": [{}], \"letters\": [{}]}}\n",
                             fmt::join(features.cues, ","), fmt::join(features.letters, ","));
  }
}
