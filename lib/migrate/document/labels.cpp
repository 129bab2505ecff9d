#include "markup/declarations.hpp"
#include "migrate/base/text.hpp"
#include "migrate/document/rules.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::string_view utf8_code_page = "65001";

std::string_view leading_word(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size() && (is_alnum(text[size]) || text[size] == '-' || text[size] == '_')) {
    ++size;
  }
  return text.substr(0, size);
}

/// Calls `visit` with the word after each `name`, an optional `mark` and any spaces and quotes.
template <typename Visit>
void for_each_setting(std::string_view text, std::string_view name, char mark, Visit visit) {
  for (std::size_t at = 0; (at = find_nocase(text, name, at)) != npos;) {
    at = skip_spaces(text, at + name.size());
    if (mark != 0 && (at == text.size() || text[at++] != mark)) continue;
    at = skip_spaces(text, at);
    if (at < text.size() && (text[at] == '"' || text[at] == '\'')) ++at;
    const std::string_view word = leading_word(text.substr(at));
    if (!word.empty()) visit(word);
  }
}

/// Returns whether there is such a setting.
bool relabel_settings(draft& page, std::string_view text, std::string_view name, char mark = '=') {
  bool found = false;
  for_each_setting(text, name, mark, [&](std::string_view label) {
    if (!encoding::find(label)) return;  // a variable
    found = true;
    relabel(page, label, "UTF-8");
  });
  return found;
}

bool set_code_pages(draft& page, std::string_view text, std::string_view name) {
  bool found = false;
  for_each_setting(text, name, '=', [&](std::string_view number) {
    found = true;
    if (is_digit(number[0])) page.replace(number, utf8_code_page);
  });
  return found;
}

bool is_directive(std::string_view code) {
  return code.substr(skip_spaces(code, 2)).starts_with('@');
}

std::string_view start_of(const draft& page) {
  return page.text().substr(0, page.text().starts_with(utf8_bom) ? utf8_bom.size() : 0);
}

void rewrite_asp(draft& page) {
  const document_state& document = page.document;
  std::optional<std::string_view> directive;
  bool has_code_page = false;
  for (const std::string_view code : page.code()) {
    if (is_directive(code)) {
      if (!directive) directive = code;
      has_code_page |= set_code_pages(page, code, "codepage");
      relabel_settings(page, code, "responseEncoding");
      relabel_settings(page, code, "charset");
    } else {
      set_code_pages(page, code, "response.codepage");
      set_code_pages(page, code, "session.codepage");
      relabel_settings(page, code, "response.charset");
    }
  }
  if (has_code_page || !document.old_encoding || !document.first_piece) return;
  const bool is_whole =
      find_nocase(page.markup(), "<html") != npos && find_nocase(page.markup(), "</html") != npos;
  if (document.kind.language == language::aspx) {
    if (!is_legacy(document.found.encoding)) return;
    page.flag(start_of(page), "code-page", "web.config must set fileEncoding=\"utf-8\"");
  } else if (directive && directive->ends_with("%>")) {
    page.insert_after(directive->substr(0, directive->size() - 2), " CODEPAGE=\"65001\"");
  } else if (is_whole && extension_of(document.context.name) == "asp") {
    page.insert_after(start_of(page), "<%@ CODEPAGE=\"65001\" %>");
  } else if (is_legacy(document.found.encoding)) {
    // An include may not have a directive, and nothing tells it from a page without markup.
    page.flag(start_of(page), "code-page",
              "unless this file is only included by others, add <%@ CODEPAGE=\"65001\" %>");
  }
}

void rewrite_jsp(draft& page) {
  bool declared = false;
  const auto rewrite_directive = [&](std::string_view directive) {
    declared |= relabel_settings(page, directive, "pageEncoding");
    declared |= relabel_settings(page, directive, "charset");
  };
  for (const std::string_view code : page.code()) {
    if (is_directive(code)) rewrite_directive(code);
  }
  tag_scanner tags(page.markup());
  while (const auto next = tags.next()) {
    if (next->is("jsp:directive.page")) rewrite_directive(next->source);
  }
  const document_state& document = page.document;
  if (declared || !is_legacy(document.found.encoding) || !document.first_piece ||
      document.kind.syntax != syntax::html) {
    return;
  }
  page.insert_after(start_of(page), extension_of(document.context.name) == "tag"
                                        ? "<%@ tag pageEncoding=\"UTF-8\" %>"
                                        : "<%@ page pageEncoding=\"UTF-8\" %>");
}

void rewrite_apache(draft& page) {
  for (std::string_view rest = page.text(); !rest.empty();) {
    const std::string_view line = trim(take_until(rest, '\n'));
    if (line.starts_with('#')) continue;
    for (const std::string_view name : {"AddDefaultCharset ", "AddDefaultCharset\t", "AddCharset ",
                                        "AddCharset\t", "default_charset"}) {
      for_each_setting(line, name, 0, [&](std::string_view label) {
        if (!equals_nocase(label, "off")) relabel(page, label, "UTF-8");
      });
    }
    relabel_settings(page, line, "charset");
    flag_code(page, line);
  }
}

void rewrite_server_xml(draft& page) {
  const std::string_view name = page.document.context.name;
  const std::string_view file = name.substr(name.rfind('/') + 1);
  if (page.document.context.site == nullptr || !is_listed(file, "web.xml web.config")) return;
  relabel_settings(page, page.text(), "<page-encoding", '>');
  for (const std::string_view setting : {"fileEncoding", "requestEncoding", "responseEncoding"}) {
    relabel_settings(page, page.text(), setting);
  }
  set_code_pages(page, page.text(), "codePage");
  flag_code(page, page.text());
}

// Vim reads the first and the last five lines.
void rewrite_modelines(draft& page) {
  constexpr int lines = 5;
  constexpr std::size_t longest = 1024;
  const std::string_view text = page.text();
  std::string_view head = text.substr(0, longest);
  std::string_view tail = text.substr(text.size() - std::min(text.size(), longest));
  const auto rewrite_line = [&](std::string_view line) {
    if (line.find("vim:") == npos && line.find(" vi:") == npos) return;
    relabel_settings(page, line, "fileencoding");
    relabel_settings(page, line, "fenc");
  };
  if (tail.ends_with('\n')) tail.remove_suffix(1);
  for (int count = 0; count < lines; ++count) {
    rewrite_line(take_until(head, '\n'));
    const std::size_t start = tail.rfind('\n') + 1;
    rewrite_line(tail.substr(start));
    tail = tail.substr(0, start - (start > 0 ? 1 : 0));
  }
}

}  // namespace

void relabel(draft& page, std::string_view value, std::string_view utf8) {
  const std::string_view label = leading_word(value);
  if (!label.empty() && !is_listed(label, "utf-8 utf8")) page.replace(label, utf8);
}

void rewrite_labels(draft& page) {
  const document_kind& kind = page.document.kind;
  if (kind.language == language::asp || kind.language == language::aspx) rewrite_asp(page);
  if (kind.language == language::jsp) rewrite_jsp(page);
  if (kind.syntax == syntax::apache) rewrite_apache(page);
  if (kind.syntax == syntax::xml) rewrite_server_xml(page);
  if (page.document.context.site != nullptr) rewrite_modelines(page);
  if (!page.document.first_piece) return;
  // The metas of HTML are left to the scan of its tags.
  const std::size_t searched = kind.syntax == syntax::html ? 256 : declaration_limit;
  for (const declaration& one : find_declarations(page.text().substr(0, searched))) {
    if (one.kind == declaration_kind::html_meta && kind.syntax == syntax::html) continue;
    const bool upper = one.kind == declaration_kind::xml || one.kind == declaration_kind::gettext;
    if (one.declared != encoding()) page.replace(one.label, upper ? "UTF-8" : "utf-8");
  }
}

}  // namespace autoconv::migrate
