// Prints the estimate for each of the NUL-separated texts on stdin.
#include <iostream>
#include <string>

#include "text/budget.h"

int main() {
  for (std::string text; std::getline(std::cin, text, '\0');) {
    std::cout << sayso::text::estimate_tokens(text) << '\n';
  }
}
