// Where ICU's tables differ from what browsers decode (the WHATWG Encoding Standard) or, outside
// that standard, from glibc. A code is a byte sequence read as a big-endian number.
#pragma once

#include <cstdint>
#include <span>

#include "encoding/table.hpp"

namespace autoconv::detail {

inline constexpr char32_t rejected = sequence::malformed;

struct correction {
  std::uint32_t code;
  char32_t character;
  char32_t mark = 0;  ///< A combining mark that follows it.
};

/// A character that is written with the code of another.
struct twin {
  char32_t character;
  char32_t written_as;
};

struct code_range {
  std::uint32_t first;
  std::uint32_t last;
};

/// The codes beyond ASCII that a narrow standard has, of those in its superset.
struct repertoire {
  std::span<const code_range> ranges;
  std::uint8_t lowest_trail = 0;

  [[nodiscard]] bool has(std::uint32_t code) const {
    // From the end, where the ideographs are.
    for (std::size_t left = ranges.size(); left > 0; --left) {
      const code_range range = ranges[left - 1];
      if (code >= range.first) return code <= range.last && (code & 0xFF) >= lowest_trail;
    }
    return false;
  }
};

std::span<const correction> corrections_for(const encoding_row& row);
std::span<const twin> twins_for(const encoding_row& row);
/// Elsewhere ICU invents private-use characters for unassigned codes, which hides damage.
bool keeps_private_use(const encoding_row& row);
repertoire repertoire_of(const encoding_row& row);

}  // namespace autoconv::detail
