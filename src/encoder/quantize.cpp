#include "encoder/quantize.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace sayso::encoder {
namespace {

constexpr float kSmallestScale = 1e-19F;

float largest_chain_norm(std::span<const float> row) {
  float largest = 0;
  for (std::size_t block = 0; block < row.size(); block += kBlock) {
    std::array<float, 2> squares{};
    for (std::size_t i = block; i < block + kBlock; ++i) squares[i / 2 % 2] += row[i] * row[i];
    largest = std::max({largest, squares[0], squares[1]});
  }
  return std::sqrt(largest);
}

float weight_scale(std::span<const float> row) {
  float largest_pair = 0;
  for (std::size_t i = 0; i < row.size(); i += 2) {
    largest_pair = std::max(largest_pair, std::abs(row[i] + row[i + 1]));
  }
  return std::max(
      {byte_scale(row), largest_pair / kLargestPair, largest_chain_norm(row) / kWeightNorm});
}

}  // namespace

float byte_scale(std::span<const float> row) {
  float largest = 0;
  for (const float value : row) largest = std::max(largest, std::abs(value));
  return std::max(largest / kLargestValue, kSmallestScale);
}

float activation_scale(std::span<const float> row) {
  return std::max(byte_scale(row), largest_chain_norm(row) / kActivationNorm);
}

std::int8_t to_byte(float value, float scale) {
  return static_cast<std::int8_t>(std::lrint(value / scale));
}

std::string pack_panel(std::span<const float> rows, std::span<const float> biases) {
  const std::size_t depth = rows.size() / kPanel;
  std::string packed(panel_size(depth), '\0');
  std::array<float, kPanel> scales{};
  for (std::size_t output = 0; output < kPanel; ++output) {
    const auto row = rows.subspan(output * depth, depth);
    scales[output] = weight_scale(row);
    for (std::size_t input = 0; input < depth; ++input) {
      packed[weight_index(output, input, depth)] =
          static_cast<char>(to_byte(row[input], scales[output]));
    }
  }
  std::memcpy(&packed[kPanel * depth], scales.data(), sizeof scales);
  std::memcpy(&packed[kPanel * depth + sizeof scales], biases.data(), sizeof scales);
  return packed;
}

Panel view_panel(const char* packed, std::size_t depth) {
  const auto* scales = reinterpret_cast<const float*>(packed + kPanel * depth);
  return {reinterpret_cast<const std::int8_t*>(packed), scales, scales + kPanel};
}

}  // namespace sayso::encoder
