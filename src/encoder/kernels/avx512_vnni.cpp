#include "encoder/kernels/avx512.h"
#include "encoder/kernels/vector_kernel.h"

namespace sayso::encoder {
namespace {

struct Avx512Vnni : Avx512<Avx512Vnni> {
  using Sums = Ints;
  static constexpr bool kNarrow = false;

  static Sums accumulate(Sums sums, Bytes activations, Bytes weights) {
    return reinterpret_cast<Sums>(
        _mm512_dpbusd_epi32(reinterpret_cast<__m512i>(sums), activations, weights));
  }
  static Ints widen(Sums sums) { return sums; }
};

}  // namespace

constinit const Kernel SAYSO_KERNELS::kAvx512Vnni = make_kernel<Avx512Vnni>("avx512vnni");

}  // namespace sayso::encoder
