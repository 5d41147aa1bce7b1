#include "encoder/kernels/avx512.h"
#include "encoder/kernels/vector_kernel.h"

namespace sayso::encoder {
namespace {

struct Avx512Bw : Avx512<Avx512Bw> {
  using Sums [[gnu::vector_size(64)]] = std::uint16_t;
  static constexpr bool kNarrow = true;

  static Sums accumulate(Sums sums, Bytes activations, Bytes weights) {
    return pinned(sums + reinterpret_cast<Sums>(_mm512_maddubs_epi16(activations, weights)));
  }
  static Ints widen(Sums sums) {
    return reinterpret_cast<Ints>(
        _mm512_madd_epi16(reinterpret_cast<__m512i>(sums), _mm512_set1_epi16(1)));
  }
};

}  // namespace

constinit const Kernel SAYSO_KERNELS::kAvx512Bw = make_kernel<Avx512Bw>("avx512bw");

}  // namespace sayso::encoder
