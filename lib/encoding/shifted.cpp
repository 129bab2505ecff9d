#include "encoding/shifted.hpp"

#include <array>

namespace autoconv::detail {
namespace {

using charset = shift_reader::charset;

constexpr char escape = '\x1B';
constexpr char shift_out = '\x0E';
constexpr char shift_in = '\x0F';

struct designation {
  std::string_view bytes;  ///< After the ESC.
  charset set;
  const encoding_row* reveals;
};

constexpr const encoding_row* japanese = &row_named("ISO-2022-JP");
constexpr const encoding_row* korean = &row_named("ISO-2022-KR");
constexpr const encoding_row* chinese = &row_named("ISO-2022-CN");

constexpr auto designations = std::to_array<designation>({
    {"(B", charset::ascii, nullptr},  // terminals use it too
    {"(J", charset::roman, japanese},
    {"(I", charset::kana, japanese},
    {"$@", charset::jis0208, japanese},
    {"$B", charset::jis0208, japanese},
    {"$A", charset::gb2312, japanese},
    {"$(B", charset::jis0208, japanese},
    {"$(C", charset::ksc5601, japanese},
    {"$(D", charset::jis0212, japanese},
    {"$)C", charset::ksc5601, korean},
    {"$)A", charset::gb2312, chinese},
    {"$)G", charset::cns1, chinese},
    {"$*H", charset::cns2, chinese},
});

constexpr bool is_graphic(char c) { return c > ' ' && c < '\x7F'; }

code_table table_of(charset set) {
  return code_table(set == charset::ksc5601  ? row_named("CP949")
                    : set == charset::gb2312 ? row_named("GB18030")
                    : set >= charset::cns1   ? row_named("EUC-TW")
                                             : row_named("EUC-JP"));
}

constexpr bool is_standard(entry found) {
  constexpr entry first_private_lead = 0xEE;
  return found > ask_icu &&
         ((found & 0xFF) < first_private_lead || !is_private_use(character_of(found)));
}

sequence read_pair(charset set, std::string_view bytes) {
  if (bytes.size() < 2) return {sequence::incomplete, 1};
  if (!is_graphic(bytes[0]) || !is_graphic(bytes[1])) return {sequence::malformed, 1};
  std::array<char, 4> euc{'\x8E', set == charset::cns2 ? '\xA2' : '\x8F',
                          static_cast<char>(bytes[0] | 0x80), static_cast<char>(bytes[1] | 0x80)};
  const std::size_t size = set == charset::cns2 ? 4 : set == charset::jis0212 ? 3 : 2;
  const entry found = table_of(set).read({euc.data() + euc.size() - size, size}).utf8;
  return {is_standard(found) ? character_of(found) : sequence::malformed, 2};
}

sequence read_in(charset set, std::string_view bytes) {
  const char32_t byte = byte_at(bytes, 0);
  switch (set) {
    case charset::ascii:
      return {byte, 1};
    case charset::roman:
      return {byte == '\\' ? U'\u00A5' : byte == '~' ? U'\u203E' : byte, 1};
    case charset::kana:
      return {byte < 0x60 ? 0xFF61 - 0x21 + byte : sequence::malformed, 1};
    default:
      return read_pair(set, bytes);
  }
}

}  // namespace

shift_reader::shift_reader(const encoding_row& row)
    : hz_(row.form == form::hz),
      shifted_(&row == japanese ? charset::kana
               : &row == korean ? charset::ksc5601
                                : charset::gb2312) {}

const encoding_row* shift_reader::designated_by(std::string_view bytes) {
  for (const designation& known : designations) {
    if (bytes.starts_with(escape) && bytes.substr(1).starts_with(known.bytes)) return known.reveals;
  }
  return nullptr;
}

sequence shift_reader::read(std::string_view bytes) {
  const char first = bytes[0];
  if (is_high(first)) return {sequence::malformed, 1};
  if (hz_ && first == '~') return read_tilde(bytes);
  if (!hz_ && first == escape) return read_escape(bytes);
  if (!hz_ && (first == shift_out || first == shift_in)) {
    is_shifted_ = first == shift_out;
    return {nothing, 1};
  }
  if (is_graphic(first)) return read_in(is_shifted_ ? shifted_ : plain_, bytes);
  // Every line starts in ASCII, which keeps a lost shift from spoiling the rest.
  if (first == '\n') {
    is_shifted_ = false;
    if (plain_ > charset::kana) plain_ = charset::ascii;
  }
  return {static_cast<char32_t>(first), 1};
}

std::size_t shift_reader::convert_run(std::string_view bytes, char*& out) const {
  const charset set = is_shifted_ ? shifted_ : plain_;
  char* end = out;
  std::size_t at = 0;
  if (set == charset::ascii) {
    for (; at < bytes.size() && bytes[at] >= ' ' && bytes[at] < '~'; ++at) *end++ = bytes[at];
  } else if (set > charset::kana && set != charset::jis0212 && set != charset::cns2) {
    const entry* const entries = table_of(set).decode_entries();
    for (; at + 1 < bytes.size() && is_graphic(bytes[at]) && bytes[at] != '~' &&
           is_graphic(bytes[at + 1]);
         at += 2) {
      const entry found = entries[pair_index(bytes[at] | 0x80, bytes[at + 1] | 0x80)];
      if (!is_standard(found)) break;
      end = store_entry(found, end);
    }
  }
  out = end;
  return at;
}

sequence shift_reader::read_escape(std::string_view bytes) {
  const std::string_view rest = bytes.substr(1);
  const auto available = static_cast<std::uint32_t>(std::min<std::size_t>(bytes.size(), 4));
  if (rest.starts_with('N')) {  // one character from plane 2
    if (available < 4) return {sequence::incomplete, available};
    const sequence next = read_pair(charset::cns2, rest.substr(1));
    return {next.code, next.size == 2 ? 4U : 2U};
  }
  for (const designation& known : designations) {
    if (rest.size() > 1 && rest[1] != known.bytes[1]) continue;
    if (rest.starts_with(known.bytes)) {
      if (known.bytes[1] == ')') {
        shifted_ = known.set;
      } else if (known.bytes[1] != '*') {
        plain_ = known.set;
      }
      return {nothing, static_cast<std::uint32_t>(1 + known.bytes.size())};
    }
    if (known.bytes.starts_with(rest)) return {sequence::incomplete, available};
  }
  // A terminal's colour codes are text; a character set that we do not know is not.
  return {rest[0] == '[' ? char32_t{escape} : sequence::malformed, 1};
}

sequence shift_reader::read_tilde(std::string_view bytes) {
  if (bytes.size() < 2) return {sequence::incomplete, 1};
  if (bytes[1] == '{' || bytes[1] == '}') {
    is_shifted_ = bytes[1] == '{';
    return {nothing, 2};
  }
  if (bytes[1] == '\n') return {nothing, 2};
  if (bytes[1] == '\r') {
    if (bytes.size() < 3) return {sequence::incomplete, 2};
    if (bytes[2] == '\n') return {nothing, 3};
  }
  if (is_shifted_) return {sequence::malformed, 1};
  return {'~', bytes[1] == '~' ? 2U : 1U};
}

}  // namespace autoconv::detail
