#include "encoder/kernels/kernel.h"

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace sayso::encoder {

std::vector<const Kernel*> supported_kernels() {
  std::vector<const Kernel*> kernels;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512bw")) {
    if (__builtin_cpu_supports("avx512vnni")) kernels.push_back(&native::kAvx512Vnni);
    kernels.push_back(&native::kAvx512Bw);
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    kernels.push_back(&native::kAvx2);
  }
#elif defined(__aarch64__)
#if defined(__linux__)
  if ((::getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0) kernels.push_back(&native::kNeonDot);
#elif defined(__APPLE__)
  kernels.push_back(&native::kNeonDot);
#endif
  kernels.push_back(&native::kNeon);
#endif
  kernels.push_back(&kPlain);
  return kernels;
}

}  // namespace sayso::encoder
