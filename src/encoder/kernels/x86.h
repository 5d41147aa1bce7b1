// The x86 intrinsics: the compiler's own, or in the tests SIMDe's portable ones.
#pragma once

#ifdef SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512/dpbusd.h>
#include <simde/x86/avx512/loadu.h>
#include <simde/x86/avx512/madd.h>
#include <simde/x86/avx512/maddubs.h>
#include <simde/x86/avx512/max.h>
#include <simde/x86/avx512/min.h>
#include <simde/x86/avx512/set1.h>
// SIMDe 0.7 gives this name the wrong parameters.
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16  // NOLINT(readability-identifier-naming)
#else
#include <immintrin.h>
#endif

namespace sayso::encoder {

/// Hides where a value came from. Otherwise GCC regroups a chain of additions into a tree, which
/// needs more registers than there are.
template <typename Register>
[[gnu::always_inline]] inline Register pinned(Register value) {
#ifndef SIMDE_ENABLE_NATIVE_ALIASES
  asm("" : "+v"(value));
#endif
  return value;
}

}  // namespace sayso::encoder
