#include "encoder/kernels/arm.h"
#include "encoder/kernels/vector_kernel.h"

namespace sayso::encoder {
namespace {

struct Neon : Arm<Neon> {
  /// Each lane adds up half of a chain.
  struct Sums {
    int16x8_t low;
    int16x8_t high;
  };

  static constexpr bool kNarrow = true;
  static constexpr std::size_t kRows = 5;
  static constexpr std::size_t kVectors = 2;

  static Sums accumulate(Sums sums, Bytes activations, Bytes weights) {
    return {vmlal_s8(sums.low, vget_low_s8(activations), vget_low_s8(weights)),
            vmlal_high_s8(sums.high, activations, weights)};
  }
  static Ints widen(Sums sums) { return vpaddq_s32(vpaddlq_s16(sums.low), vpaddlq_s16(sums.high)); }
};

}  // namespace

constinit const Kernel SAYSO_KERNELS::kNeon = make_kernel<Neon>("neon");

}  // namespace sayso::encoder
