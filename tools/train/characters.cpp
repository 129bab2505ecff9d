#include "characters.hpp"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>
#include <unicode/uspoof.h>

#include <map>
#include <string>
#include <string_view>

namespace autoconv::train {
namespace {

using detail::character_info;
using detail::script;
using kind = detail::character_kind;

struct symbol_group {
  std::u32string_view characters;
  train::kind kind;
  double nats;
};

// Roughly minus the logarithm of each symbol's chance to come next in text that uses it.
// clang-format off
constexpr auto symbol_groups = std::to_array<symbol_group>({
    {U" \n", kind::separator, 0.75}, {U"\t\r.,", kind::separator, 2.5},
    {U"!\"#$%&'()*+-/:;<=>?", kind::separator, 4.25}, {U"0123456789", kind::digit, 3},
    {U"@[\\]^_`{|}~", kind::ascii_symbol, 6},
    {U"„", kind::opener, 5.5}, {U"¿¡", kind::opener, 7.5}, {U"‚", kind::opener, 10},
    {U"“«", kind::left_quote, 5.5}, {U"‘", kind::left_quote, 7}, {U"‹", kind::left_quote, 11},
    {U"”»", kind::right_quote, 5.5}, {U"›", kind::right_quote, 10},
    {U"’", kind::apostrophe, 4.5}, {U"´", kind::apostrophe, 9}, {U"·", kind::dash, 7.5},
    {U"ʼʻ׳״", kind::apostrophe, 7}, {U"΄", kind::apostrophe, 10},
    {U"–", kind::dash, 5.5}, {U"—\u00A0", kind::dash, 6.5}, {U"\u00AD", kind::dash, 8},
    {U"―‐‑־", kind::dash, 8.5}, {U"\u200C", kind::dash, 4}, {U"\u200B\u200D\u200E\u200F\uFEFF\uFE0F", kind::dash, 9},
    {U"…", kind::suffix, 6.5}, {U"®™²", kind::suffix, 8.5}, {U"ºª", kind::suffix, 9.5}, {U"³", kind::suffix, 10},
    {U"¹†", kind::suffix, 11.5}, {U"،؟؛।", kind::suffix, 4.5},
    {U"€£©•", kind::sign, 7.5}, {U"§×№", kind::sign, 8.5}, {U"±½¥", kind::sign, 9.5},
    {U"¼¾¢÷‰฿₪₫₹", kind::sign, 11}, {U"°", kind::unit, 7.5}, {U"µ", kind::unit, 9.5},
    {U"→←↑↓■□●○◆◇▲△▼▽★☆✓✔√≤≥≠≈∞", kind::symbol, 10.5}, {U"\uFFFD", kind::separator, 9},
    {U"¤¦¨¬¯¶¸‡ˆ˜ˇ˘˙˚˛˝ƒ", kind::symbol, 13.5},
    {U"，。", kind::wide_symbol, 2.75}, {U"、\u3000", kind::wide_symbol, 4},
    {U"：（）！？；・", kind::wide_symbol, 5.25}, {U"《》「」", kind::wide_symbol, 6},
    {U"『』【】〈〉～〜∼－％．／※①②③④⑤‧℃｡｢｣､･", kind::wide_symbol, 7.5},
});
// clang-format on

// Old text is spelled for its code page; both spellings are one letter to the model.
constexpr std::u16string_view spelling_variants = u"șşțţیي";
constexpr std::u16string_view vietnamese_tones = u"\u0300\u0301\u0303\u0309\u0323";

character_info make(kind type, script writing, double cost, char16_t folded = 0,
                    double variant = 0) {
  return {folded, type, writing, static_cast<std::uint8_t>(detail::nats(cost)),
          static_cast<std::uint8_t>(detail::nats(variant))};
}

script script_of(UChar32 code) {
  UErrorCode error = U_ZERO_ERROR;
  if (code == u'ー' || code == u'ｰ') return script::cjk;
  switch (const UScriptCode own = uscript_getScript(code, &error)) {
    case USCRIPT_LATIN:
      return script::latin;
    case USCRIPT_CYRILLIC:
      return script::cyrillic;
    case USCRIPT_GREEK:
      return script::greek;
    case USCRIPT_HEBREW:
      return script::hebrew;
    case USCRIPT_ARABIC:
      return script::arabic;
    case USCRIPT_THAI:
      return script::thai;
    case USCRIPT_HAN:
    case USCRIPT_HIRAGANA:
    case USCRIPT_KATAKANA:
    case USCRIPT_HANGUL:
      return script::cjk;
    case USCRIPT_COMMON:
    case USCRIPT_INHERITED:
      return code >= 0x600 && code < 0x700 ? script::arabic : script::unmodelled;
    default:
      return static_cast<script>(static_cast<int>(script::unmodelled) + own);
  }
}

// Whether UTS #39 counts it as in common modern use.
bool is_recommended(UChar32 code) {
  UErrorCode error = U_ZERO_ERROR;
  return uset_contains(uspoof_getRecommendedSet(&error), code) != 0;
}

character_info classify_half_width_kana(UChar32 code) {
  if (code >= 0xFF9E) return make(kind::mark, script::cjk, 2.5);
  UErrorCode error = U_ZERO_ERROR;
  std::array<UChar, 4> full{};
  unorm2_getDecomposition(unorm2_getNFKCInstance(&error), code, full.data(), full.size(), &error);
  return make(kind::caseless, script::cjk, 8, full[0], 0.75);
}

character_info classify_letter(UChar32 code) {
  const script writing = script_of(code);
  if (writing == script::cjk) return make(kind::caseless, writing, 11);
  auto folded = static_cast<char16_t>(u_tolower(code));
  const std::size_t variant = spelling_variants.find(folded);
  if (variant != std::u16string_view::npos) folded = spelling_variants[variant | 1];
  const bool has_capital = u_toupper(code) != code;  // the sharp s stands in capitals too
  const kind type = u_isupper(code) != 0 ? kind::upper : has_capital ? kind::lower : kind::caseless;
  const double cost = code < 0x80                ? 3.1
                      : !is_recommended(code)    ? (code < 0x800 ? 7.5 : 9.5)
                      : writing == script::latin ? 5.5
                                                 : 3.9;
  return make(type, writing, cost, folded == code ? char16_t{0} : folded);
}

character_info classify_box(UChar32 code) {
  using detail::box_edge;
  if (code >= 0x2580)
    return make(kind::box, script::unmodelled, 11,
                detail::box_edges(box_edge::block, box_edge::block));
  std::array<char, 128> buffer{};
  UErrorCode error = U_ZERO_ERROR;
  u_charName(code, U_UNICODE_CHAR_NAME, buffer.data(), buffer.size() - 1, &error);
  const std::string_view name = buffer.data();
  const auto has = [&](const std::string& part) { return name.find(part) != std::string::npos; };
  const auto edge = [&](const std::string& side) {
    const std::string arm = has(side) ? side : "HORIZONTAL";
    if (!has(arm)) return box_edge::none;
    return has("DRAWINGS DOUBLE") || has(arm + " DOUBLE") ? box_edge::double_line : box_edge::line;
  };
  const double cost = has("SINGLE") ? 13.5 : has(" AND ") ? 11.5 : 9.5;
  return make(kind::box, script::unmodelled, cost, detail::box_edges(edge("LEFT"), edge("RIGHT")));
}

character_info classify_symbol(UChar32 code, std::uint32_t category) {
  if ((category & (U_GC_CC_MASK | U_GC_CO_MASK | U_GC_CN_MASK | U_GC_CS_MASK)) != 0) {
    return make(kind::unusable, script::unmodelled, code == 0 ? 11 : code < 0x80 ? 14 : 20);
  }
  if (code >= 0x2500 && code < 0x25A0) return classify_box(code);
  if (code >= 0xFF00 && code < 0xFF5F && (category & (U_GC_L_MASK | U_GC_N_MASK)) != 0) {
    return make(kind::wide_symbol, script::unmodelled, (category & U_GC_N_MASK) != 0 ? 6 : 7.5);
  }
  if (code > 0x3130 && code < 0x3164) return make(kind::wide_symbol, script::unmodelled, 8.5);
  if ((code >= 0x2E80 && code < 0x3400) || (code >= 0xFE10 && code < 0xFFF0)) {
    return make(kind::wide_symbol, script::unmodelled, 11.5);
  }
  if ((category & U_GC_ND_MASK) != 0) return make(kind::separator, script::unmodelled, 6);
  if ((category & (U_GC_P_MASK | U_GC_Z_MASK | U_GC_LM_MASK)) != 0) {
    return make(kind::dash, script::unmodelled, 10);
  }
  return make(kind::symbol, script::unmodelled, 12);
}

character_info classify(UChar32 code) {
  for (const symbol_group& group : symbol_groups) {
    if (group.characters.find(static_cast<char32_t>(code)) != std::u32string_view::npos) {
      return make(group.kind, script::unmodelled, group.nats);
    }
  }
  if (code >= 0xFF66 && code <= 0xFF9F) return classify_half_width_kana(code);
  if (vietnamese_tones.find(static_cast<char16_t>(code)) != std::u16string_view::npos) {
    return make(kind::caseless, script::latin, 5);
  }
  const std::uint32_t category = U_GET_GC_MASK(code);
  const script writing = script_of(code);
  if ((category & U_GC_M_MASK) != 0 && writing != script::thai) {
    return make(kind::mark, writing, is_recommended(code) ? 4.5 : 6);
  }
  if (code == 0x640) return make(kind::mark, script::arabic, 5);  // the tatweel stretches a word
  const bool full_width = code >= 0xFF00 && code < 0xFF5F;
  const bool phonetic = code >= 0x3100 && code < 0x3190;  // bopomofo and jamo stand alone
  if ((category & (U_GC_L_MASK | U_GC_M_MASK)) != 0 && writing != script::unmodelled &&
      !full_width && !phonetic) {
    return classify_letter(code);
  }
  return classify_symbol(code, category);
}

}  // namespace

character_data classify_characters() {
  character_data data;
  std::map<std::string, std::uint16_t> known;
  UChar32 code = 0;
  for (std::uint16_t& index : data.block_of) {
    detail::character_block block{};
    for (character_info& info : block) info = classify(code++);
    const auto [found, added] = known.emplace(
        std::string(reinterpret_cast<const char*>(&block), sizeof block), data.blocks.size());
    if (added) data.blocks.push_back(block);
    index = found->second;
  }
  return data;
}

}  // namespace autoconv::train
