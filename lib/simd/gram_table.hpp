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

/// One cache line. An n-gram has one run of slots, and the checks are in falling order.
struct gram_bucket {
  static constexpr std::size_t slots = 16;
  static constexpr std::uint16_t row_flag = 1;
  static constexpr int number_shift = 6;

  std::array<std::uint16_t, slots> checks;  ///< A free slot is all zeros, and adds nothing.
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

/// The n-grams fall into groups by their hash. All of a group are moved on from their home buckets
/// by one shift, chosen so that no bucket overflows: a look-up reads one bucket and has no branch.
inline constexpr unsigned gram_group_bits = 14;
using gram_shifts = std::array<std::uint8_t, 1U << gram_group_bits>;

struct gram_hash {
  std::uint32_t home;
  std::uint32_t group;
  std::uint16_t check;
};

constexpr gram_hash hash_of(gram_key key, std::uint32_t home_buckets) {
  const std::uint64_t hash = (key ^ key >> 29) * 0x9E3779B97F4A7C15;
  const std::uint64_t scaled = (hash >> 32) * home_buckets;
  return {static_cast<std::uint32_t>(scaled >> 32),
          static_cast<std::uint32_t>(scaled) >> (32 - gram_group_bits),
          static_cast<std::uint16_t>(hash >> 20)};
}

/// Keys are not stored, so about one absent n-gram in 5,000 is taken for another.
struct gram_table {
  const gram_bucket* buckets;
  std::uint32_t home_buckets;
  const std::uint8_t* shifts;
  const gram_row* rows;

  [[nodiscard]] const gram_bucket* bucket_of(gram_hash hash) const {
    return buckets + hash.home + shifts[hash.group];
  }
};

}  // namespace autoconv::detail
