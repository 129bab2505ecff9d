// The one table of encodings. Any other label that ICU knows is converted by ICU as it stands.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "encoding/unicode.hpp"

namespace autoconv::detail {

/// How bytes group into characters.
enum class form : std::uint8_t {
  utf8,
  single_byte,
  double_byte,  ///< Leads 81-FE.
  shift_jis,    ///< Leads 81-9F and E0-FC.
  gb18030,      ///< Double-byte, and four bytes if the second is a digit.
  euc_jp,       ///< Double-byte, and three bytes after 8F.
  euc_tw,       ///< Double-byte, and four bytes after 8E.
  utf16le,
  utf16be,
  utf32le,
  utf32be,
  iso2022,
  hz,
  icu,     ///< Not in the table: ICU converts it.
  system,  ///< Not in the table: only the C library has it.
};

struct encoding_row {
  std::string_view name;
  detail::form form;
  /// ICU's converter. If empty, the superset's serves, narrowed to this standard when writing.
  std::string_view icu;
  std::string_view labels;
  /// What it is detected as, if not itself.
  std::string_view superset{};
  /// Nats by which it is rarer than the usual encoding of its languages.
  float prior = 0;
  /// The languages that it is used for, and after "|" those that it is seldom used for.
  std::string_view languages{};
  /// The name for declarations, if browsers do not know `name`.
  std::string_view web_name{};
  bool marked = false;    ///< Reads and writes a byte order mark.
  bool bmp_only = false;  ///< Has no surrogate pairs.
};

// clang-format off
#define AUTOCONV_WESTERN "ca da de en es fi fr ga is it nb nl pt sv"
#define AUTOCONV_CENTRAL "cs hr hu pl ro sk sl"

/// The candidates that are weighed line by line come first, so that a set of them is a bit mask.
/// Their order breaks ties, and the likeliest are scored first.
inline constexpr auto encoding_table = std::to_array<encoding_row>({
  {"UTF-8", form::utf8, "utf-8", "unicode-1-1-utf-8 unicode20utf8 x-unicode20utf8 cp65001 utf8mb4 ISO-10646/UTF-8", "", -2, "*"},
  {"GB18030", form::gb18030, "gb18030", "cp54936 gb18030-2022", "", 0, "zh-Hans zh-Hant | ja en"},
  {"windows-1252", form::single_byte, "windows-1252", "cp1252 x-cp1252 ms-ansi", "", 0, AUTOCONV_WESTERN " | et"},
  {"windows-1251", form::single_byte, "windows-1251", "cp1251 x-cp1251 ms-cyrl ansi-1251", "", 0, "be bg mk ru sr uk"},
  {"windows-1250", form::single_byte, "windows-1250", "cp1250 x-cp1250 ms-ee", "", 0, AUTOCONV_CENTRAL " | de"},
  {"BIG5-HKSCS", form::double_byte, "big5-hkscs", "cp951", "", 0, "zh-Hant", "Big5"},
  {"CP932", form::shift_jis, "shift_jis", "windows-31j ms932 sjis-win sjis-open cswindows31j", "", 0, "ja", "Shift_JIS"},
  {"EUC-JP", form::euc_jp, "euc-jp", "ujis x-euc-jp cseucpkdfmtjapanese euc-jp-ms eucjp-win eucjp-open cp51932", "", 0.3F, "ja"},
  {"CP949", form::double_byte, "windows-949", "windows-949 uhc mscp949 ms949 ks_c_5601-1987 ks_c_5601-1989 ksc5601 csksc56011987 iso-ir-149 korean", "", 0, "ko", "EUC-KR"},
  {"ISO-8859-2", form::single_byte, "iso-8859-2", "latin2 l2 csisolatin2 iso-ir-101 iso_8859-2:1987", "", 0.4F, AUTOCONV_CENTRAL " | de"},
  {"windows-1254", form::single_byte, "windows-1254", "cp1254 x-cp1254 ms-turk", "", 0, "tr"},
  {"windows-1257", form::single_byte, "windows-1257", "cp1257 x-cp1257 winbaltrim", "", 0, "et lt lv | pl"},
  {"windows-1258", form::single_byte, "windows-1258", "cp1258 x-cp1258", "", 0.5F, "vi"},
  {"windows-1253", form::single_byte, "windows-1253", "cp1253 x-cp1253 ms-greek", "", 0, "el"},
  {"ISO-8859-7", form::single_byte, "iso-8859-7", "greek greek8 csisolatingreek ecma-118 elot_928 iso-ir-126 iso_8859-7:1987 iso_8859-7:2003 sun_eu_greek", "", 0.4F, "el"},
  {"windows-1255", form::single_byte, "windows-1255", "cp1255 x-cp1255 ms-hebr", "", 0, "he"},
  {"windows-1256", form::single_byte, "windows-1256", "cp1256 x-cp1256 ms-arab", "", 0, "ar fa | fr"},
  {"windows-874", form::single_byte, "windows-874", "cp874 874 dos-874 ms874", "", 0, "th"},
  {"KOI8-R", form::single_byte, "koi8-r", "koi8 koi cskoi8r", "", 0.7F, "ru | bg"},
  {"KOI8-U", form::single_byte, "koi8-u", "koi8-ru", "", 1, "uk | ru be"},
  {"IBM866", form::single_byte, "ibm866", "cp866 866 csibm866", "", 1, "ru | be bg uk"},
  {"ISO-8859-5", form::single_byte, "iso-8859-5", "cyrillic csisolatincyrillic iso-ir-144 iso_8859-5:1988", "", 1.5F, "bg ru | be mk sr uk"},
  {"ISO-8859-6", form::single_byte, "iso-8859-6", "arabic asmo-708 csisolatinarabic csiso88596e csiso88596i ecma-114 iso-8859-6-e iso-8859-6-i iso-ir-127 iso_8859-6:1987", "", 1.5F, "ar"},
  {"ISO-8859-8", form::single_byte, "iso-8859-8", "hebrew visual logical iso-8859-8-i iso-8859-8-e csiso88598e csiso88598i csisolatinhebrew iso-ir-138 iso_8859-8:1988", "", 2, "he"},
  {"ISO-8859-15", form::single_byte, "iso-8859-15", "latin9 l9 csisolatin9 iso-ir-203 iso_8859-15:1998", "", 3, AUTOCONV_WESTERN " et"},
  {"IBM850", form::single_byte, "ibm850", "cp850 850 cspc850multilingual", "", 2.5F, AUTOCONV_WESTERN},
  {"IBM437", form::single_byte, "ibm437", "cp437 437 cspc8codepage437", "", 3, "de en es fi fr it nl sv"},
  {"MACINTOSH", form::single_byte, "macintosh", "mac macroman x-mac-roman csmacintosh cp10000", "", 2.5F, AUTOCONV_WESTERN},
  {"IBM852", form::single_byte, "ibm852", "cp852 852 cspcp852", "", 2.5F, AUTOCONV_CENTRAL " | de"},
  {"IBM857", form::single_byte, "ibm857", "cp857 857 csibm857", "", 2.5F, "tr"},
  {"MAC-CYRILLIC", form::single_byte, "x-mac-cyrillic", "x-mac-cyrillic x-mac-ukrainian mac-uk macukrainian ms-mac-cyrillic cp10007", "", 3, "ru | be bg mk sr uk", "x-mac-cyrillic"},
  {"IBM855", form::single_byte, "ibm855", "cp855 855 csibm855", "", 3, "bg mk ru sr | be uk"},
  {"MAC-CENTRALEUROPE", form::single_byte, "x-mac-centraleurroman", "x-mac-ce mac-ce maclatin2 cp10029", "", 5, "cs hu pl sk | et lt lv sl"},
  {"ISO-8859-13", form::single_byte, "iso-8859-13", "latin7 l7 iso-ir-179 baltic", "", 3, "et lt lv | pl"},
  {"ISO-8859-3", form::single_byte, "iso-8859-3", "latin3 l3 csisolatin3 iso-ir-109 iso_8859-3:1988", "", 3, "eo mt | tr"},
  {"ISO-8859-4", form::single_byte, "iso-8859-4", "latin4 l4 csisolatin4 iso-ir-110 iso_8859-4:1988", "", 5, "et lt lv"},
  {"ISO-8859-16", form::single_byte, "iso-8859-1", "latin10 l10 iso-ir-226 iso_8859-16:2001", "", 4, "ro | hr hu pl sl"},
  {"ISO-8859-10", form::single_byte, "iso-8859-10", "latin6 l6 csisolatin6 iso-ir-157 iso_8859-10:1992", "", 8, "da fi is lt lv nb sv"},
  {"ISO-8859-14", form::single_byte, "iso-8859-14", "latin8 l8 iso-celtic iso-ir-199 iso_8859-14:1998", "", 7, "en ga"},
  {"EUC-TW", form::euc_tw, "euc-tw", "x-euc-tw cseuctw", "", 5, "zh-Hant"},

  // Detected from the head of the input, or from an escape sequence.
  {"ASCII", form::single_byte, "us-ascii", "us-ascii ansi_x3.4-1968 ansi_x3.4 us iso646-us csascii"},
  {"UTF-16LE", form::utf16le, "utf-16le", "unicodefeff cp1200"},
  {"UTF-16BE", form::utf16be, "utf-16be", "unicodefffe cp1201"},
  {"UTF-32LE", form::utf32le, "utf-32le", "ucs-4le wchar_t"},
  {"UTF-32BE", form::utf32be, "utf-32be", "ucs-4be ucs-4 iso-10646 iso-10646-ucs-4 csucs4"},
  {"ISO-2022-JP", form::iso2022, "iso-2022-jp", "jis jis7 csiso2022jp cp50220 cp50221"},
  {"ISO-2022-KR", form::iso2022, "iso-2022-kr", "csiso2022kr"},
  {"ISO-2022-CN", form::iso2022, "iso-2022-cn", "csiso2022cn"},
  {"HZ-GB-2312", form::hz, "hz", "hz"},

  // Narrower standards, the narrowest first.
  {"GB2312", form::gb18030, "", "euc-cn csgb2312 cn-gb chinese gb_2312-80 iso-ir-58 csiso58gb231280", "GB18030"},
  {"GBK", form::gb18030, "", "cp936 ms936 windows-936 x-gbk gb13000", "GB18030"},
  {"BIG5", form::double_byte, "", "cp950 windows-950 ms950 cn-big5 csbig5 x-x-big5 bigfive", "BIG5-HKSCS"},
  {"SHIFT_JIS", form::shift_jis, "", "sjis x-sjis ms_kanji csshiftjis", "CP932"},
  {"EUC-KR", form::double_byte, "", "cseuckr", "CP949"},
  {"ISO-8859-1", form::single_byte, "iso-8859-1", "latin1 l1 csisolatin1 cp819 ibm819 iso-ir-100 iso_8859-1:1987", "windows-1252"},
  {"ISO-8859-9", form::single_byte, "iso-8859-9", "latin5 l5 csisolatin5 iso-ir-148 iso_8859-9:1989", "windows-1254"},
  {"TIS-620", form::single_byte, "iso-8859-11", "iso-8859-11 tis620-0 tis620.2529-1 tis620.2533-0 iso-ir-166", "windows-874"},
  {.name = "UTF-16", .form = form::utf16le, .icu = "utf-16le", .labels = "unicode csunicode", .superset = "UTF-16LE", .marked = true},
  {.name = "UTF-32", .form = form::utf32le, .icu = "utf-32le", .labels = "", .superset = "UTF-32LE", .marked = true},
  {.name = "UCS-2LE", .form = form::utf16le, .icu = "utf-16le", .labels = "ucs-2 iso-10646-ucs-2 unicodelittle", .superset = "UTF-16LE", .bmp_only = true},
  {.name = "UCS-2BE", .form = form::utf16be, .icu = "utf-16be", .labels = "unicodebig", .superset = "UTF-16BE", .bmp_only = true},
});

#undef AUTOCONV_WESTERN
#undef AUTOCONV_CENTRAL
// clang-format on

constexpr std::size_t index_named(std::string_view name) {
  for (std::size_t index = 0; index < encoding_table.size(); ++index) {
    if (encoding_table[index].name == name) return index;
  }
  throw std::logic_error("no such row in the table of encodings");
}

consteval const encoding_row& row_named(std::string_view name) {
  return encoding_table[index_named(name)];
}

/// `row` is in the table.
constexpr std::size_t index_of(const encoding_row& row) {
  return static_cast<std::size_t>(&row - encoding_table.data());
}

inline constexpr std::size_t candidate_count = index_named("ASCII");
inline constexpr std::size_t detectable_count = index_named("GB2312");
static_assert(detectable_count <= 64, "a set of detectable encodings is a 64-bit mask");

inline constexpr auto superset_indices = [] {
  std::array<std::uint8_t, encoding_table.size()> indices{};
  for (const encoding_row& row : encoding_table) {
    indices[index_of(row)] =
        static_cast<std::uint8_t>(row.superset.empty() ? index_of(row) : index_named(row.superset));
  }
  return indices;
}();

constexpr const encoding_row& superset_of(const encoding_row& row) {
  return row.form >= form::icu ? row : encoding_table[superset_indices[index_of(row)]];
}

/// Whether it is converted through tables derived from ICU.
constexpr bool is_tabled(form kind) { return kind >= form::single_byte && kind <= form::euc_tw; }
constexpr bool is_wide(form kind) { return kind >= form::utf16le && kind <= form::utf32be; }

constexpr wide_layout layout_of(form kind) {
  return {kind == form::utf16le || kind == form::utf16be ? 2U : 4U,
          kind == form::utf16be || kind == form::utf32be};
}

}  // namespace autoconv::detail
