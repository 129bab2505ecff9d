#include "url/component.hpp"

#include "url/characters.hpp"
#include "url/percent.hpp"

namespace autoconv::detail {
namespace {

constexpr std::size_t most_alternatives = 5;

std::string text_of(const unescaped& component, const encoding_row& row, bool plus_is_space) {
  std::string text;
  for_each_character(component.bytes(), row, [&](const placed_character& next) {
    const std::string_view source = component.source_of(next.at, next.size);
    if (next.text.empty()) {
      append_percent_encoded(source, ascii_bytes, text);
    } else if (next.code == '+' && plus_is_space &&
               (source == "+" || (component.depth() > 1 && source.size() == 3))) {
      text += ' ';
    } else {
      text += next.code == unescaped::ready_text && is_high(source[0]) ? source : next.text;
    }
  });
  return text;
}

}  // namespace

url::decoded decode_fully(std::string_view source, bool plus_is_space, const url::options& settings,
                          const judge& known, const clues& given, verdict& found) {
  constexpr const encoding_row& ascii = row_named("ASCII");
  unescaped component;
  component.read(source, settings.peel);
  if (component.is_ascii()) {
    return {text_of(component, ascii, plus_is_space), encoding(ascii), 1, {}};
  }
  ranking ranked;
  ranked.count = 0;
  if (settings.alternatives || found.row == nullptr) {
    found = known.decide(component, given, settings.alternatives ? &ranked : nullptr);
  }
  if (found.row == nullptr && component.depth() > 1) {
    return decode_fully(source, plus_is_space, {.peel = false}, known, given, found);
  }
  if (found.row == nullptr) return {text_of(component, ascii, plus_is_space), std::nullopt, 0, {}};

  url::decoded result{text_of(component, *found.row, plus_is_space),
                      encoding(component.is_unicode() ? row_named("UTF-16") : *found.row),
                      found.confidence,
                      {},
                      component.depth()};
  for (const reading& one : ranked.readings()) {
    if (result.alternatives.size() == most_alternatives) break;
    const encoding_row& row = encoding_table[one.candidate];
    std::string text = text_of(component, row, plus_is_space);
    if (text == result.text) continue;
    result.alternatives.push_back({std::move(text), encoding(row), ranked.probability(one)});
  }
  return result;
}

}  // namespace autoconv::detail

autoconv::url::decoded autoconv::url::decode_component(std::string_view escaped, component as,
                                                       const options& settings) {
  const detail::judge known(settings);
  if (escaped.size() > longest_component) {
    return {detail::percent_encoded(escaped, detail::ascii_bytes), std::nullopt, 0, {}};
  }
  detail::verdict found;
  return decode_fully(escaped, as == component::form, settings, known, {}, found);
}
