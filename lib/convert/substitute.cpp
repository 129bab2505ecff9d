#include "convert/substitute.hpp"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include <algorithm>
#include <array>
#include <optional>

#include "encoding/icu_handle.hpp"

namespace autoconv::detail {
namespace {

constexpr char32_t negating_stroke = 0x338;

struct spelling {
  std::u32string_view characters;
  std::string_view ascii;
};

// What Unicode's decompositions do not cover.
// clang-format off
constexpr auto spellings = std::to_array<spelling>({
    {U"€", "EUR"}, {U"£", "GBP"}, {U"¥", "JPY"}, {U"₹", "INR"}, {U"₩", "KRW"}, {U"₽", "RUB"},
    {U"¢", "c"}, {U"©", "(C)"}, {U"®", "(R)"}, {U"™", "(TM)"}, {U"µμ", "u"},
    {U"‘’‛′´ʼ", "'"}, {U"“”‟″", "\""}, {U"„", ",,"}, {U"‚¸、", ","}, {U"«", "<<"}, {U"»", ">>"}, {U"‹", "<"},
    {U"›", ">"}, {U"‐‑‒–−─―\u00AD", "-"}, {U"—", "--"}, {U"·。", "."}, {U"•◦", "o"}, {U"×", "x"},
    {U"÷⁄∕", "/"}, {U"±", "+-"}, {U"¡¬", "!"}, {U"¦│", "|"}, {U"†┌┐└┘├┤┬┴┼", "+"}, {U"ˆ", "^"},
    {U"˜", "~"}, {U"←", "<-"}, {U"→", "->"}, {U"↔", "<->"}, {U"⇒", "=>"}, {U"≤", "<="},
    {U"≥", ">="}, {U"≠", "!="}, {U"⇐", "<="}, {U"⇔", "<=>"}, {U"≡", "=="}, {U"≪", "<<"},
    {U"≫", ">>"}, {U"∗", "*"}, {U"∣", "|"}, {U"∶ː", ":"}, {U"∼", "~"}, {U"∖", "\\"},
    {U"ß", "ss"}, {U"ẞ", "SS"}, {U"æ", "ae"}, {U"Æ", "AE"}, {U"œ", "oe"}, {U"Œ", "OE"},
    {U"ø", "o"}, {U"Ø", "O"}, {U"đð", "d"}, {U"ĐÐ", "D"}, {U"þ", "th"}, {U"Þ", "TH"},
    {U"ł", "l"}, {U"Ł", "L"}, {U"ħ", "h"}, {U"Ħ", "H"}, {U"ı", "i"}, {U"ŋ", "n"}, {U"Ŋ", "N"},
    {U"ŧ", "t"}, {U"Ŧ", "T"}, {U"ƒ", "f"}, {U"ĸ", "q"}, {U"Ŀ", "L"}, {U"ŀ", "l"}, {U"Ɓ", "B"},
    {U"ɓƀ", "b"}, {U"ƉƊ", "D"}, {U"ɖɗ", "d"}, {U"Ɛ", "E"}, {U"ɛ", "e"}, {U"Ƙ", "K"}, {U"ƙ", "k"},
    {U"Ƴ", "Y"}, {U"ƴ", "y"}, {U"₣", "Fr."}, {U"₤", "L."}, {U"₧", "Pts"}, {U"₪", "ILS"},
    {U"₫", "Dong"}, {U"₱", "PHP"}, {U"₴", "UAH"}, {U"₸", "KZT"}, {U"₺", "TL"}, {U"₾", "GEL"},
});
// clang-format on

std::optional<std::string> plain_spelling(char32_t character) {
  if (character < 0x80) return std::string(1, static_cast<char>(character));
  for (const spelling& known : spellings) {
    if (known.characters.find(character) != std::u32string_view::npos) {
      return std::string(known.ascii);
    }
  }
  const auto code = static_cast<UChar32>(character);
  const bool accent = character >= 0x300 && character < 0x370;
  if (accent || u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0) return "";
  return std::nullopt;
}

}  // namespace

std::string hex(std::uint32_t number, std::size_t digits) {
  std::string text;
  for (; number != 0 || text.size() < digits; number >>= 4) {
    text.insert(text.begin(), "0123456789ABCDEF"[number & 15]);
  }
  return text;
}

std::string escaped(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) text += "\\x" + hex(static_cast<std::uint8_t>(c), 2);
  return text;
}

std::string escaped(char32_t character) {
  return character > 0xFFFF ? "\\U" + hex(character, 8) : "\\u" + hex(character, 4);
}

std::string transliterated(char32_t character) {
  if (auto known = plain_spelling(character)) return *known;
  std::array<UChar, 32> parts{};
  UErrorCode error = U_ZERO_ERROR;
  const UNormalizer2* nfkd = unorm2_getNFKDInstance(&error);
  const std::int32_t count = unorm2_getDecomposition(nfkd, static_cast<UChar32>(character),
                                                     parts.data(), parts.size(), &error);
  if (failed(error) || count <= 0) return "?";
  std::string text;
  for (const char32_t part : std::u16string_view(parts.data(), static_cast<std::size_t>(count))) {
    if (part == negating_stroke) text.insert(text.begin(), '!');
    const auto known = plain_spelling(part);
    if (!known) return "?";
    text += *known;
  }
  switch (u_getIntPropertyValue(static_cast<UChar32>(character), UCHAR_DECOMPOSITION_TYPE)) {
    case U_DT_FRACTION:
      return ' ' + text + ' ';  // or it would join the digit before it
    case U_DT_CIRCLE:
      return '(' + text + ')';
    default:
      return text == " " && count > 1 ? "?" : text;  // an accent by itself is no space
  }
}

}  // namespace autoconv::detail
