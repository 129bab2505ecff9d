#include "markup/links.hpp"

#include <algorithm>
#include <array>

#include "encoding/ascii.hpp"

namespace autoconv::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

constexpr auto url_attributes = std::to_array<std::string_view>(
    {"href", "src", "action", "background", "data", "poster", "cite", "longdesc", "formaction",
     "lowsrc", "dynsrc", "codebase", "manifest", "xlink:href", "data-src", "data-original"});
constexpr auto url_parameters =
    std::to_array<std::string_view>({"movie", "src", "url", "filename", "local"});

template <typename Names>
bool is_one_of(std::string_view name, const Names& names) {
  return std::any_of(names.begin(), names.end(),
                     [&](std::string_view one) { return equals_nocase(name, one); });
}

void for_each_candidate(std::string_view list, const link_visitor& visit) {
  for (std::size_t at = 0; (at = list.find_first_not_of(" \t\n\f\r,", at)) != npos;) {
    std::string_view url = list.substr(at, list.find_first_of(ascii_spaces, at) - at);
    while (url.ends_with(',')) url.remove_suffix(1);
    visit(url);
    at = list.find(',', at + url.size());
  }
}

// "5; url='page.htm'"
std::string_view refresh_target(std::string_view content) {
  std::string_view rest =
      content.substr(std::min(content.find_first_not_of("0123456789.;, \t\r\n"), content.size()));
  if (starts_with_nocase(rest, "url") && rest.substr(skip_spaces(rest, 3)).starts_with('=')) {
    rest = rest.substr(skip_spaces(rest, skip_spaces(rest, 3) + 1));
  }
  if (!rest.starts_with('"') && !rest.starts_with('\'')) return rest;
  return rest.substr(1, rest.find(rest[0], 1) - 1);
}

/// From `start` up to the first `closer` that is not escaped, or the end of the line.
std::string_view css_run(std::string_view css, std::size_t start, char closer) {
  std::size_t end = start;
  while (end < css.size() && css[end] != closer && css[end] != '\n') {
    end += css[end] == '\\' ? 2 : 1;
  }
  return css.substr(start, end - start);
}

bool follows_word(std::string_view css, std::size_t at, std::string_view word) {
  return at >= word.size() && starts_with_nocase(css.substr(at - word.size()), word);
}

}  // namespace

link_syntax link_syntax_of(const tag& element, std::string_view attribute_name) {
  const auto is = [&](std::string_view name) { return equals_nocase(attribute_name, name); };
  if (is_one_of(attribute_name, url_attributes)) return link_syntax::url;
  if (is("style")) return link_syntax::css;
  if (is("srcset") || is("imagesrcset")) return link_syntax::source_set;
  if (starts_with_nocase(attribute_name, "on")) return link_syntax::script;
  if (is("content") && element.is("meta")) {
    const auto header = element.find("http-equiv");
    if (header && equals_nocase(header->value, "refresh")) return link_syntax::refresh;
  }
  if (is("value") && element.is("param")) {
    const auto name = element.find("name");
    if (name && is_one_of(name->value, url_parameters)) return link_syntax::url;
  }
  return link_syntax::none;
}

void for_each_link(std::string_view value, link_syntax syntax, const link_visitor& visit) {
  if (syntax == link_syntax::url) visit(value);
  if (syntax == link_syntax::source_set) for_each_candidate(value, visit);
  if (syntax == link_syntax::refresh) visit(refresh_target(value));
  if (syntax == link_syntax::css) for_each_css_link(value, visit);
}

void for_each_css_link(std::string_view css, const link_visitor& visit) {
  bool string_is_link = false;
  bool in_image_set = false;
  for (std::size_t at = 0; at < css.size(); ++at) {
    const char c = css[at];
    if (c == '/' && css.substr(at).starts_with("/*")) {
      at = std::min(css.find("*/", at + 2), css.size()) + 1;
    } else if (c == '"' || c == '\'') {
      const std::string_view quoted = css_run(css, at + 1, c);
      if (string_is_link || in_image_set) visit(quoted);
      string_is_link = false;
      at += quoted.size() + 1;
    } else if (c == '(' && follows_word(css, at, "url")) {
      const std::size_t start = skip_spaces(css, at + 1);
      string_is_link = css.substr(start).starts_with('"') || css.substr(start).starts_with('\'');
      if (string_is_link) continue;
      const std::string_view bare = css_run(css, start, ')');
      visit(bare);
      at = start + bare.size();
    } else if (c == '(') {
      in_image_set |= follows_word(css, at, "image-set");
    } else if (c == '@') {
      string_is_link = starts_with_nocase(css.substr(at), "@import");
    } else if (c == ';' || c == '}') {
      string_is_link = in_image_set = false;
    }
  }
}

}  // namespace autoconv::detail
