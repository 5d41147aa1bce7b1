#include "encoder/kernels/avx512.h"
#include "encoder/kernels/vector_kernel.h"

namespace sayso::encoder {
namespace {

struct Avx512Bw : Avx512<Avx512Bw> {
  static constexpr bool kNarrow = true;

  static Sums accumulate(Sums sums, Bytes activations, Bytes weights) {
    return pinned<Sums>(_mm512_add_epi16(sums, _mm512_maddubs_epi16(activations, weights)));
  }
  static Sums negate(Sums sums) { return _mm512_sub_epi16(Sums{}, sums); }
  static Ints widen(Sums sums) {
    return reinterpret_cast<Ints>(_mm512_madd_epi16(sums, _mm512_set1_epi16(1)));
  }
};

}  // namespace

constinit const Kernel SAYSO_KERNELS::kAvx512Bw = make_kernel<Avx512Bw>("avx512bw");

}  // namespace sayso::encoder
