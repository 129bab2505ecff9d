#include <autoconv/converter.hpp>

#include "markup/links.hpp"
#include "markup/unescape.hpp"
#include "migrate/base/text.hpp"
#include "migrate/document/rules.hpp"
#include "simd/kernels.hpp"

namespace autoconv::migrate {
namespace {

struct link_place {
  /// Browsers send the queries of a style attribute as UTF-8, whatever the page is in.
  bool pins = true;
  bool in_css = false;
};

/// Where in the document a part of a link was written.
using locator = std::function<std::string_view(std::string_view)>;

bool is_plain(std::string_view text) {
  return tier().find_high_or(text, '%', '&') == text.size() && text.find('\\') == npos;
}

/// Browsers use UTF-8 for the queries of every other scheme.
bool is_web_url(std::string_view url) {
  const std::size_t end = url.find_first_of(":/?#\\");
  return end == npos || url[end] != ':' || !is_alpha(url[0]) ||
         is_listed(url.substr(0, end), "http https ftp file");
}

std::optional<std::string> encode(std::string_view text, encoding to) {
  std::string bytes;
  if (!converter({}, to).append(text, bytes, true)) return std::nullopt;
  return bytes;
}

/// The URL Standard's "percent-encode after encoding". Trail bytes that are ASCII stay bare.
std::string as_browser_sent(std::string_view text, encoding page) {
  static constexpr byte_set kept = byte_set().with_range('!', '~').without("\"#<>'");
  if (!page.is_ascii_compatible()) {
    if (const auto shifted = encode(text, page)) return percent_encoded(*shifted, kept);
  }
  std::string sent;
  while (!text.empty()) {
    const sequence next = read_utf8(text);
    const auto bytes = encode(text.substr(0, next.size), page);
    // Browsers read Hong Kong's additions to Big5, but do not write them.
    const bool usable = bytes && (page.web_name() != "Big5" || byte_at(*bytes, 0) >= 0xA1);
    sent += usable ? percent_encoded(*bytes, kept) : "%26%23" + std::to_string(next.code) + "%3B";
    text.remove_prefix(next.size);
  }
  return sent;
}

bool pin_query(draft& page, std::string_view query, const locator& locate, link_place place) {
  const document_state& document = page.document;
  bool changed = false;
  for (auto at = query.begin(); (at = std::find_if(at, query.end(), is_high)) != query.end();) {
    const auto end = std::find_if_not(at, query.end(), is_high);
    const std::string_view run(std::exchange(at, end), end);
    const std::string_view source = locate(run);
    // What was already UTF-8 under a false label was sent as those very bytes.
    const bool was_utf8 = !is_legacy(document.found.encoding) ||
                          (document.found.mixed && document.original.find(source) != npos);
    if (was_utf8 && source == run) continue;
    std::string sent;
    for (const char c : as_browser_sent(run, *document.old_encoding)) {
      sent.append(c == '\\' && place.in_css ? 2 : 1, c);
    }
    page.replace(source, sent);
    changed = true;
  }
  return changed;
}

void rewrite_url(draft& page, std::string_view url, const locator& locate, link_place place) {
  document_state& document = page.document;
  url = trim(url);
  if (!is_web_url(url)) {
    if (starts_with_nocase(url, "javascript:")) flag_code(page, locate(url));
    return;
  }
  url = url.substr(0, url.find('#'));
  const std::string_view path = url.substr(0, url.find('?'));
  bool changed = false;
  if (document.context.site != nullptr && !is_plain(path)) {
    const auto target =
        document.context.site->resolve(document.base.value_or(""), path, document.old_encoding);
    for (const link_targets::rename& one : target.renames) {
      page.replace(locate(one.segment), percent_encoded(one.name, unreserved_bytes));
      changed = true;
    }
  }
  if (place.pins && document.old_encoding) {
    changed |= pin_query(page, url.substr(path.size()), locate, place);
  }
  document.result.links += changed ? 1 : 0;
}

void rewrite_css_url(draft& page, std::string_view written, const locator& locate, bool pins) {
  if (is_plain(written)) return;
  unescaped url(written);
  url.resolve_css_escapes();
  rewrite_url(page, url.text(), [&](std::string_view part) { return locate(url.source_of(part)); },
              {.pins = pins, .in_css = true});
}

void rewrite_attribute(draft& page, std::string_view written, link_syntax syntax) {
  unescaped value(written);
  value.resolve_character_references();
  const locator locate = [&](std::string_view part) { return value.source_of(part); };
  for_each_link(value.text(), syntax, [&](std::string_view url) {
    if (syntax == link_syntax::css) return rewrite_css_url(page, url, locate, false);
    rewrite_url(page, url, locate, {});
  });
  const std::size_t unknown = value.unknown_reference();
  if (unknown != npos && unknown > value.text().find('?') && page.document.old_encoding) {
    page.flag(written, "query", "a character reference in this query could not be resolved");
  }
}

std::string_view as_written(std::string_view part) { return part; }

}  // namespace

void rewrite_links(draft& page, const tag& element) {
  if (element.source.size() <= element.name.size() + 2 || is_plain(element.source)) return;
  attribute_scanner attributes = element.attributes();
  while (const auto next = attributes.next()) {
    if (is_plain(next->value)) continue;
    const link_syntax syntax = link_syntax_of(element, next->name);
    if (syntax == link_syntax::script) {
      flag_code(page, next->value);
    } else if (syntax != link_syntax::none &&
               (syntax != link_syntax::css || next->value.find('(') != npos)) {
      rewrite_attribute(page, next->value, syntax);
    }
  }
}

void rewrite_css_links(draft& page, std::string_view css) {
  for_each_css_link(css,
                    [&](std::string_view url) { rewrite_css_url(page, url, as_written, true); });
}

void rewrite_include(draft& page, const tag& directive) {
  // A `file` is a plain name, which was converted with the rest of the text. Servers know no base.
  const std::optional<std::string> base = std::exchange(page.document.base, std::nullopt);
  for (const std::string_view name : {"virtual", "cgi"}) {
    if (const auto url = directive.find(name)) rewrite_url(page, url->value, as_written, {});
  }
  page.document.base = base;
}

link_targets::target target_of(const draft& page, std::string_view value) {
  const document_state& document = page.document;
  if (document.context.site == nullptr) return {};
  unescaped url(value);
  url.resolve_character_references();
  const std::string_view text = trim(url.text());
  const std::string_view path = text.substr(0, text.find_first_of("?#"));
  // A form with no action, or with a script for one, goes to its own page whatever the base.
  const bool own = text.empty() || starts_with_nocase(text, "javascript:");
  link_targets::target target = document.context.site->resolve(
      own ? "" : document.base.value_or(""), own ? "" : path, document.old_encoding);
  target.renames.clear();
  return target;
}

}  // namespace autoconv::migrate
