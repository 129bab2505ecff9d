// What can be counted in a component before any model is asked.
#pragma once

#include <algorithm>
#include <string_view>

#include "detect/evidence.hpp"
#include "url/characters.hpp"
#include "url/unescaped.hpp"

namespace autoconv::detail {

struct damage {
  int characters = 0;
  int malformed = 0;
  int disturbing = 0;
  int boxes = 0;
  bool cut = false;
};

inline damage damage_in(std::string_view bytes, const encoding_row& row) {
  damage count;
  for_each_character(bytes, row, [&](const placed_character& one) {
    if (one.code < 0x80) return;
    if (one.code == sequence::incomplete) {
      count.cut = true;
    } else {
      ++(one.code == sequence::malformed ? count.malformed : count.characters);
      count.disturbing += static_cast<int>(disturbs_display(one.code));
      count.boxes += static_cast<int>(one.code >= 0x2500 && one.code < 0x25A1);
    }
  });
  return count;
}

/// The most that a reading may cost.
struct allowance {
  int base;
  int high_byte;
  int other_byte;
};

/// The part of a component that is scored.
struct sample {
  static constexpr std::size_t longest = 256;

  explicit sample(const unescaped& component) : raw(component.is_raw()), bytes(component.bytes()) {
    const damage count = damage_in(bytes, row_named("UTF-8"));
    valid_utf8 = count.malformed == 0 && !count.cut;
    // Controls look bad to the model, and must not come out as two characters of something else.
    utf8_controls = valid_utf8 && count.disturbing > 0;
    mostly_utf8 = count.characters > count.malformed;
    utf8_characters = count.characters;

    std::size_t start = 0;
    for (std::size_t at = 0; !is_high(bytes[at]); ++at) {
      if (is_separator(bytes[at]) || at - start > longest / 8) start = at + 1;
    }
    cut = bytes.size() - start > longest;
    const auto is_control = [](char c) { return !is_high(c) && c < ' ' && !is_space(c); };
    doubtful = component.depth() > 1 || std::count_if(bytes.begin(), bytes.end(), is_control) > 1;
    bytes = bytes.substr(start, longest);
    count_scored_bytes();
  }

  void count_scored_bytes() {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      const std::size_t start = at;
      int highs = 0;
      for (; at < bytes.size() && !is_separator(bytes[at]); ++at) highs += is_high(bytes[at]);
      high_bytes += highs;
      if (highs > 0) other_bytes += static_cast<int>(at - start) - highs;
    }
  }

  [[nodiscard]] int limit(const allowance& rate) const {
    return rate.base + rate.high_byte * high_bytes + rate.other_byte * other_bytes;
  }

  bool raw;
  std::string_view bytes;
  bool cut;
  bool valid_utf8;
  bool utf8_controls;
  bool mostly_utf8;
  int utf8_characters;
  bool doubtful;  ///< It may well be no text.
  int high_bytes = 0;
  int other_bytes = 0;
};

}  // namespace autoconv::detail
