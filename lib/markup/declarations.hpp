// What a document says its own encoding is.
#pragma once

#include <autoconv/encoding.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "markup/tags.hpp"

namespace autoconv::detail {

/// A stream is searched for declarations only this far.
inline constexpr std::size_t declaration_limit = std::size_t{1} << 16;

enum class declaration_kind { html_meta, xml, css, coding_comment, gettext };

struct declaration {
  declaration_kind kind;
  std::string_view label;  ///< A view into the document.
  encoding declared;
};

/// Whether the first thing after any BOM and white space is a tag, a comment or a declaration.
bool starts_as_markup(std::string_view text);

/// The label after `charset=` in a Content-Type value, or an empty view.
std::string_view charset_parameter(std::string_view content_type);

/// The label that a meta tag declares, or an empty view.
std::string_view meta_label(const tag& meta);

/// The declarations that name a known encoding, in order. Text that merely mentions one has none.
std::vector<declaration> find_declarations(std::string_view text);

/// The position just after the next "charset" or "coding", one of which comes before every label;
/// or npos. It is far cheaper than `find_declarations`.
std::size_t find_declaration_keyword(std::string_view text, std::size_t from = 0);

}  // namespace autoconv::detail
