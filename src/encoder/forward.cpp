#include "encoder/forward.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <numeric>

#include "encoder/quantize.h"

namespace sayso::encoder {
namespace {

constexpr std::size_t kFloatsPerLine = kCacheLine / sizeof(float);

}  // namespace

ForwardPass::Matrix::Matrix(std::size_t width) : stride_(width + kFloatsPerLine) {}

void ForwardPass::Matrix::resize(std::size_t rows) {
  storage_.resize(std::max(storage_.size(), rows * stride_ + kFloatsPerLine));
  void* start = storage_.data();
  std::size_t slack = kCacheLine;
  start_ = static_cast<float*>(std::align(kCacheLine, 0, start, slack));
}

FloatRows ForwardPass::Matrix::at(std::size_t row, std::size_t column) {
  return {start_ + row * stride_ + column, stride_};
}

ForwardPass::ForwardPass(const PreparedFile& file, const Kernel& kernel)
    : file_(file),
      kernel_(kernel),
      shape_(file.manifest().shape),
      states_(shape_.width),
      update_(shape_.width),
      inner_(std::max(3 * shape_.width, shape_.inner_width)) {}

std::vector<Vector> ForwardPass::run(std::span<const Tokens> sequences) {
  lay_out(sequences);
  look_up(sequences);
  for (std::size_t layer = 0; layer < shape_.layers; ++layer) {
    attend();
    feed_forward();
  }
  std::vector<Vector> vectors;
  vectors.reserve(sequences.size());
  for (const Rows rows : sequences_) vectors.push_back(pool(rows));
  return vectors;
}

void ForwardPass::lay_out(std::span<const Tokens> sequences) {
  weights_read_ = 0;
  rows_ = 0;
  sequences_.clear();
  for (const Tokens& sequence : sequences) {
    sequences_.push_back({rows_, sequence.size()});
    rows_ += sequence.size();
  }
  const std::size_t with_remainders = rows_ + sequences.size();
  for (Matrix* matrix : {&states_, &update_, &inner_}) matrix->resize(with_remainders);
  quantized_.resize(with_remainders * std::max(shape_.width, shape_.inner_width));
  scales_.resize(with_remainders);
}

void ForwardPass::look_up(std::span<const Tokens> sequences) {
  const Manifest& manifest = file_.manifest();
  const std::size_t width = shape_.width;
  const std::size_t word_size = sizeof(float) + width;
  for (std::size_t row = 0; const Tokens& sequence : sequences) {
    for (std::size_t position = 0; position < sequence.size(); ++position, ++row) {
      const auto word =
          file_.read<std::int8_t>(manifest.words, sequence[position] * word_size, word_size);
      float scale = 0;
      std::memcpy(&scale, word.data(), sizeof scale);
      std::ranges::transform(word.subspan(sizeof scale), states_[row], [scale](std::int8_t byte) {
        return scale * static_cast<float>(byte);
      });
      std::ranges::copy(file_.read<float>(manifest.positions, position * width, width),
                        update_[row]);
    }
  }
  add_update_and_normalize();
}

void ForwardPass::attend() {
  const std::size_t width = shape_.width;
  const std::size_t head_size = width / shape_.heads;
  project(states_, width, inner_, 3 * width);
  for (const auto [first, count] : sequences_) {
    for (std::size_t column = 0; column < width; column += head_size) {
      const auto [queries, stride] = inner_.at(first, column);
      kernel_.attend({queries, queries + width, queries + 2 * width, stride, count, head_size},
                     update_.at(first, column));
    }
  }
  project(update_, width, update_, width);
  add_update_and_normalize();
}

void ForwardPass::feed_forward() {
  project(states_, shape_.width, inner_, shape_.inner_width);
  for (std::size_t row = 0; row < rows_; ++row) kernel_.gelu(inner_[row], shape_.inner_width);
  project(inner_, shape_.inner_width, update_, shape_.width);
  add_update_and_normalize();
}

Vector ForwardPass::pool(Rows rows) {
  Vector sum(shape_.width);
  for (std::size_t row = rows.first; row < rows.first + rows.count; ++row) {
    std::ranges::transform(sum, std::span(states_[row], sum.size()), sum.begin(), std::plus{});
  }
  const float length = std::sqrt(std::inner_product(sum.begin(), sum.end(), sum.begin(), 0.0F));
  if (!std::isnormal(length)) throw file_.damaged("its output is not a vector");
  for (float& value : sum) value /= length;
  return sum;
}

QuantizedRows ForwardPass::quantize(Matrix& in, std::size_t depth) {
  const auto quantize_row = [&](std::size_t row) {
    scales_[row] = kernel_.quantize(in[row], depth, &quantized_[row * depth]);
  };
  for (std::size_t row = 0; row < rows_; ++row) quantize_row(row);
  for (std::size_t spare = rows_; const Rows sequence : sequences_) {
    const float* exact = in[sequence.first];
    std::transform(
        exact, exact + depth, &quantized_[sequence.first * depth], in[spare],
        [scale = scales_[sequence.first], zero = kernel_.zero](float value, std::uint8_t byte) {
          return value - scale * static_cast<float>(static_cast<std::int8_t>(byte - zero));
        });
    quantize_row(spare++);
  }
  return {quantized_.data(), scales_.data(), scales_.size(), depth};
}

void ForwardPass::project(Matrix& in, std::size_t depth, Matrix& out, std::size_t outputs) {
  const QuantizedRows rows = quantize(in, depth);
  for (std::size_t output = 0; output < outputs; output += kPanel) {
    const Panel panel = view_panel(next_weights(panel_size(depth)), depth);
    kernel_.project(rows, panel, out.at(0, output));
    for (std::size_t spare = rows_; const Rows sequence : sequences_) {
      float* opening = out[sequence.first] + output;
      const float* remainder = out[spare++] + output;
      for (std::size_t i = 0; i < kPanel; ++i) opening[i] += remainder[i] - panel.biases[i];
    }
  }
}

void ForwardPass::add_update_and_normalize() {
  const auto* gains =
      reinterpret_cast<const float*>(next_weights(2 * sizeof(float) * shape_.width));
  const Norm norm{gains, gains + shape_.width, shape_.epsilon};
  for (std::size_t row = 0; row < rows_; ++row) {
    kernel_.add_and_normalize(states_[row], update_[row], shape_.width, norm);
  }
}

const char* ForwardPass::next_weights(std::size_t bytes) {
  const auto weights = file_.read<char>(file_.manifest().layers, weights_read_, bytes);
  weights_read_ += bytes;
  return weights.data();
}

}  // namespace sayso::encoder
