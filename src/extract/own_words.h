#pragma once

#include <string>
#include <string_view>

namespace sayso::extract {

/// The lines of a prompt that its writer typed, without what they pasted or quoted. A quoted word
/// stays, since names are written so.
[[nodiscard]] std::string own_words(std::string_view prompt);

}  // namespace sayso::extract
