#include "markup/declarations.hpp"
#include "markup/unescape.hpp"
#include "migrate/base/text.hpp"
#include "migrate/document/rules.hpp"

namespace autoconv::migrate {
namespace {

// Browsers look this far for a meta before they start to parse.
constexpr std::size_t prescan_limit = 1024;

class markup_rewriter {
 public:
  explicit markup_rewriter(draft& page) : page_(page), document_(page.document) {}

  void run() {
    find_base();
    scan(page_.markup());
    scan_comments();
    if (document_.first_piece && document_.kind.syntax == syntax::html) declare();
  }

 private:
  // It applies to the links before it too.
  void find_base() {
    if (document_.base || document_.context.site == nullptr) return;
    tag_scanner tags(page_.markup().substr(0, declaration_limit));
    for (auto next = tags.next(); next && !next->is("body"); next = tags.next()) {
      if (next->is("base")) note_base(*next);
    }
  }

  void note_base(const tag& element) {
    const auto href = element.find("href");
    if (!href || document_.base) return;
    unescaped url(href->value);
    url.resolve_character_references();
    document_.base = trim(url.text());
  }

  void scan(std::string_view text) {
    tag_scanner tags(text);
    while (const auto next = tags.next()) {
      if (next->is("base")) {
        note_base(*next);
        const std::optional<std::string> base = std::exchange(document_.base, std::nullopt);
        rewrite_links(page_, *next);
        document_.base = base;
        continue;
      }
      rewrite_links(page_, *next);
      if (next->name.size() >= 4) rewrite_element(*next);
    }
  }

  // Servers act on includes, and Internet Explorer and Word on conditional comments.
  void scan_comments() {
    const std::string_view text = page_.markup();
    for (std::size_t at = 0; (at = text.find("<!--", at)) != npos;) {
      const std::size_t end = std::min(text.find("-->", at + 2), text.size());
      const std::string_view comment = text.substr(at, end - at);
      if (const std::size_t name = skip_spaces(comment, std::min<std::size_t>(4, comment.size()));
          comment.substr(name).starts_with('#')) {
        const std::size_t size =
            std::min(comment.find_first_of(ascii_spaces, name), comment.size());
        rewrite_include(page_, {comment, comment.substr(1, size - 1), {}});
      } else if (comment.starts_with("<!--[if")) {
        in_comment_ = true;
        scan(comment.substr(4));
      }
      at = end;
    }
  }

  void rewrite_element(const tag& element) {
    if (element.is("meta")) {
      rewrite_meta(element);
    } else if (element.is("script")) {
      rewrite_resource(element, "src");
      flag_code(page_, element.raw_text);
    } else if (element.is("link")) {
      const auto relation = element.find("rel");
      if (relation && find_nocase(relation->value, "stylesheet") != npos) {
        rewrite_resource(element, "href");
      }
    } else if (element.is("style")) {
      rewrite_css_links(page_, element.raw_text);
    } else if (element.is("form")) {
      rewrite_form(element);
    } else if (in_comment_) {
      return;
    } else if (element.is("head") || element.is("html")) {
      std::optional<std::string_view>& first = element.is("head") ? head_ : html_;
      if (!first) first = element.source;
    } else if (element.is("body") || element.is("frameset") || element.is("title")) {
      has_page_parts_ = true;
    }
  }

  void rewrite_meta(const tag& meta) {
    const std::string_view label = meta_label(meta);
    if (label.empty()) return;
    if (is_alnum(label[0])) {
      relabel(page_, label);
    } else if (document_.old_encoding) {
      page_.flag(label, "charset-logic", "this meta takes its charset from a variable");
    }
    if (!meta_ && !in_comment_) meta_ = meta.source;
  }

  void add_old_charset(const tag& element, std::string_view name) {
    if (!document_.old_encoding) return;
    const std::string label = lower(document_.old_encoding->web_name());
    page_.insert_after(element.name, ' ' + std::string(name) + "=\"" + label + '"');
  }

  // A script or a sheet takes the page's encoding unless it says otherwise.
  void rewrite_resource(const tag& element, std::string_view attribute_name) {
    const auto source = element.find(attribute_name);
    if (!source) return;
    const auto charset = element.find("charset");
    if (target_of(page_, source->value).found) {
      has_dependants_ = true;
      if (charset) relabel(page_, trim(charset->value));
    } else if (source->value.find(draft::hidden) < source->value.find('?') &&
               source->value.find("//") == npos) {
      if (!document_.old_encoding) return;
      page_.flag(element.source, "charset-logic",
                 "this URL is computed; if it leads off the site, it needs the old charset");
    } else if (!charset) {
      add_old_charset(element, "charset");
    }
  }

  void rewrite_form(const tag& form) {
    const auto action = form.find("action");
    const std::string_view url = action ? trim(action->value) : std::string_view();
    const link_targets::target receiver = target_of(page_, url);
    const auto charset = form.find("accept-charset");
    const bool computed = url.starts_with(draft::hidden);
    if (!receiver.found && !computed) {
      if (!charset) add_old_charset(form, "accept-charset");
    } else if (!document_.old_encoding) {
      return;
    } else if (charset && !is_listed(trim(charset->value), "utf-8 utf8")) {
      page_.flag(form.source, "form",
                 "this form still submits in its old charset, to a page of "
                 "this site; drop accept-charset once that reads UTF-8");
    } else if (!charset && (computed || is_named_as_server_program(receiver.name))) {
      page_.flag(form.source, "form",
                 "this form now submits UTF-8; check that its receiver reads it");
    }
  }

  /// The doctype, if there is one before the first tag.
  [[nodiscard]] std::optional<std::string_view> doctype() const {
    const std::string_view text = page_.markup();
    const auto first = tag_scanner(text).next();
    const std::string_view before = text.substr(0, first ? offset_in(text, first->source) : npos);
    for (std::size_t at = 0; (at = before.find("<!", at)) != npos;) {
      const std::size_t end = before.find(before.substr(at).starts_with("<!--") ? "-->" : ">", at);
      if (end == npos) break;
      const std::string_view whole = before.substr(at, end + 1 - at);
      if (starts_with_nocase(whole, "<!doctype")) return whole;
      at = end;
    }
    return std::nullopt;
  }

  /// After any BOM, XML declaration and code that opens the document.
  [[nodiscard]] std::string_view opening() const {
    const std::string_view text = page_.markup();
    std::size_t at = text.starts_with(utf8_bom) ? utf8_bom.size() : 0;
    if (text.substr(at).starts_with("<?xml")) at = std::max(at, text.find('>') + 1);
    if (!page_.code().empty()) at = std::min(text.find('<', at), text.size());
    return text.substr(0, at);
  }

  [[nodiscard]] bool needs_meta() const {
    if (page_.text().starts_with(utf8_bom)) return false;
    if (document_.context.served_as == encoding() && !is_legacy(document_.found.encoding)) {
      return false;
    }
    if (meta_) return page_.served_size_through(*meta_) > prescan_limit;
    return document_.found.encoding.name() != "ASCII" ||
           (has_dependants_ && document_.old_encoding);
  }

  void declare() {
    if (!needs_meta()) return;
    const auto type = doctype();
    const bool named_as_whole = document_.context.site == nullptr ||
                                is_listed(extension_of(document_.context.name), "html htm");
    if (!type && !html_ && !head_ && !(named_as_whole && has_page_parts_)) return;

    const bool xhtml =
        (html_ && html_->find("xmlns=") != npos) || (type && find_nocase(*type, "xhtml") != npos);
    const std::string_view meta = xhtml ? "<meta charset=\"utf-8\" />" : "<meta charset=\"utf-8\">";
    // Nothing may go before a doctype, or the page would be laid out in quirks mode.
    const std::string_view earliest = type.value_or(opening());
    for (const auto& place : {head_, html_, std::optional(earliest)}) {
      if (place && page_.served_size_through(*place) + meta.size() <= prescan_limit) {
        return page_.insert_after(*place, meta);
      }
    }
    if (!meta_) page_.insert_after(head_.value_or(earliest), meta);
  }

  draft& page_;
  document_state& document_;
  std::optional<std::string_view> html_;
  std::optional<std::string_view> head_;
  std::optional<std::string_view> meta_;
  bool has_page_parts_ = false;
  bool has_dependants_ = false;
  bool in_comment_ = false;
};

}  // namespace

void rewrite_markup(draft& page) { markup_rewriter(page).run(); }

}  // namespace autoconv::migrate
