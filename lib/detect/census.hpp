// How far to read a line before judging it, and how much of it is well-formed UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace autoconv::detail {

/// A stretch of a line that starts at a byte above ASCII. Its size depends on the bytes alone.
struct window {
  std::size_t size;
  bool cut;  ///< It ends inside a token.
};

/// Nothing if more input is needed to tell.
std::optional<window> find_window(std::string_view rest, bool last);

struct census {
  window extent;
  int valid;    ///< Multi-byte sequences.
  int invalid;  ///< Malformed ones, but not the pieces that they cut off a character.
  /// So much is well-formed that chance is ruled out, and nothing need be scored.
  bool clearly_utf8;
};

/// Counts the UTF-8 sequences of the window that `rest` starts with, stopping early once they are
/// clearly UTF-8. Nothing if more input is needed to tell.
std::optional<census> take_census(std::string_view rest, bool last);

/// Whether a malformed sequence starts within the bytes that the watch looks at. Nothing if more
/// input is needed to tell.
std::optional<bool> starts_malformed(std::string_view rest, bool last);

}  // namespace autoconv::detail
