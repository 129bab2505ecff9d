// The look-up tables that the build derives from ICU (tools/tables) and embeds.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "encoding/framing.hpp"
#include "encoding/table.hpp"

namespace autoconv::detail {

static_assert(std::endian::native == std::endian::little, "the embedded tables are little-endian");

/// A table entry is output ready to store: up to three bytes, with their count in the top byte.
/// A top byte above 3 is the last of four bytes. The two values below hold no output.
using entry = std::uint32_t;
inline constexpr entry unassigned = 0;
inline constexpr entry ask_icu = 1;

/// The UTF-8 that a table gives for one byte of input.
inline constexpr std::size_t most_decoded_per_byte = 3;

constexpr std::uint32_t size_of(entry packed) { return std::min<std::uint32_t>(packed >> 24, 4); }

/// Needs room for four bytes.
inline char* store_entry(entry packed, char* out) {
  std::memcpy(out, &packed, sizeof packed);
  return out + size_of(packed);
}

/// The character whose UTF-8 an entry holds.
constexpr char32_t character_of(entry packed) {
  const auto trail = [&](int at) { return packed >> (8 * at) & 0x3F; };
  switch (packed >> 24) {
    case 1:
      return packed & 0x7F;
    case 2:
      return (packed & 0x1F) << 6 | trail(1);
    case 3:
      return (packed & 0x0F) << 12 | trail(1) << 6 | trail(2);
    default:
      return (packed & 0x07) << 18 | trail(1) << 12 | trail(2) << 6 | trail(3);
  }
}

/// A set of candidates, each the bit of its index in the table of encodings.
using encoding_set = std::uint64_t;

/// The start of the embedded data. An array of entries follows it, which these offsets index.
struct derived_header {
  struct offsets {
    /// To UTF-8: 256 single bytes, then pairs at `pair_index`.
    std::uint32_t decode;
    /// To UTF-8: the first `long_count` three- or four-byte forms, at `long_index`.
    std::uint32_t long_forms;
    std::uint32_t long_count;
    /// From the BMP: for each 64 characters, the offset of their page of entries.
    std::uint32_t encode_pages;
    /// GB18030 has every character beyond the BMP, in order, and they need no table.
    std::uint32_t reads_planes;
    std::uint32_t writes_planes;
  };
  std::array<offsets, encoding_table.size()> tables;
  /// Of a narrow multi-byte standard, which otherwise reads as its superset: its own codes alone.
  std::array<offsets, encoding_table.size()> strict_tables;
  /// For a candidate and a byte above ASCII, the candidates that read the byte alike.
  std::array<std::array<encoding_set, 128>, candidate_count> agreeing;
};

/// A cache line more than is used, or the common characters would crowd a few sets of the cache.
inline constexpr std::uint32_t pair_row_size = 256 + 16;

/// Every byte above ASCII has a row, which is empty unless it is a lead.
constexpr std::size_t pair_index(std::uint8_t lead, std::uint8_t trail) {
  return (lead - std::size_t{0x7F}) * pair_row_size + trail;
}

extern "C" const char autoconv_derived_tables[];

inline const derived_header& derived_tables() {
  return *reinterpret_cast<const derived_header*>(autoconv_derived_tables);
}

inline const entry* derived_entries() {
  return reinterpret_cast<const entry*>(&derived_tables() + 1);
}

/// The candidates that read a byte above ASCII as this candidate does, itself included.
inline encoding_set agreeing_with(std::size_t candidate, std::uint8_t byte) {
  return derived_tables().agreeing[candidate][byte - 0x80];
}

/// The tables of one encoding.
class code_table {
 public:
  struct match {
    entry utf8;
    std::uint32_t size;
    bool incomplete = false;
  };

  /// Looks up characters of the BMP. Surrogates are unassigned.
  struct bmp_encoder {
    const entry* pages;
    entry operator[](char32_t character) const {
      return derived_entries()[pages[character >> 6] + (character & 63)];
    }
  };

  explicit code_table(const encoding_row& row)
      : code_table(row.form, derived_tables().tables[index_of(row)]) {}

  /// For reading only.
  static code_table strict(const encoding_row& narrow) {
    return {narrow.form, derived_tables().strict_tables[index_of(narrow)]};
  }

  [[nodiscard]] detail::form form() const { return form_; }
  [[nodiscard]] const entry* decode_entries() const { return decode_; }
  [[nodiscard]] bmp_encoder bmp() const { return {derived_entries() + offsets_->encode_pages}; }

  /// Reads one sequence. A malformed one never includes an ASCII byte that could stand alone.
  [[nodiscard]] match read(std::string_view bytes) const {
    const std::uint8_t lead = byte_at(bytes, 0);
    if (form_ == form::single_byte || !leads_of(form_).has(lead)) {
      return {decode_entries()[lead], 1};
    }
    if (bytes.size() == 1) return {unassigned, 1, true};
    const std::uint8_t second = byte_at(bytes, 1);
    const entry pair = decode_entries()[pair_index(lead, second)];
    if (pair != unassigned) return {pair, 2};
    return read_longer(form_, bytes);
  }

  /// The same for a lead and a byte that are no pair. A constant `kind` makes it faster.
  [[nodiscard, gnu::always_inline]] match read_longer(detail::form kind,
                                                      std::string_view bytes) const {
    const std::uint32_t size = sequence_size(kind, byte_at(bytes, 0), byte_at(bytes, 1));
    if (size == 2) return {unassigned, is_high(bytes[1]) ? 2U : 1U};
    bytes = bytes.substr(0, size);
    if (const std::uint32_t broken = broken_size(kind, bytes)) return {unassigned, broken};
    if (bytes.size() < size) return {unassigned, static_cast<std::uint32_t>(bytes.size()), true};
    const std::uint32_t index = long_index(kind, bytes);
    if (index < offsets_->long_count)
      return {derived_entries()[offsets_->long_forms + index], size};
    const std::uint32_t beyond_bmp = index - first_plane_index;
    if (offsets_->reads_planes == 0 || beyond_bmp >= 0x100000) return {ask_icu, size};
    std::array<char, 4> utf8{};
    write_utf8(0x10000 + beyond_bmp, utf8.data());
    return {std::bit_cast<entry>(utf8), size};
  }

  [[nodiscard]] entry encode(char32_t character) const {
    if (character <= 0xFFFF) return bmp()[character];
    if (offsets_->writes_planes == 0) return form_ == form::single_byte ? unassigned : ask_icu;
    return std::bit_cast<entry>(gb18030_long_form(first_plane_index + character - 0x10000));
  }

 private:
  static constexpr std::uint32_t first_plane_index = long_index(form::gb18030, "\x90\x30\x81\x30");

  code_table(detail::form kind, const derived_header::offsets& offsets)
      : form_(kind), offsets_(&offsets), decode_(derived_entries() + offsets.decode) {}

  detail::form form_;
  const derived_header::offsets* offsets_;
  const entry* decode_;
};

}  // namespace autoconv::detail
