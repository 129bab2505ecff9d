// Small things done to names and labels throughout the migration.
#pragma once

#include <autoconv/encoding.hpp>

#include <string>
#include <string_view>
#include <utility>

#include "encoding/ascii.hpp"
#include "encoding/unicode.hpp"
#include "url/percent.hpp"

namespace autoconv::migrate {

using namespace detail;

inline constexpr std::size_t npos = std::string_view::npos;

bool is_ascii(std::string_view bytes);
bool is_utf8(std::string_view bytes);
std::string lower(std::string_view text);

/// Whether `word` is in a list separated by single spaces, in any case.
bool is_listed(std::string_view word, std::string_view list);

/// What follows the last dot of a path's last name, in lower case.
std::string extension_of(std::string_view path);

/// Removes what comes before the next `separator`, and that too, and returns the former.
std::string_view take_until(std::string_view& text, char separator);

/// Neither UTF-8 nor ASCII.
bool is_legacy(encoding named);

/// A path or URL as UTF-8 on one line, from which `percent_decoded` gets its bytes back. `%` and
/// controls are escaped, and so is all that is not ASCII in a name that is not UTF-8.
std::string spelled(std::string_view path);

}  // namespace autoconv::migrate
