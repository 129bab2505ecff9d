// What the fuzz targets share. Each defines `fuzz`, and checks properties as well as crashes.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>
#include <string_view>

#include "simd/utf8.hpp"

/// `random` is seeded from the input, for choosing options and chunk sizes.
void fuzz(std::string_view input, std::mt19937& random);

inline void require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "broken property: %s\n", property);
  std::abort();
}

inline bool is_utf8(std::string_view text) {
  return autoconv::detail::valid_utf8_prefix(text) == text.size();
}

inline void use_any_tier(std::mt19937& random) {
  static const auto tiers = autoconv::detail::supported_tiers();
  autoconv::detail::use_tier(*tiers[random() % tiers.size()]);
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is one source file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  std::mt19937 random(static_cast<std::uint32_t>(std::hash<std::string_view>()(input)));
  use_any_tier(random);
  fuzz(input, random);
  return 0;
}
