// Where URLs and their parts stand in a line. Every delimiter is below 0x40, so none can be the
// second byte of a character.
#pragma once

#include <cstddef>
#include <string_view>

#include "url/percent.hpp"

namespace autoconv::detail {

inline constexpr byte_set url_ends = byte_set().with_range(0, ' ').with("\"<>");
inline constexpr byte_set component_ends = url_ends.without("\"").with("#&,/;=?");

inline constexpr byte_set plain_bytes = ascii_bytes.without("%\\");

/// The URL, or other field, around `at`. A quote after a backslash does not end it.
std::string_view field_around(std::string_view text, std::size_t at);

/// Empty if the URL has none.
std::string_view host_of(std::string_view url);

/// Where a part starts in the text that it is a view of.
inline std::size_t position_in(std::string_view whole, std::string_view part) {
  return static_cast<std::size_t>(part.data() - whole.data());
}

/// Calls `visit(name, value)` for each parameter of the query and of the fragment.
template <typename Visit>
void for_each_parameter(std::string_view url, Visit visit) {
  std::size_t start = 0;
  std::size_t equals = 0;
  bool in_path = true;
  for (std::size_t at = 0; at <= url.size(); ++at) {
    const char c = at < url.size() ? url[at] : '&';
    if (c == '=' && equals <= start) equals = at;
    if (c != '&' && c != '#' && (c != '?' || !in_path)) continue;
    if (c == '?') {
      in_path = false;
    } else if (equals > start) {
      std::string_view name = url.substr(start, equals - start);
      if (name.starts_with("amp;")) name.remove_prefix(4);  // the URL was copied from HTML
      visit(name, url.substr(equals + 1, at - equals - 1));
    }
    start = at + 1;
  }
}

/// Whether a component is itself a URL, escaped.
bool holds_url(std::string_view component);

/// Calls `visit` for each component, and for each component of a URL inside one.
template <typename Visit>
void for_each_component(std::string_view url, Visit visit) {
  for (std::size_t at = 0; at < url.size(); ++at) {
    const std::size_t start = at;
    bool plain = true;
    for (; at < url.size() && !component_ends.has(url[at]); ++at) {
      plain &= plain_bytes.has(url[at]);
    }
    if (plain) continue;
    const std::string_view whole = url.substr(start, at - start);
    std::size_t from = 0;
    for (std::size_t next = holds_url(whole) ? 0 : whole.size(); next < whole.size(); ++next) {
      const int byte = escape_at(whole, next);
      if (byte <= ' ' || !component_ends.has(static_cast<char>(byte))) continue;
      visit(whole.substr(from, next - from));
      from = next + 3;
    }
    visit(whole.substr(from));
  }
}

}  // namespace autoconv::detail
