// Compiles the kernels for each tier, and picks one.
//
// Only Highway's headers are used: its shared library spends 4 ms calibrating a timer when loaded
// (version 1.0.3), which is several times our whole run on a small file.
#include "simd/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "simd/shuffles.hpp"

#ifndef HWY_DISABLED_TARGETS
#define HWY_IS_DEBUG_BUILD 0    // its assertions need the library
#define HWY_DISABLE_PCLMUL_AES  // virtual machines often hide them
#define HWY_WANT_AVX3_DL
#ifdef __x86_64__
#define HWY_DISABLED_TARGETS (~(HWY_AVX3_DL | HWY_AVX2 | HWY_SSE4 | HWY_EMU128 | HWY_SCALAR))
#else
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (~(HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#endif
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/grams-inl.hpp"
#include "simd/scan-inl.hpp"
#include "simd/watch-inl.hpp"

// Emulated vectors convert more slowly than the scalar code that takes over from a kernel.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
namespace autoconv::detail::HWY_NAMESPACE {
constexpr auto no_progress = [](auto... /*arguments*/) { return progress{}; };
constexpr auto skip_valid_utf8 = [](auto... /*arguments*/) { return std::size_t{0}; };
constexpr auto decode_legacy = no_progress;
constexpr auto decode_wide = no_progress;
constexpr auto encode_legacy = no_progress;
constexpr auto encode_wide = no_progress;
}  // namespace autoconv::detail::HWY_NAMESPACE
#else
#include "simd/decode-inl.hpp"
#include "simd/encode-inl.hpp"
#include "simd/validate-inl.hpp"
#include "simd/wide-inl.hpp"
#endif

namespace autoconv::detail::HWY_NAMESPACE {

constexpr std::string_view tier_name = HWY_TARGET == HWY_AVX3_DL ? "avx512"
                                       : HWY_TARGET == HWY_AVX2  ? "avx2"
                                       : HWY_TARGET == HWY_SSE4  ? "sse4"
                                                                 : "baseline";

constexpr kernels compiled{tier_name,     find_high_or,    find_line_end, find_member,
                           watch,         skip_valid_utf8, decode_legacy, decode_wide,
                           encode_legacy, encode_wide,     sum_grams};

}  // namespace autoconv::detail::HWY_NAMESPACE

#if HWY_ONCE

namespace autoconv::detail {
std::vector<const kernels*> supported_tiers() {
  std::vector<const kernels*> tiers;
#ifdef __x86_64__
  __builtin_cpu_init();
#define AUTOCONV_HAS(feature) static_cast<bool>(__builtin_cpu_supports(feature))
  const bool sse4 = AUTOCONV_HAS("sse4.2");
  const bool avx2 = sse4 && AUTOCONV_HAS("avx2") && AUTOCONV_HAS("bmi2") && AUTOCONV_HAS("fma");
  const bool avx512 = avx2 && AUTOCONV_HAS("avx512vl") && AUTOCONV_HAS("avx512vbmi2") &&
                      AUTOCONV_HAS("avx512bitalg") && AUTOCONV_HAS("gfni");
#undef AUTOCONV_HAS
  if (avx512) tiers.push_back(HWY_CHOOSE_AVX3_DL(compiled));
  if (avx2) tiers.push_back(HWY_CHOOSE_AVX2(compiled));
  if (sse4) tiers.push_back(HWY_CHOOSE_SSE4(compiled));
  std::erase(tiers, nullptr);  // those below what the compiler's flags already assume
#endif
  const kernels* baseline = &HWY_STATIC_DISPATCH(compiled);
  if (tiers.empty() || tiers.back() != baseline) tiers.push_back(baseline);
  return tiers;
}

const kernels& default_tier() {
  const std::vector<const kernels*> tiers = supported_tiers();
  const char* wanted = std::getenv("AUTOCONV_TIER");
  for (const kernels* candidate : tiers) {
    if (wanted != nullptr && candidate->name == wanted) return *candidate;
  }
  return *tiers.front();
}

}  // namespace autoconv::detail

#endif
