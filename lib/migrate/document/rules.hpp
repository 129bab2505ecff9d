// The rules that make a decoded document work as it did. Each has a source file of its own.
#pragma once

#include <string_view>

#include "markup/tags.hpp"
#include "migrate/document/draft.hpp"

namespace autoconv::migrate {

// labels.cpp: declarations outside HTML tags.

/// Replaces the label at the start of `value` with `utf8`, unless it already names UTF-8.
void relabel(draft& page, std::string_view value, std::string_view utf8 = "utf-8");
/// XML, CSS, coding comments, gettext, Apache's directives and those of ASP and JSP.
void rewrite_labels(draft& page);

// html.cpp: metas, scripts, forms, and the links of every tag.

void rewrite_markup(draft& page);

// urls.cpp: paths follow their files' new names, and queries keep their bytes.

void rewrite_links(draft& page, const detail::tag& element);
void rewrite_css_links(draft& page, std::string_view css);
/// `directive` is a server-side include, read as a tag.
void rewrite_include(draft& page, const detail::tag& directive);
/// What the value of a link attribute leads to.
link_targets::target target_of(const draft& page, std::string_view value);

// hazards.cpp: what only a person can change.

void flag_code(draft& page, std::string_view code);
/// Serialized lengths and backslashes in trail bytes.
void flag_byte_hazards(draft& page);

}  // namespace autoconv::migrate
