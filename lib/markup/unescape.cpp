#include "markup/unescape.hpp"

#include <autoconv/converter.hpp>

#include <array>
#include <map>
#include <optional>

#include "encoding/unicode.hpp"
#include "markup/tags.hpp"
#include "url/percent.hpp"

namespace autoconv::detail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

struct name_run {
  char32_t first;
  std::string_view names;  ///< Of consecutive characters.
};

// HTML 4's names, which are those that legacy pages use.
// clang-format off
constexpr auto name_runs = std::to_array<name_run>({
    {0x22, "quot"}, {0x26, "amp"}, {0x27, "apos"}, {0x3C, "lt"}, {0x3E, "gt"},
    {0xA0, "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr "
    "deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 "
    "frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc "
    "Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times "
    "Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml "
    "aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde "
    "ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn "
    "yuml"}, {0x152, "OElig oelig"}, {0x160, "Scaron scaron"}, {0x178, "Yuml"}, {0x192, "fnof"},
    {0x2C6, "circ"}, {0x2DC, "tilde"},
    {0x391, "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi "
    "Rho"}, {0x3A3, "Sigma Tau Upsilon Phi Chi Psi Omega"},
    {0x3B1, "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi "
    "rho sigmaf sigma tau upsilon phi chi psi omega"}, {0x3D1, "thetasym upsih"}, {0x3D6, "piv"},
    {0x2002, "ensp emsp"}, {0x2009, "thinsp"}, {0x200C, "zwnj zwj lrm rlm"},
    {0x2013, "ndash mdash"}, {0x2018, "lsquo rsquo sbquo"}, {0x201C, "ldquo rdquo bdquo"},
    {0x2020, "dagger Dagger bull"}, {0x2026, "hellip"}, {0x2030, "permil"},
    {0x2032, "prime Prime"}, {0x2039, "lsaquo rsaquo"}, {0x203E, "oline"}, {0x2044, "frasl"},
    {0x20AC, "euro"}, {0x2111, "image"}, {0x2118, "weierp"}, {0x211C, "real"}, {0x2122, "trade"},
    {0x2135, "alefsym"}, {0x2190, "larr uarr rarr darr harr"}, {0x21B5, "crarr"},
    {0x21D0, "lArr uArr rArr dArr hArr"}, {0x2200, "forall"}, {0x2202, "part exist"},
    {0x2205, "empty"}, {0x2207, "nabla isin notin"}, {0x220B, "ni"}, {0x220F, "prod"},
    {0x2211, "sum minus"}, {0x2217, "lowast"}, {0x221A, "radic"}, {0x221D, "prop infin"},
    {0x2220, "ang"}, {0x2227, "and or cap cup int"}, {0x2234, "there4"}, {0x223C, "sim"},
    {0x2245, "cong"}, {0x2248, "asymp"}, {0x2260, "ne equiv"}, {0x2264, "le ge"},
    {0x2282, "sub sup nsub"}, {0x2286, "sube supe"}, {0x2295, "oplus"}, {0x2297, "otimes"},
    {0x22A5, "perp"}, {0x22C5, "sdot"}, {0x2308, "lceil rceil lfloor rfloor"},
    {0x27E8, "lang rang"}, {0x25CA, "loz"}, {0x2660, "spades"}, {0x2663, "clubs"},
    {0x2665, "hearts diams"},
});
// clang-format on

char32_t named_character(std::string_view name) {
  static const auto known = [] {
    std::map<std::string_view, char32_t> names;
    for (const name_run& run : name_runs) {
      char32_t code = run.first;
      for_each_word(run.names, [&](std::string_view one) { names[one] = code++; });
    }
    return names;
  }();
  const auto found = known.find(name);
  return found == known.end() ? 0 : found->second;
}

/// Reads up to `most` digits from `at`. The size is where they end.
sequence read_number(std::string_view text, std::size_t at, int base, std::size_t most) {
  char32_t code = 0;
  for (int digit = 0; most-- > 0 && (digit = hex_at(text, at, 1)) >= 0 && digit < base; ++at) {
    code = std::min<char32_t>(code * base + digit, sequence::malformed);
  }
  const bool usable = code != 0 && code < sequence::malformed && !is_surrogate(code);
  return {usable ? code : 0xFFFD, static_cast<std::uint32_t>(at)};
}

std::optional<sequence> read_numeric_reference(std::string_view text) {
  const bool hex = starts_with_nocase(text, "&#x");
  const std::size_t start = hex ? 3 : 2;
  sequence found = read_number(text, start, hex ? 16 : 10, npos);
  if (found.size == start) return std::nullopt;
  if (text.substr(found.size).starts_with(';')) ++found.size;
  if (found.code >= 0x80 && found.code < 0xA0) {
    const std::string byte(1, static_cast<char>(found.code));
    found.code =
        read_utf8(convert(byte, encoding("windows-1252"), {}, {.on_malformed = on_error::replace}))
            .code;
  }
  return found;
}

/// A code of 0 is a name that is not known.
std::optional<sequence> read_reference(std::string_view text) {
  if (text.starts_with("&#")) return read_numeric_reference(text);
  std::uint32_t end = 1;
  while (end < text.size() && is_alnum(text[end])) ++end;
  const char after = end < text.size() ? text[end] : '\0';
  if (end == 1 || after == '=') return std::nullopt;
  const char32_t code = named_character(text.substr(1, end - 1));
  if (after == ';') return sequence{code, end + 1};
  // Only the Latin-1 names may go without their semicolon.
  return code != 0 && code < 0x100 ? std::optional(sequence{code, end}) : std::nullopt;
}

std::optional<sequence> read_css_escape(std::string_view text) {
  if (text.size() < 2) return std::nullopt;
  sequence found = read_number(text, 1, 16, 6);
  if (found.size == 1) {
    found = read_utf8(text.substr(1));
    return found.valid() ? std::optional(sequence{found.code, found.size + 1}) : std::nullopt;
  }
  if (found.size < text.size() && is_space(text[found.size])) ++found.size;
  return found;
}

}  // namespace

unescaped::unescaped(std::string_view source) : source_(source), text_(source) {}

template <typename Read>
void unescaped::resolve(char mark, Read read) {
  if (text_.find(mark) == npos) return;
  std::string text;
  std::vector<std::size_t> origins;
  for (std::size_t at = 0; at < text_.size();) {
    const auto found = text_[at] == mark ? read(std::string_view(text_).substr(at)) : std::nullopt;
    const std::size_t from = origin(at);
    if (found && found->code != 0) {
      append_utf8(text, found->code);
      at += found->size;
    } else {
      if (found) unknown_ = text.size();
      text += text_[at++];
    }
    origins.resize(text.size(), from);
  }
  origins.push_back(source_.size());
  text_ = std::move(text);
  origins_ = std::move(origins);
}

void unescaped::resolve_character_references() { resolve('&', read_reference); }

void unescaped::resolve_css_escapes() { resolve('\\', read_css_escape); }

std::string_view unescaped::source_of(std::string_view part) const {
  const std::size_t start = offset_in(text_, part);
  return source_.substr(origin(start), origin(start + part.size()) - origin(start));
}

}  // namespace autoconv::detail
