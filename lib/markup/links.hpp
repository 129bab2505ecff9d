// Where HTML and CSS hold URLs. Everything found is a view into the text that was searched.
#pragma once

#include <functional>
#include <string_view>

#include "markup/tags.hpp"

namespace autoconv::detail {

/// What an attribute's value holds.
enum class link_syntax { none, url, source_set, refresh, css, script };

link_syntax link_syntax_of(const tag& element, std::string_view attribute_name);

using link_visitor = std::function<void(std::string_view url)>;

/// In a value whose character references are resolved. A script has no links that can be found.
void for_each_link(std::string_view value, link_syntax syntax, const link_visitor& visit);

/// The targets of `url()`, `@import` and `image-set()`, with their CSS escapes still in them.
void for_each_css_link(std::string_view css, const link_visitor& visit);

}  // namespace autoconv::detail
