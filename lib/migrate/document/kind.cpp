#include "migrate/document/kind.hpp"

#include <array>

#include "markup/declarations.hpp"
#include "migrate/base/text.hpp"

namespace autoconv::migrate {
namespace {

struct kind_row {
  std::string_view extensions;
  document_kind kind;
};

constexpr auto kind_table = std::to_array<kind_row>({
    {"html htm shtml shtm stm hhc hhk hta inc tpl dwt lbi ssi vm ftl", {syntax::html}},
    {"php php3 php4 php5 phtml", {syntax::html, language::php}},
    {"asp asa", {syntax::html, language::asp}},
    {"aspx ascx master", {syntax::html, language::aspx}},
    {"jsp jspf tag", {syntax::html, language::jsp}},
    {"jspx tagx", {syntax::xml, language::jsp, true}},
    {"xhtml xht svg wml", {syntax::xml, language::none, true}},
    {"xml xsl xslt rss atom rdf config", {syntax::xml}},
    {"css", {syntax::css}},
    {"sql", {syntax::program, language::sql}},
    {"js mjs vbs py pl pm cgi rb java cs vb sh ashx", {syntax::program, language::other}},
    {"htaccess", {syntax::apache}},
    {"txt csv tsv json md po pot ini conf log srt lrc", {syntax::plain}},
});

std::string extension_for(const document_context& context) {
  const std::string type = lower(context.media_type);
  if (type.empty()) return context.site != nullptr ? extension_of(context.name) : "";
  if (type == "text/html") return "html";
  if (type == "text/css") return "css";
  if (type == "application/xhtml+xml" || type == "image/svg+xml") return "xhtml";
  if (type.ends_with("/xml") || type.ends_with("+xml")) return "xml";
  const bool is_text = type.starts_with("text/") || type.ends_with("javascript") ||
                       type.ends_with("ecmascript") || type.ends_with("json");
  return is_text ? "txt" : "";
}

const kind_row* row_for(std::string_view extension) {
  for (const kind_row& row : kind_table) {
    if (is_listed(extension, row.extensions)) return &row;
  }
  return nullptr;
}

}  // namespace

document_kind kind_of(const document_context& context, std::string_view text) {
  if (text.starts_with(utf8_bom)) text.remove_prefix(utf8_bom.size());
  const kind_row* row = row_for(extension_for(context));
  document_kind kind = row != nullptr ? row->kind : document_kind{};
  if (row == nullptr && starts_as_markup(text)) {
    const bool is_xml =
        trim(text).starts_with("<?xml") && find_nocase(text.substr(0, 1024), "<html") == npos;
    kind.syntax = is_xml ? syntax::xml : syntax::html;
  }
  // Includes and templates are named anything.
  if (kind.syntax == syntax::html && kind.language == language::none && context.site != nullptr) {
    if (text.find("<?php") != npos) {
      kind.language = language::php;
    } else if (extension_of(context.name) == "inc" && text.find("<%") != npos) {
      kind.language = language::asp;
    }
  }
  return kind;
}

bool is_named_as_text(const document_context& context) {
  return row_for(extension_for(context)) != nullptr;
}

bool is_named_as_binary(const document_context& context) {
  return is_listed(
      extension_of(context.name),
      "png jpg jpeg gif bmp ico webp swf flv mp3 mp4 wav wma wmv avi rm mid zip rar gz "
      "exe dll so bin dat db mdb class jar ttf woff eot pdf doc xls ppt key der");
}

bool is_text_type(std::string_view media_type) {
  return is_named_as_text({.media_type = media_type});
}

bool is_named_as_page(std::string_view name) {
  const kind_row* row = row_for(extension_of(name));
  return row != nullptr && row->kind.syntax == syntax::html;
}

bool is_named_as_server_program(std::string_view name) {
  return is_listed(extension_of(name), "php php3 php4 php5 phtml asp aspx ashx jsp jspx cgi pl py");
}

}  // namespace autoconv::migrate
