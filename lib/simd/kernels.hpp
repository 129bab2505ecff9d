// The vector kernels. Each is written once, and compiled for every tier.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "encoding/derived.hpp"
#include "simd/gram_table.hpp"

namespace autoconv::detail {

/// A converting kernel may write this far past the end of its output.
inline constexpr std::size_t kernel_slack = 128;

/// A converting kernel stops at a character boundary: at what its table lacks, at a fault, or near
/// the end of its input. Scalar code goes on from there, so every tier finds the same faults.
struct progress {
  std::size_t read = 0;
  std::size_t written = 0;
};

/// A set of bytes above ASCII: the low nibble picks the element, and the high nibble the bit.
struct high_byte_set {
  std::array<std::uint8_t, 16> bits{};

  static constexpr high_byte_set full() {
    high_byte_set all;
    all.bits.fill(0xFF);
    return all;
  }
  /// With no branch, as text follows no pattern.
  void add_if(bool wanted, std::uint8_t byte) {
    bits[byte & 15] |= static_cast<unsigned>(wanted) << (byte >> 4 & 7);
  }
  void add_high(std::string_view text) {
    for (const char c : text) add_if(is_high(c), static_cast<std::uint8_t>(c));
  }
  void remove(std::uint8_t byte) { bits[byte & 15] &= ~(1U << (byte >> 4 & 7)); }
  [[nodiscard]] high_byte_set complement() const {
    high_byte_set others = *this;
    for (std::uint8_t& row : others.bits) row = ~row;
    return others;
  }
  [[nodiscard]] bool has(std::uint8_t byte) const {
    return (bits[byte & 15] >> (byte >> 4 & 7) & 1) != 0;
  }
  [[nodiscard]] bool empty() const { return bits == decltype(bits){}; }
  template <typename Visit>
  void for_each(Visit visit) const {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(bits);
    for (unsigned half = 0; half < 2; ++half) {
      for (std::uint64_t rest = halves[half]; rest != 0; rest &= rest - 1) {
        const auto bit = static_cast<unsigned>(std::countr_zero(rest));
        visit(static_cast<std::uint8_t>(0x80 | (bit & 7) << 4 | half << 3 | bit >> 3));
      }
    }
  }
};

/// What ends a line for the watch: LF and CR, NUL, and the controls between them except tab.
constexpr bool ends_line(char c) { return static_cast<std::uint8_t>(c) <= '\r' && c != '\t'; }

/// What to look out for in legacy text.
struct line_watch {
  high_byte_set disputed;
  /// Stop at the first non-ASCII byte of every line, not only of those that may be UTF-8.
  bool every_line = false;
  /// Whether the current line has been ASCII so far. The kernel updates it.
  bool fresh_line = true;
};

/// The watch passes over a line that cannot be UTF-8 within this many bytes of its first high one.
inline constexpr std::size_t watched_bytes = 4;

struct kernels {
  std::string_view name;

  /// The position of the first byte that is above ASCII, `one` or `other`; or the size.
  std::size_t (*find_high_or)(std::string_view text, char one, char other);
  /// The position of the first line end, or the size.
  std::size_t (*find_line_end)(std::string_view text);
  /// The position of the first byte that is in the set, or the size.
  std::size_t (*find_member)(std::string_view text, const high_byte_set& set);
  /// The position of the first byte that needs a closer look, or the size. The text starts with a
  /// byte that does not.
  std::size_t (*watch)(std::string_view text, line_watch& state);
  /// The size of a valid prefix, which is also copied to `out` unless that is null. It may write as
  /// many bytes as the text has.
  std::size_t (*skip_valid_utf8)(std::string_view text, char* out);

  progress (*decode_legacy)(std::string_view in, char* out, const code_table& table);
  progress (*decode_wide)(std::string_view in, char* out, wide_layout layout);

  /// The input of these two is valid UTF-8.
  progress (*encode_legacy)(std::string_view in, char* out, const code_table& table);
  progress (*encode_wide)(std::string_view in, char* out, wide_layout layout, bool bmp_only);

  /// Sets `sums` to the total, for each lane, of every n-gram of `symbols` up to `order`, which is
  /// 4 at most. There are no more than `most_gram_symbols`.
  void (*sum_grams)(const gram_table& table, std::span<const char16_t> symbols, unsigned order,
                    gram_sums& sums);
};

/// The tiers that this CPU can run, best first.
std::vector<const kernels*> supported_tiers();

/// The best tier, or the one named by AUTOCONV_TIER if this CPU has it.
const kernels& default_tier();

inline std::atomic<const kernels*> chosen_tier{nullptr};

/// For tests and benchmarks. No conversion may be under way.
inline void use_tier(const kernels& chosen) {
  chosen_tier.store(&chosen, std::memory_order_relaxed);
}

inline const kernels& tier() {
  if (chosen_tier.load(std::memory_order_relaxed) == nullptr) [[unlikely]]
    use_tier(default_tier());
  return *chosen_tier.load(std::memory_order_relaxed);
}

}  // namespace autoconv::detail
