// The layout of the model file. It is embedded as it stands, so there is nothing to unpack.
#pragma once

#include <array>
#include <cstdint>

#include "detect/languages.hpp"
#include "encoding/unicode.hpp"
#include "simd/gram_table.hpp"

namespace autoconv::detail {

/// Symbols are grouped by where they stand beside letters.
enum class character_kind : std::uint8_t {
  lower,
  upper,
  caseless,
  mark,
  separator,
  digit,
  ascii_symbol,
  opener,      ///< Only ever before a word.
  left_quote,  ///< Mostly before.
  right_quote,
  apostrophe,
  dash,
  suffix,  ///< After a word: the ellipsis, the trade mark sign.
  sign,    ///< Beside a number.
  unit,    ///< Between a number and a letter: degree, micro.
  symbol,
  box,
  wide_symbol,  ///< Of CJK text.
  unusable,     ///< Controls, private use, unassigned.
  damage,
};

/// What a box-drawing character offers to its neighbour on one side.
enum class box_edge : std::uint8_t { none, line, double_line, block };

constexpr char16_t box_edges(box_edge left, box_edge right) {
  return static_cast<char16_t>(static_cast<unsigned>(left) << 8 | static_cast<unsigned>(right));
}
constexpr bool boxes_join(char16_t first, char16_t second) {
  return (first & 0xFF) != 0 && (first & 0xFF) == second >> 8;
}

struct character_info {
  char16_t folded;  ///< What the n-grams call it; 0 for itself. For a box, its edges.
  character_kind kind;
  detail::script script;
  /// Of a symbol or mark; or of a letter in a language with no model.
  std::uint8_t cost;
  std::uint8_t variant_cost;  ///< For being this form of `folded`.

  [[nodiscard]] constexpr bool is_letter() const { return kind <= character_kind::caseless; }
};

inline constexpr std::size_t characters_per_block = 64;
using character_block = std::array<character_info, characters_per_block>;

/// The buckets, the rows and the character blocks follow it, in that order.
struct alignas(64) model_header {
  std::uint32_t home_buckets;
  std::uint32_t bucket_count;
  std::uint32_t row_count;
  gram_shifts shifts;
  std::array<std::uint16_t, 0x10000 / characters_per_block> block_of;
};

class character_table {
 public:
  character_table(const std::uint16_t* block_of, const character_block* blocks)
      : block_of_(block_of), blocks_(blocks) {}

  /// Anything above Unicode's range is damage.
  [[nodiscard]] character_info operator[](char32_t code) const {
    if (code > 0xFFFF) return supplementary(code);
    return blocks_[block_of_[code / characters_per_block]][code % characters_per_block];
  }

 private:
  static constexpr character_info supplementary(char32_t code) {
    const auto info = [](character_kind kind, detail::script script, double cost) {
      return character_info{0xFFFF, kind, script, static_cast<std::uint8_t>(nats(cost)), 0};
    };

    if (code >= sequence::malformed)
      return {0, character_kind::damage, script::unmodelled, damage_cost, 0};
    if (code < 0x1D000) return info(character_kind::caseless, script::unmodelled, 10);
    if (code < 0x20000) return info(character_kind::separator, script::unmodelled, 9);  // emoji
    if (code < 0x34000) return info(character_kind::caseless, script::cjk, 13);
    return info(character_kind::unusable, script::unmodelled, 20);
  }

  const std::uint16_t* block_of_;
  const character_block* blocks_;
};

struct model {
  gram_table grams;
  character_table characters;
};

extern "C" const char autoconv_model[];

inline model embedded_model() {
  const auto* header = reinterpret_cast<const model_header*>(autoconv_model);
  const auto* buckets = reinterpret_cast<const gram_bucket*>(header + 1);
  const auto* rows = reinterpret_cast<const gram_row*>(buckets + header->bucket_count);
  const auto* blocks = reinterpret_cast<const character_block*>(rows + header->row_count);
  return {{buckets, header->home_buckets, header->shifts.data(), rows},
          {header->block_of.data(), blocks}};
}

}  // namespace autoconv::detail
