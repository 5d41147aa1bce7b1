#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "encoder/kernels/layout.h"

namespace sayso::encoder {

/// The arithmetic of the forward pass, for one instruction set. Sizes are multiples of kBlock.
struct Kernel {
  const char* name;
  /// The byte that stands for an activation of 0.
  std::uint8_t zero;

  /// Rounds a row to bytes within the bounds of layout.h, and returns their scale.
  float (*quantize)(const float* row, std::size_t size, std::uint8_t* out);
  /// Writes kPanel outputs for each row.
  void (*project)(const QuantizedRows& rows, const Panel& panel, FloatRows out);
  /// Writes `head.size` outputs for each token.
  void (*attend)(const Head& head, FloatRows out);
  void (*gelu)(float* row, std::size_t size);
  /// Adds `addend` to the row, then normalises it.
  void (*add_and_normalize)(float* row, const float* addend, std::size_t size, const Norm& norm);
};

/// The kernels that this processor runs, fastest first. The last is always the plain one.
[[nodiscard]] std::vector<const Kernel*> supported_kernels();

/// Scalar code that says what the others must compute.
extern const Kernel kPlain;

/// Each is defined only in a build for its architecture.
namespace native {
extern const Kernel kAvx512Vnni, kAvx512Bw, kAvx2, kNeonDot, kNeon;
}

/// The same sources compiled against SIMDe, so that the tests run all of them on any processor.
namespace emulated {
extern const Kernel kAvx512Vnni, kAvx512Bw, kAvx2, kNeonDot, kNeon;
}

}  // namespace sayso::encoder
