#pragma once

#include <string>
#include <string_view>

namespace sayso::belief {

/// Equal for two texts that say the same thing: letter case, spacing and a closing full stop make
/// no difference, except that `cp -r` is not `cp -R`.
[[nodiscard]] std::string value_of(std::string_view text);

}  // namespace sayso::belief
