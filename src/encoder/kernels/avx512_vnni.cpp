#include "encoder/kernels/avx512.h"
#include "encoder/kernels/vector_kernel.h"

namespace sayso::encoder {
namespace {

struct Avx512Vnni : Avx512<Avx512Vnni> {
  static constexpr bool kNarrow = false;

  static Sums accumulate(Sums sums, Bytes activations, Bytes weights) {
    return pinned<Sums>(_mm512_dpbusd_epi32(sums, activations, weights));
  }
  static Sums negate(Sums sums) { return _mm512_sub_epi32(Sums{}, sums); }
  static Ints widen(Sums sums) { return reinterpret_cast<Ints>(sums); }
};

}  // namespace

constinit const Kernel SAYSO_KERNELS::kAvx512Vnni = make_kernel<Avx512Vnni>("avx512vnni");

}  // namespace sayso::encoder
