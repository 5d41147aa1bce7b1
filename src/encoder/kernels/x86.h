// The x86 intrinsics: the compiler's own, or in the tests SIMDe's portable ones.
#pragma once

#ifdef SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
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
