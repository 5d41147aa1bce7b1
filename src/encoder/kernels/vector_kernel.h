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
//   kZero               the byte that stands for an activation of 0
//   kRows, kVectors     how many rows and registers of outputs fit in the register file at once
//
// Each Isa lives in an unnamed namespace of a file with compiler flags of its own, so that the
// linker cannot hand its code to a processor that lacks the instructions.
#pragma once

#include <array>
#include <cstring>

#include "encoder/kernels/attention.h"
#include "encoder/kernels/float_math.h"
#include "encoder/kernels/kernel.h"

namespace sayso::encoder {

/// The product of rows of activations with as many outputs of a panel as one tile is wide.
template <typename Isa>
class TileProduct {
 public:
  static void project(const QuantizedRows& rows, const Panel& panel, FloatRows out) {
    const auto* next_panel = reinterpret_cast<const char*>(panel.biases + kPanel);
    for (std::size_t first = 0; first < kPanel; first += kWidth) {
      const Panel part{panel.weights + weight_index(first, 0, rows.depth), panel.scales + first,
                       panel.biases + first};
      const TileProduct product(rows, part, {out.values + first, out.stride},
                                next_panel + first * rows.depth);
      product.template multiply_from<Isa::kRows>(0);
    }
  }

 private:
  using L = Lanes<Isa>;
  using Ints = Isa::Ints;
  using Sums = Isa::Sums;
  template <typename Cell>
  using TileRow = std::array<Cell, Isa::kVectors>;
  template <typename Cell, std::size_t Rows>
  using Tile = std::array<TileRow<Cell>, Rows>;

  static constexpr std::size_t kWidth = Isa::kVectors * L::kCount;

  TileProduct(const QuantizedRows& rows, const Panel& panel, FloatRows out, const char* upcoming)
      : rows_(rows), panel_(panel), out_(out), upcoming_(upcoming) {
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
      for (std::size_t v = 0; v < Isa::kVectors; ++v) starts_[begin / kBlock][v] = -sums[v];
    }
  }

  /// Covers the rows from `row` on with tiles of `Rows`, and what is left with a smaller one.
  template <std::size_t Rows>
  void multiply_from(std::size_t row) const {
    for (; row + Rows <= rows_.count; row += Rows) multiply_tile<Rows>(row);
    if constexpr (Rows > 1) multiply_from<Rows - 1>(row);
  }

  template <std::size_t Rows>
  [[gnu::noinline, gnu::flatten]] void multiply_tile(std::size_t row) const {
    const std::uint8_t* values = rows_.values + row * rows_.depth;
    Tile<Ints, Rows> totals;
    for_each_cell<Rows>([&](auto r, auto v) { totals[r][v] = Ints{}; });
    for (std::size_t begin = 0; begin < rows_.depth; begin += run()) {
      Tile<Sums, Rows> sums;
      for_each_cell<Rows>([&](auto r, auto v) {
        sums[r][v] = Isa::kZero != 0 ? starts_[begin / kBlock][v] : Sums{};
      });
      for (std::size_t done = 0; done < run(); done += kBlock) {
        prefetch(row / Isa::kRows, begin + done);
        add_block<Rows>(values, begin + done, sums);
      }
      for_each_cell<Rows>([&](auto r, auto v) { totals[r][v] += Isa::widen(sums[r][v]); });
    }
    write<Rows>(row, totals);
  }

  /// Each of four tiles asks for a quarter of the next panel, a little at a time, so that a new
  /// process does not wait for memory.
  void prefetch(std::size_t tile, std::size_t begin) const {
    constexpr std::size_t kShare = kBlock * kWidth / 4;
    const char* share = upcoming_ + begin * kWidth + tile % 4 * kShare;
    for (std::size_t i = 0; i < kShare; i += kCacheLine) __builtin_prefetch(share + i, 0, 2);
  }

  /// Nearly all of the encoder's time is spent here.
  template <std::size_t Rows>
  void add_block(const std::uint8_t* values, std::size_t begin, Tile<Sums, Rows>& sums) const {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kBlock; i += kStep) {
      for_each_cell<Rows>([&](auto r, auto v) {
        std::uint32_t step = 0;
        std::memcpy(&step, values + r * rows_.depth + begin + i, sizeof step);
        sums[r][v] = Isa::accumulate(sums[r][v], Isa::broadcast(step), weights(v, begin + i));
      });
    }
  }

  template <std::size_t Rows>
  void write(std::size_t row, const Tile<Ints, Rows>& totals) const {
    // Copies, which the compiler can see that no store changes.
    const Panel panel = panel_;
    const FloatRows out = out_;
    const float* row_scales = rows_.scales;
    for_each_cell<Rows>([&](auto r, auto v) {
      const std::size_t output = v * L::kCount;
      const auto scales = row_scales[row + r] * L::load(panel.scales + output);
      const auto sums = __builtin_convertvector(totals[r][v], typename Isa::Floats);
      L::store(out.values + (row + r) * out.stride + output,
               sums * scales + L::load(panel.biases + output));
    });
  }

  /// Unrolled, so that a tile can live in registers.
  template <std::size_t Rows, typename Visit>
  static void for_each_cell(Visit visit) {
#pragma GCC unroll 16
    for (std::size_t r = 0; r < Rows; ++r) {
#pragma GCC unroll 4
      for (std::size_t v = 0; v < Isa::kVectors; ++v) visit(r, v);
    }
  }

  QuantizedRows rows_;
  Panel panel_;
  FloatRows out_;
  const char* upcoming_;
  std::array<TileRow<Sums>, kMaxDepth / kBlock> starts_;
};

template <typename Isa>
constexpr Kernel make_kernel(const char* name) {
  return {.name = name,
          .zero = Isa::kZero,
          .quantize = RowMath<Isa>::quantize,
          .project = TileProduct<Isa>::project,
          .attend = attend<Isa>,
          .gelu = RowMath<Isa>::gelu,
          .add_and_normalize = RowMath<Isa>::add_and_normalize};
}

}  // namespace sayso::encoder
