#include "encoder/forward.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <numeric>

#include "encoder/quantize.h"

namespace sayso::encoder {
namespace {

constexpr std::size_t kCacheLine = 64;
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
  rows_ = 0;
  for (const Tokens& sequence : sequences) rows_ += sequence.size();
  for (Matrix* matrix : {&states_, &update_, &inner_}) matrix->resize(rows_);
  quantized_.resize(rows_ * std::max(shape_.width, shape_.inner_width));
  scales_.resize(rows_);
  weights_read_ = 0;

  look_up(sequences);
  for (std::size_t layer = 0; layer < shape_.layers; ++layer) {
    attend(sequences);
    feed_forward();
  }

  std::vector<Vector> vectors;
  for (std::size_t row = 0; const Tokens& sequence : sequences) {
    vectors.push_back(pool(row, sequence.size()));
    row += sequence.size();
  }
  return vectors;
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

void ForwardPass::attend(std::span<const Tokens> sequences) {
  const std::size_t width = shape_.width;
  const std::size_t head_size = width / shape_.heads;
  project(states_, width, inner_, 3 * width);
  for (std::size_t row = 0; const Tokens& sequence : sequences) {
    for (std::size_t column = 0; column < width; column += head_size) {
      const auto [queries, stride] = inner_.at(row, column);
      kernel_.attend(
          {queries, queries + width, queries + 2 * width, stride, sequence.size(), head_size},
          update_.at(row, column));
    }
    row += sequence.size();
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

Vector ForwardPass::pool(std::size_t first_row, std::size_t count) {
  Vector sum(shape_.width);
  for (std::size_t row = first_row; row < first_row + count; ++row) {
    std::transform(sum.begin(), sum.end(), states_[row], sum.begin(), std::plus{});
  }
  const float length = std::sqrt(std::inner_product(sum.begin(), sum.end(), sum.begin(), 0.0F));
  if (!std::isnormal(length)) throw file_.damaged("its output is not a vector");
  for (float& value : sum) value /= length;
  return sum;
}

void ForwardPass::project(Matrix& in, std::size_t depth, Matrix& out, std::size_t outputs) {
  for (std::size_t row = 0; row < rows_; ++row) {
    scales_[row] = kernel_.quantize(in[row], depth, &quantized_[row * depth]);
  }
  const QuantizedRows rows{quantized_.data(), scales_.data(), rows_, depth};
  for (std::size_t output = 0; output < outputs; output += kPanel) {
    kernel_.project(rows, view_panel(next_weights(panel_size(depth)), depth), out.at(0, output));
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
