// What the first bytes settle: a byte order mark, and whether the text is UTF-16 or UTF-32.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "detect/jury.hpp"

namespace autoconv::detail {

inline constexpr std::size_t first_wide = index_named("UTF-16LE");
inline constexpr encoding_set wide_encodings = encoding_set{15} << first_wide;

struct opening {
  /// Null if the text is made of bytes.
  const encoding_row* wide = nullptr;
  /// What the byte order mark stands for, and its size.
  const encoding_row* marked = nullptr;
  std::size_t mark_size = 0;
  /// That this choice is right, and the best other choice if it is in doubt.
  double probability = 1;
  const encoding_row* rival = nullptr;
};

/// No more is read than this. Ordinary text is told from wide text within a few bytes.
inline constexpr std::size_t opening_limit = 128;

/// Nothing if more input is needed to tell. More input never changes an answer.
std::optional<opening> read_opening(std::string_view head, bool last, jury& byte_jury);

/// The characters of wide text, as far as they can be scored at once.
std::u32string read_wide(std::string_view bytes, const encoding_row& row, bool last);

}  // namespace autoconv::detail
