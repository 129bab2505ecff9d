#include "markup/declarations.hpp"

#include <algorithm>
#include <array>

#include "encoding/ascii.hpp"
#include "encoding/unicode.hpp"

namespace autoconv::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

// The standard's prescan reads this far, and sees into scripts as the parser does not.
constexpr std::size_t prescan_limit = 1024;

std::string_view without_bom(std::string_view text) {
  return text.substr(text.starts_with(utf8_bom) ? utf8_bom.size() : 0);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
  return line;
}

std::string_view leading_label(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size() && (is_alnum(text[size]) || text[size] == '-' || text[size] == '_')) {
    ++size;
  }
  return text.substr(0, size);
}

std::string_view xml_label(std::string_view text) {
  if (!text.starts_with("<?xml") || text.size() < 6 || !is_space(text[5])) return {};
  const std::size_t end = text.find('>');
  if (end == npos) return {};
  const auto label = tag{text.substr(0, end + 1), text.substr(1, 4), {}}.find("encoding");
  return label ? leading_label(label->value) : std::string_view();
}

std::string_view css_label(std::string_view text) {
  constexpr std::string_view opening = "@charset \"";
  if (!text.starts_with(opening)) return {};
  const std::string_view label = leading_label(text.substr(opening.size()));
  return text.substr(opening.size() + label.size()).starts_with("\";") ? label : std::string_view();
}

// "coding: NAME" or "coding=NAME" in a comment, as Python, Ruby, Emacs and Vim read it.
std::string_view coding_label(std::string_view line) {
  constexpr std::array<std::string_view, 9> comments{"#",  "//",   "/*",    ";",  "%",
                                                     "--", "<!--", ".\\\"", "\" "};
  line = trim(line);
  if (std::none_of(comments.begin(), comments.end(),
                   [&](std::string_view mark) { return line.starts_with(mark); })) {
    return {};
  }
  for (std::size_t at = line.find("coding"); at != npos; at = line.find("coding", at)) {
    at += 6;
    if (at == line.size() || (line[at] != ':' && line[at] != '=')) continue;
    std::string_view label = leading_label(line.substr(skip_spaces(line, at + 1)));
    for (const std::string_view line_ends : {"-unix", "-dos", "-mac"}) {  // Emacs appends these
      if (label.ends_with(line_ends)) label.remove_suffix(line_ends.size());
    }
    return label;
  }
  return {};
}

// The Content-Type line of the first entry, whose msgid is empty.
std::string_view gettext_label(std::string_view text) {
  std::string_view line;
  while (!text.empty() && (line.empty() || line[0] == '#')) line = trim(take_line(text));
  if (line != "msgid \"\"") return {};
  for (line = trim(take_line(text)); line.starts_with("msgstr") || line.starts_with('"');
       line = trim(take_line(text))) {
    const std::size_t field = find_nocase(line, "Content-Type:");
    if (field != npos) return leading_label(charset_parameter(line.substr(field)));
  }
  return {};
}

class collector {
 public:
  void add(declaration_kind kind, std::string_view label) {
    if (label.empty()) return;
    if (const auto declared = encoding::find(label)) found.push_back({kind, label, *declared});
  }

  void add_metas(std::string_view text) {
    const std::size_t before = found.size();
    tag_scanner tags(text);
    while (const auto next = tags.next()) {
      add_meta(*next);
      const std::size_t start = next->raw_text.empty() ? npos : offset_in(text, next->raw_text);
      if (start >= prescan_limit) continue;
      tag_scanner inside(next->raw_text.substr(0, prescan_limit - start));
      while (const auto nested = found.size() == before ? inside.next() : std::nullopt) {
        add_meta(*nested);
      }
    }
  }

  std::vector<declaration> found;

 private:
  void add_meta(const tag& element) {
    if (element.is("meta")) add(declaration_kind::html_meta, meta_label(element));
  }
};

}  // namespace

bool starts_as_markup(std::string_view text) {
  text = without_bom(text);
  text.remove_prefix(skip_spaces(text));
  return text.size() > 1 && text[0] == '<' &&
         (is_alpha(text[1]) || text[1] == '!' || text[1] == '?' || text[1] == '%');
}

std::string_view charset_parameter(std::string_view content_type) {
  for (std::size_t at = 0; (at = find_nocase(content_type, "charset", at)) != npos;) {
    at = skip_spaces(content_type, at + 7);
    if (at == content_type.size() || content_type[at] != '=') continue;
    const std::string_view rest = content_type.substr(skip_spaces(content_type, at + 1));
    if (!rest.starts_with('"') && !rest.starts_with('\'')) {
      return rest.substr(0, rest.find_first_of(" \t\n\f\r;"));
    }
    const std::size_t end = rest.find(rest[0], 1);
    return end == npos ? std::string_view() : trim(rest.substr(1, end - 1));
  }
  return {};
}

std::string_view meta_label(const tag& meta) {
  if (const auto charset = meta.find("charset")) {
    std::string_view label = trim(charset->value);
    if (charset->quote == 0 && label.ends_with('/')) label.remove_suffix(1);
    return label;
  }
  const auto header = meta.find("http-equiv");
  if (!header || !equals_nocase(header->value, "content-type")) return {};
  const auto content = meta.find("content");
  return content ? charset_parameter(content->value) : std::string_view();
}

std::vector<declaration> find_declarations(std::string_view text) {
  const std::string_view body = without_bom(text);
  collector all;
  all.add(declaration_kind::xml, xml_label(body.substr(skip_spaces(body))));
  all.add(declaration_kind::css, css_label(body));
  std::string_view rest = body;
  for (int line = 0; line < 2; ++line) {
    all.add(declaration_kind::coding_comment, coding_label(take_line(rest)));
  }
  all.add(declaration_kind::gettext, gettext_label(body));
  if (starts_as_markup(body)) all.add_metas(text);
  std::sort(all.found.begin(), all.found.end(), [](const declaration& a, const declaration& b) {
    return a.label.data() < b.label.data();
  });
  return std::move(all.found);
}

std::size_t find_declaration_keyword(std::string_view text, std::size_t from) {
  for (std::size_t at = from; at < text.size(); ++at) {
    if ((text[at] | 0x20) != 'c') continue;
    if (starts_with_nocase(text.substr(at), "charset")) return at + 7;
    if (starts_with_nocase(text.substr(at), "coding")) return at + 6;
  }
  return npos;
}

}  // namespace autoconv::detail
