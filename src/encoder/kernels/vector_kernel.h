// Builds a Kernel from an `Isa`: a few types and one-line functions for one instruction set.
//
//   Floats, Ints        a register of floats, and one of as many 32-bit integers
//   min, max            of Floats, lane by lane
//   sum_chains          each lane of the result holds the sum of the lanes of its chain
//   Bytes, load         a register of weights: one step of one output in each 32-bit lane
//   broadcast           one step of activations, in every lane
//   Sums, accumulate    running sums of products
//   widen               Sums as Ints
//   kNarrow             whether Sums are of 16 bits, and so hold one block only
//   kZero, negate       the offset of activations, and unless it is 0, the negation of Sums
//   kRows, kVectors     how many rows and registers of outputs fit in the register file at once
//
// Each Isa lives in an unnamed namespace of a file with compiler flags of its own, so that the
// linker cannot hand its code to a processor that lacks the instructions.
#pragma once

#include <array>
#include <cstring>

#include "encoder/kernels/float_math.h"
#include "encoder/kernels/kernel.h"

namespace sayso::encoder {

/// The product of rows of activations with as many outputs of a panel as one tile is wide.
template <typename Isa>
class TileProduct {
 public:
  static void project(const QuantizedRows& rows, const Panel& panel, FloatRows out) {
    for (std::size_t first = 0; first < kPanel; first += Isa::kVectors * L::kCount) {
      const Panel part{panel.weights + weight_index(first, 0, rows.depth), panel.scales + first,
                       panel.biases + first};
      const TileProduct product(rows, part, {out.values + first, out.stride});
      product.template multiply_from<Isa::kRows>(0);
    }
  }

 private:
  using L = Lanes<Isa>;
  using Sums = Isa::Sums;
  template <typename Cell>
  using TileRow = std::array<Cell, Isa::kVectors>;

  TileProduct(const QuantizedRows& rows, const Panel& panel, FloatRows out)
      : rows_(rows), panel_(panel), out_(out) {
    if constexpr (Isa::kZero != 0) cancel_offset();
  }

  /// How many inputs are added up in Sums before they are widened.
  [[nodiscard]] std::size_t run() const { return Isa::kNarrow ? kBlock : rows_.depth; }

  /// The weights of one step, for one register of outputs. `input` is a multiple of kStep.
  [[nodiscard]] Isa::Bytes weights(std::size_t vector, std::size_t input) const {
    return Isa::load(panel_.weights + weight_index(vector * L::kCount, 0, rows_.depth) +
                     input * kStrip);
  }

  /// Each run starts from minus what the activations' offset will add to it. Narrow sums may wrap
  /// on the way, but they end on the true value, which layout.h keeps in range.
  void cancel_offset() {
    const auto offset = Isa::broadcast(Isa::kZero * 0x01010101U);
    for (std::size_t begin = 0; begin < rows_.depth; begin += run()) {
      TileRow<Sums> sums{};
      for (std::size_t input = begin; input < begin + run(); input += kStep) {
        for (std::size_t v = 0; v < Isa::kVectors; ++v) {
          sums[v] = Isa::accumulate(sums[v], offset, weights(v, input));
        }
      }
      for (std::size_t v = 0; v < Isa::kVectors; ++v)
        starts_[begin / kBlock][v] = Isa::negate(sums[v]);
    }
  }

  /// Covers the rows from `row` on with tiles of `Rows`, and what is left with a smaller one.
  template <std::size_t Rows>
  void multiply_from(std::size_t row) const {
    for (; row + Rows <= rows_.count; row += Rows) multiply_tile<Rows>(row);
    if constexpr (Rows > 1) multiply_from<Rows - 1>(row);
  }

  template <std::size_t Rows>
  [[gnu::noinline]] void multiply_tile(std::size_t row) const {
    std::array<TileRow<typename Isa::Ints>, Rows> totals{};
    for (std::size_t begin = 0; begin < rows_.depth; begin += run()) {
      const auto sums = sum_run<Rows>(rows_.values + row * rows_.depth, begin);
      for (std::size_t r = 0; r < Rows; ++r) {
        for (std::size_t v = 0; v < Isa::kVectors; ++v) totals[r][v] += Isa::widen(sums[r][v]);
      }
    }
    for (std::size_t r = 0; r < Rows; ++r) write(row + r, totals[r]);
  }

  template <std::size_t Rows>
  [[nodiscard]] std::array<TileRow<Sums>, Rows> sum_run(const std::uint8_t* values,
                                                        std::size_t begin) const {
    std::array<TileRow<Sums>, Rows> sums;
    for (auto& row : sums) row = Isa::kZero != 0 ? starts_[begin / kBlock] : TileRow<Sums>{};
    const std::size_t end = begin + run();
#pragma GCC unroll 2
    for (std::size_t input = begin; input < end; input += kStep) {
      for (std::size_t r = 0; r < Rows; ++r) {
        std::uint32_t step = 0;
        std::memcpy(&step, values + r * rows_.depth + input, sizeof step);
        for (std::size_t v = 0; v < Isa::kVectors; ++v) {
          sums[r][v] = Isa::accumulate(sums[r][v], Isa::broadcast(step), weights(v, input));
        }
      }
    }
    return sums;
  }

  void write(std::size_t row, const TileRow<typename Isa::Ints>& totals) const {
    for (std::size_t v = 0; v < Isa::kVectors; ++v) {
      const std::size_t output = v * L::kCount;
      const auto scales = rows_.scales[row] * L::load(panel_.scales + output);
      L::store(out_.values + row * out_.stride + output,
               __builtin_convertvector(totals[v], typename Isa::Floats) * scales +
                   L::load(panel_.biases + output));
    }
  }

  QuantizedRows rows_;
  Panel panel_;
  FloatRows out_;
  std::array<TileRow<Sums>, kMaxDepth / kBlock> starts_;
};

template <typename Isa>
constexpr Kernel make_kernel(const char* name) {
  return {.name = name,
          .zero = Isa::kZero,
          .quantize = RowMath<Isa>::quantize,
          .project = TileProduct<Isa>::project,
          .attend = Attention<Isa>::attend,
          .gelu = RowMath<Isa>::gelu,
          .add_and_normalize = RowMath<Isa>::add_and_normalize};
}

}  // namespace sayso::encoder
