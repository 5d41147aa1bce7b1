// The float half of a kernel, written once in the compiler's vector types.
#pragma once

#include <cfloat>
#include <cstring>

#include "encoder/kernels/layout.h"

namespace sayso::encoder {

/// Operations on one register of floats. `Isa` gives the types `Floats` and `Ints`.
template <typename Isa>
struct Lanes {
  using Floats = Isa::Floats;
  using Ints = Isa::Ints;
  static constexpr std::size_t kCount = sizeof(Floats) / sizeof(float);

  /// Adding this to a small float leaves the nearest integer in the low bits of the sum.
  static constexpr float kRounder = 0x1.8p23F;

  static Floats load(const float* from) {
    Floats lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
  }
  static void store(float* to, Floats lanes) { std::memcpy(to, &lanes, sizeof lanes); }
  static Floats all(float value) { return value - Floats{}; }

  static float sum(Floats lanes) {
    float total = 0;
    for (std::size_t i = 0; i < kCount; ++i) total += lanes[i];
    return total;
  }
  static float highest(Floats lanes) {
    float most = lanes[0];
    for (std::size_t i = 1; i < kCount; ++i) most = lanes[i] > most ? lanes[i] : most;
    return most;
  }

  /// Coefficients come highest power first.
  template <typename... Rest>
  static Floats polynomial(Floats x, float first, Rest... rest) {
    Floats value = all(first);
    ((value = value * x + rest), ...);
    return value;
  }

  /// 2 to the power of x <= 0, to a relative error of 3e-6. Never so small as to be slow to use.
  static Floats exp2(Floats x) {
    x = Isa::max(x, all(-60));
    const Floats rounded = x + kRounder;
    const Floats fraction = x - (rounded - kRounder);
    const Floats power =
        // NOLINTNEXTLINE(modernize-use-std-numbers): fitted, and only near ln 2.
        polynomial(fraction, 0.00956053F, 0.05591721F, 0.24024982F, 0.69312195F, 0.99999919F);
    return power * reinterpret_cast<Floats>(((reinterpret_cast<Ints>(rounded) + 127) & 255) << 23);
  }
};

/// The steps that work on one token's row. See Kernel for their contracts.
template <typename Isa>
struct RowMath {
  using L = Lanes<Isa>;
  using Floats = Isa::Floats;

  static float scale_of(const float* row, std::size_t size) {
    Floats peak{};
    Floats energy{};
    for (const float* block = row; block < row + size; block += kBlock) {
      Floats block_peak{};
      Floats squares{};
      for (std::size_t i = 0; i < kBlock; i += L::kCount) {
        const Floats square = L::load(block + i) * L::load(block + i);
        block_peak = Isa::max(block_peak, square);
        squares += square;
      }
      peak = Isa::max(peak, block_peak);
      energy = Isa::max(energy, Isa::sum_chains(squares));
    }
    const Floats bound = Isa::max(peak * (1 / (kLargestValue * kLargestValue)),
                                  energy * (1 / (kActivationNorm * kActivationNorm)));
    return __builtin_sqrtf(L::highest(bound) + FLT_MIN);
  }

  static float quantize(const float* __restrict row, std::size_t size,
                        std::uint8_t* __restrict out) {
    const float scale = scale_of(row, size);
    const float inverse = 1 / scale;
    for (std::size_t i = 0; i < size; ++i) {
      const float rounded = row[i] * inverse + (L::kRounder + Isa::kZero);
      out[i] = static_cast<std::uint8_t>(__builtin_bit_cast(std::uint32_t, rounded));
    }
    return scale;
  }

  /// The normal distribution function is a minimax polynomial on [-4, 4]; the error is under 3e-4.
  static void gelu(float* row, std::size_t size) {
    for (std::size_t i = 0; i < size; i += L::kCount) {
      const Floats x = Isa::max(L::load(row + i), L::all(-4));
      const Floats t = Isa::min(x, L::all(4));
      const Floats slope =
          L::polynomial(t * t, 2.368062025e-8F, -1.652626373e-6F, 4.923722207e-5F, -8.291998539e-4F,
                        8.865528451e-3F, -6.484662105e-2F, 3.981721404e-1F);
      L::store(row + i, x * (t * slope + 0.5F));
    }
  }

  static void add_and_normalize(float* row, const float* addend, std::size_t size,
                                const Norm& norm) {
    const auto count = static_cast<float>(size);
    Floats sums{};
    for (std::size_t i = 0; i < size; i += L::kCount) {
      const Floats x = L::load(row + i) + L::load(addend + i);
      L::store(row + i, x);
      sums += x;
    }
    const float mean = L::sum(sums) / count;
    Floats squares{};
    for (std::size_t i = 0; i < size; i += L::kCount) {
      const Floats x = L::load(row + i) - mean;
      squares += x * x;
    }
    const float inverse = 1 / __builtin_sqrtf(L::sum(squares) / count + norm.epsilon);
    for (std::size_t i = 0; i < size; i += L::kCount) {
      const Floats x = (L::load(row + i) - mean) * inverse;
      L::store(row + i, x * L::load(norm.gains + i) + L::load(norm.biases + i));
    }
  }
};

}  // namespace sayso::encoder
