#pragma once

#include <cstddef>
#include <cstdint>

#include "encoder/kernels/x86.h"

namespace sayso::encoder {

/// What the two AVX-512 kernels share. `Isa` keeps each one's copy of it apart.
template <typename Isa>
struct Avx512 {
  using Floats [[gnu::vector_size(64)]] = float;
  using Ints [[gnu::vector_size(64)]] = std::int32_t;
  using Bytes = __m512i;

  static constexpr std::uint8_t kZero = 128;
  static constexpr std::size_t kRows = 8;
  static constexpr std::size_t kVectors = 2;

  // The unmasked forms set off a false warning in GCC 12. These compile to the same instructions.
  static Floats min(Floats a, Floats b) { return _mm512_maskz_min_ps(0xFFFF, a, b); }
  static Floats max(Floats a, Floats b) { return _mm512_maskz_max_ps(0xFFFF, a, b); }
  static Floats sum_chains(Floats x) {
    x += __builtin_shufflevector(x, x, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7);
    x += __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3, 12, 13, 14, 15, 8, 9, 10, 11);
    return x + __builtin_shufflevector(x, x, 1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14);
  }

  static Bytes load(const std::int8_t* weights) { return _mm512_loadu_si512(weights); }
  static Bytes broadcast(std::uint32_t step) { return _mm512_set1_epi32(static_cast<int>(step)); }

 private:
  Avx512() = default;
  friend Isa;
};

}  // namespace sayso::encoder
