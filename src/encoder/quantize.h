// Choosing scales and packing weights, within the bounds that kernels/layout.h explains.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "encoder/kernels/layout.h"

namespace sayso::encoder {

/// The smallest scale at which every value of the row fits in a byte. It is never 0.
[[nodiscard]] float byte_scale(std::span<const float> row);
/// The smallest at which a row of activations keeps its bounds too.
[[nodiscard]] float activation_scale(std::span<const float> row);

[[nodiscard]] std::int8_t to_byte(float value, float scale);

/// kPanel rows of weights, and their biases, as `panel_size(depth)` bytes.
[[nodiscard]] std::string pack_panel(std::span<const float> rows, std::span<const float> biases);

[[nodiscard]] constexpr std::size_t panel_size(std::size_t depth) {
  return kPanel * (depth + 2 * sizeof(float));
}

[[nodiscard]] Panel view_panel(const char* packed, std::size_t depth);

}  // namespace sayso::encoder
