// Which rules apply to a document, judged by its name or media type and by how it starts.
#pragma once

#include <string_view>

#include "migrate/document/context.hpp"

namespace autoconv::migrate {

enum class syntax { plain, html, xml, css, program, apache };
/// The language of the code in a document.
enum class language { none, php, asp, aspx, jsp, sql, other };

struct document_kind {
  migrate::syntax syntax = syntax::plain;
  migrate::language language = language::none;
  /// XML whose elements are those of the web, with links: XHTML and SVG.
  bool has_links = false;
};

document_kind kind_of(const document_context& context, std::string_view text);

bool is_named_as_text(const document_context& context);
bool is_named_as_binary(const document_context& context);
bool is_text_type(std::string_view media_type);
bool is_named_as_page(std::string_view name);
bool is_named_as_server_program(std::string_view name);

}  // namespace autoconv::migrate
