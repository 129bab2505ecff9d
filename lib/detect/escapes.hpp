#pragma once

#include <optional>
#include <string_view>

#include "encoding/table.hpp"

namespace autoconv::detail {

/// The 7-bit encoding that the ESC or tilde at the start of `rest` opens, or null if it is just
/// ASCII, as in colour codes and format strings. Nothing if more input is needed to tell.
/// `before` is the byte before it, or 0 at the start.
std::optional<const encoding_row*> opened_by_escape(char before, std::string_view rest, bool last);

}  // namespace autoconv::detail
