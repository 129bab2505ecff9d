#pragma once

#include <cstddef>
#include <string_view>

#include "encoding/unicode.hpp"
#include "simd/kernels.hpp"

namespace autoconv::detail {

/// The size of the longest prefix that is whole, valid characters. It is also copied to `out`
/// unless that is null; `out` has room for the whole text.
inline std::size_t valid_utf8_prefix(std::string_view text, char* out = nullptr) {
  const std::size_t skipped = tier().skip_valid_utf8(text, out);
  std::size_t at = skipped;
  while (at < text.size()) {
    const sequence next = read_utf8(text.substr(at));
    if (!next.valid()) break;
    at += next.size;
  }
  if (out != nullptr) text.copy(out + skipped, at - skipped, skipped);
  return at;
}

}  // namespace autoconv::detail
