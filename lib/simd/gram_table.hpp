// A hash table from n-grams of up to four symbols to a small number for each language.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace autoconv::detail {

inline constexpr std::size_t gram_lanes = 32;
inline constexpr std::size_t most_gram_symbols = 64;
using gram_sums = std::array<std::int16_t, gram_lanes>;
/// For an n-gram that many languages have. The others take a slot for each language.
using gram_row = std::array<std::int8_t, gram_lanes>;

/// One cache line. A full bucket overflows into the next, and the last is never full. Within a
/// bucket, the slots of one n-gram stand together.
struct gram_bucket {
  static constexpr std::size_t slots = 16;
  static constexpr std::uint16_t row_flag = 1;
  static constexpr int number_shift = 6;

  std::array<std::uint16_t, slots> checks;  ///< 0 marks a free slot.
  /// A row's index above `row_flag`; or a signed 10-bit number, its 5-bit lane and a clear flag.
  std::array<std::uint16_t, slots> values;

  static constexpr std::uint16_t pack(int number, unsigned lane) {
    return static_cast<std::uint16_t>(static_cast<unsigned>(number) << number_shift | lane << 1);
  }
};

/// The symbols of an n-gram, the last in the low 16 bits. No symbol is 0.
using gram_key = std::uint64_t;

constexpr gram_key last_symbols(gram_key key, unsigned count) {
  return key & ~gram_key{0} >> (64 - 16 * count);
}

struct gram_place {
  std::uint32_t bucket;
  std::uint16_t check;
};

constexpr gram_place place_of(gram_key key, std::uint32_t home_buckets) {
  const std::uint64_t hash = (key ^ key >> 29) * 0x9E3779B97F4A7C15;
  const auto check = static_cast<std::uint16_t>(hash >> 24);
  return {static_cast<std::uint32_t>((hash >> 32) * home_buckets >> 32),
          check == 0 ? std::uint16_t{1} : check};
}

/// If it holds an n-gram, it holds the n-gram's suffixes too.
struct gram_table {
  const gram_bucket* buckets;
  std::uint32_t home_buckets;
  const gram_row* rows;
};

}  // namespace autoconv::detail
