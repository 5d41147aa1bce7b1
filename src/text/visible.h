// The first step of cleaning.
#pragma once

#include <string>
#include <string_view>

namespace sayso::text {

/// What a reader of the bytes would see, as composed UTF-8 with "\n" line ends. Joiners and
/// variation selectors stay only where they shape an emoji or a script.
[[nodiscard]] std::string visible_text(std::string_view raw);

/// Whether `visible_text` would drop or replace any of it.
[[nodiscard]] bool hides_something(std::string_view raw);

}  // namespace sayso::text
