#include "encoder/kernels/vector_kernel.h"
#include "encoder/kernels/x86.h"

namespace sayso::encoder {
namespace {

struct Avx2 {
  using Floats [[gnu::vector_size(32)]] = float;
  using Ints [[gnu::vector_size(32)]] = std::int32_t;
  using Sums [[gnu::vector_size(32)]] = std::uint16_t;
  using Bytes = __m256i;

  static constexpr bool kNarrow = true;
  static constexpr std::uint8_t kZero = 128;
  static constexpr std::size_t kRows = 6;
  static constexpr std::size_t kVectors = 2;

  static Floats min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
  static Floats max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
  static Floats sum_chains(Floats x) {
    x += __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3);
    return x + __builtin_shufflevector(x, x, 1, 0, 3, 2, 5, 4, 7, 6);
  }

  static Bytes load(const std::int8_t* weights) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(weights));
  }
  static Bytes broadcast(std::uint32_t step) { return _mm256_set1_epi32(static_cast<int>(step)); }
  static Sums accumulate(Sums sums, Bytes activations, Bytes weights) {
    return pinned(sums + reinterpret_cast<Sums>(_mm256_maddubs_epi16(activations, weights)));
  }
  static Ints widen(Sums sums) {
    return reinterpret_cast<Ints>(
        _mm256_madd_epi16(reinterpret_cast<__m256i>(sums), _mm256_set1_epi16(1)));
  }
};

}  // namespace

constinit const Kernel SAYSO_KERNELS::kAvx2 = make_kernel<Avx2>("avx2");

}  // namespace sayso::encoder
