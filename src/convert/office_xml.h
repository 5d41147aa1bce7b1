// The text in the XML of PowerPoint and OpenDocument. Private to this layer.
#pragma once

#include <string>
#include <string_view>

namespace sayso::convert {

/// With a blank line between slides or sheets, a line for each paragraph or row, and " | " between
/// cells. Takes any bytes, in linear time.
[[nodiscard]] std::string text_in_office_xml(std::string_view xml);

}  // namespace sayso::convert
