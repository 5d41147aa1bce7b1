// What kind of file it is. Private to this layer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "convert/convert.h"

namespace sayso::convert {

enum class Format : std::uint8_t {
  text,
  html,
  rtf,
  pdf,
  /// Office files and EPUB are told apart by their members.
  zip,
  /// The .doc of Word 97 to 2003.
  old_word,
  image,
  audio,
  video,
};

/// Throws Failure::invalid, with the reason, for a file of no format that can be read.
[[nodiscard]] Format format_of(const Source& source);

/// In lower case and with its dot, or empty.
[[nodiscard]] std::string extension_of(std::string_view path);

}  // namespace sayso::convert
