#pragma once

#include <cstddef>
#include <cstdint>

#ifdef SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/arm/neon/dot.h>
#include <simde/arm/neon/dup_n.h>
#include <simde/arm/neon/get_low.h>
#include <simde/arm/neon/ld1.h>
#include <simde/arm/neon/max.h>
#include <simde/arm/neon/min.h>
#include <simde/arm/neon/mlal.h>
#include <simde/arm/neon/mlal_high.h>
#include <simde/arm/neon/padd.h>
#include <simde/arm/neon/paddl.h>
#include <simde/arm/neon/reinterpret.h>
#include <simde/arm/neon/rev64.h>
#else
#include <arm_neon.h>
#endif

namespace sayso::encoder {

/// What the two NEON kernels share. `Isa` keeps each one's copy of it apart.
template <typename Isa>
struct Arm {
  using Floats = float32x4_t;
  using Ints = int32x4_t;
  using Bytes = int8x16_t;

  static constexpr std::uint8_t kZero = 0;

  static Floats min(Floats a, Floats b) { return vminq_f32(a, b); }
  static Floats max(Floats a, Floats b) { return vmaxq_f32(a, b); }
  static Floats sum_chains(Floats x) { return x + vrev64q_f32(x); }

  static Bytes load(const std::int8_t* weights) { return vld1q_s8(weights); }
  static Bytes broadcast(std::uint32_t step) { return vreinterpretq_s8_u32(vdupq_n_u32(step)); }

 private:
  Arm() = default;
  friend Isa;
};

}  // namespace sayso::encoder
