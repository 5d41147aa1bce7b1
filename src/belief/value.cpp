#include "belief/value.h"

#include "text/ascii.h"
#include "text/unicode.h"

namespace sayso::belief {

std::string value_of(std::string_view text) {
  std::string value = text::comparable(text);
  for (std::size_t at = text.find(" -"); at != std::string_view::npos;
       at = text.find(" -", at + 1)) {
    const std::string_view rest = text.substr(at + 2);
    const std::string_view flag =
        rest.substr(0, text::ascii::skip(rest, 0, text::ascii::is_letter));
    if (!flag.empty()) value.append("\n").append(flag);
  }
  return value;
}

}  // namespace sayso::belief
