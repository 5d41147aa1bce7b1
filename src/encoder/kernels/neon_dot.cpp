#include "encoder/kernels/arm.h"
#include "encoder/kernels/vector_kernel.h"

namespace sayso::encoder {
namespace {

struct NeonDot : Arm<NeonDot> {
  using Sums = Ints;

  static constexpr bool kNarrow = false;
  static constexpr std::size_t kRows = 5;
  static constexpr std::size_t kVectors = 4;

  static Sums accumulate(Sums sums, Bytes activations, Bytes weights) {
    return vdotq_s32(sums, activations, weights);
  }
  static Ints widen(Sums sums) { return sums; }
};

}  // namespace

constinit const Kernel SAYSO_KERNELS::kNeonDot = make_kernel<NeonDot>("neon-dot");

}  // namespace sayso::encoder
