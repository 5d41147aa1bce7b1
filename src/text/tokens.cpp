#include "text/budget.h"

namespace sayso::text {

// A rough rule, until costs are fitted to the tokenizer.
std::size_t estimate_tokens(std::string_view text) { return (text.size() + 2) / 3; }

}  // namespace sayso::text
