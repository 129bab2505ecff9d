#include "migrate/document/document.hpp"

#include "markup/declarations.hpp"
#include "migrate/base/text.hpp"
#include "migrate/document/decode.hpp"
#include "migrate/document/rules.hpp"

namespace autoconv::migrate {
namespace {

// The longest tag, script or line that is edited whole.
constexpr std::size_t longest_piece = 4 * blob::piece_size;

std::optional<encoding> label_of(std::string_view text, const document_context& context) {
  if (context.served_as) return context.served_as;
  for (const std::size_t size : {std::size_t{1024}, declaration_limit}) {
    const std::string_view head = text.substr(0, size);
    if (find_declaration_keyword(head) == npos) continue;
    const std::vector<declaration> found = find_declarations(head);
    if (!found.empty()) return found[0].declared;
  }
  return std::nullopt;
}

/// The bytes are believed before a label, and a label before the neighbours.
std::optional<encoding> old_encoding_of(const document_state& document,
                                        std::optional<encoding> label) {
  const detection& found = document.found;
  const bool is_served = document.kind.syntax == syntax::html || document.kind.has_links ||
                         document.kind.syntax == syntax::css;
  std::optional<encoding> old = is_legacy(found.encoding) ? found.encoding : label;
  if (!old && is_served && document.context.neighbours && found.encoding.name() == "ASCII") {
    old = likeliest(document.context.neighbours());
  }
  if (!old || found.bom || !is_legacy(*old) || old->name().starts_with("UTF-")) return std::nullopt;
  // Browsers read GB18030 under the labels of GBK, but write only GBK.
  if (old->superset().name() == "GB18030" && label != old->superset()) return encoding("GBK");
  return old->superset();
}

/// Where a piece can end without cutting a tag, a rule or a line in two; 0 if nowhere.
std::size_t break_in(std::string_view text, const document_kind& kind) {
  if (kind.syntax == syntax::css) return text.rfind('}') + 1;
  if (kind.syntax != syntax::html && !kind.has_links) return text.rfind('\n') + 1;
  std::size_t last = 0;
  tag_scanner tags(text);
  while (const auto next = tags.next()) last = offset_in(text, next->source);
  return last > 0 || text.find('<', 1) != npos ? last : text.rfind('\n') + 1;
}

void apply_rules(draft& page) {
  const document_kind& kind = page.document.kind;
  rewrite_labels(page);
  for (const std::string_view code : page.code()) flag_code(page, code);
  if (kind.syntax == syntax::html || kind.has_links) rewrite_markup(page);
  if (kind.syntax == syntax::css) rewrite_css_links(page, page.text());
  if (kind.syntax == syntax::program) flag_code(page, page.text());
  flag_byte_hazards(page);
  page.report();
}

std::string_view next_piece(const blob& text, std::uint64_t at, document_state& document,
                            std::string& scratch) {
  std::string_view piece;
  for (const std::size_t size : {blob::piece_size, longest_piece}) {
    piece = text.read(at, size, scratch);
    if (at + piece.size() == text.size()) return piece;
    if (const std::size_t end = break_in(piece, document.kind)) return piece.substr(0, end);
  }
  const bool has_links =
      document.kind.syntax == syntax::html || document.kind.syntax == syntax::css;
  if (has_links && document.result.findings.empty()) {
    document.result.flag("too-long", "links may be missed in an element longer than 16 MiB",
                         document.first_line);
  }
  return piece;
}

blob rewrite(const blob& text, document_state& document) {
  blob out;
  std::string scratch;
  for (std::uint64_t at = 0; at < text.size(); document.first_piece = false) {
    draft page(next_piece(text, at, document, scratch), document);
    apply_rules(page);
    if (page.text().size() == text.size() && !page.has_edits()) return text;
    out.append(page.edited());
    at += page.text().size();
    if (at == text.size()) break;
    document.first_line += std::count(page.text().begin(), page.text().end(), '\n');
  }
  return out;
}

}  // namespace

blob convert_document(const blob& bytes, const document_context& context, outcome& result) {
  const std::optional<decoded> content = decode(bytes, context, result);
  if (!content) {
    result.action = action::copied;
    return bytes;
  }
  // A captured page of ASCII replays as it is: whatever it loads gets a header of its own.
  if (context.site == nullptr && content->found.encoding.name() == "ASCII") return bytes;

  std::string original;
  std::string scratch;
  const std::string_view head = content->text.read(0, declaration_limit, scratch);
  document_state document{context, content->found, result, kind_of(context, head)};
  if (content->found.mixed) document.original = bytes.read(0, blob::piece_size, original);
  const std::optional<encoding> label = label_of(head, context);
  if (label) result.declared = label->name();
  document.old_encoding = old_encoding_of(document, label);

  blob out = rewrite(content->text, document);
  result.action = out == bytes ? action::unchanged : action::changed;
  return out;
}

}  // namespace autoconv::migrate
