// Decodes double-byte text with much ASCII, and looks up only the other characters.
//
// Each byte of a busy block becomes a table entry: ASCII its own, and the rest empty until the
// look-ups fill them in. The entries are then closed up, and the other blocks copied between.
#if defined(AUTOCONV_SIMD_SPARSE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_SPARSE
#undef AUTOCONV_SIMD_SPARSE
#else
#define AUTOCONV_SIMD_SPARSE
#endif

#include "simd/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

/// Sorts blocks into the idle, which are ASCII and follow ASCII, and the busy.
struct block_survey {
  static constexpr std::size_t most_blocks = 128;

  std::size_t blocks;
  std::size_t busy_blocks;
  std::array<std::uint8_t, most_listed_blocks> busy;
  std::array<std::uint8_t, most_blocks> idle;

  HWY_INLINE block_survey(const std::uint8_t* bytes, std::size_t most) {
    most = std::min(most, most_blocks);
    std::size_t at = 0;
    std::size_t listed = 0;
    for (std::uint64_t before = 0; at < most; ++at) {
      prefetch_after(bytes + at * block_size);
      const std::uint64_t high = high_mask(bytes + at * block_size);
      if (listed == most_listed_blocks) break;
      busy[listed] = idle[at - listed] = static_cast<std::uint8_t>(at);
      listed += (high | std::exchange(before, high >> 63)) != 0 ? 1 : 0;
    }
    blocks = at;
    busy_blocks = listed;
  }
};

/// Takes all that the table has.
class sparse_decoder {
 public:
  HWY_INLINE sparse_decoder(const std::uint8_t* bytes, std::size_t blocks, const code_table& table)
      : bytes_(bytes), table_(table), survey_(bytes, blocks), read_(survey_.blocks * block_size) {}

  HWY_INLINE batch_result decode(char*& out) {
    const std::size_t count = spread();
    const bool whole = look_up(count);
    out = store(out);
    return {read_, whole, !met_unusual_ && is_dense(count, read_)};
  }

 private:
  /// Returns how many characters are left to look up.
  HWY_INLINE std::size_t spread() {
    pair_framer framer(table_.form());
    std::size_t count = 0;
    auto places = hn::Iota(d16, 0);
    const std::size_t busy_blocks = survey_.busy_blocks;
    for (std::size_t busy = 0; busy < busy_blocks; ++busy) {
      const std::uint8_t* block = bytes_ + survey_.busy[busy] * block_size;
      const std::uint64_t starts = framer.starts_in(block);
      const std::uint64_t high = high_mask(block);
      spread_ascii(block, starts & ~high, &entries_[busy * block_size]);
      pair_framer::list(block, starts & high, &codes_[count]);
      std::uint16_t* end = &places_[count];
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d16)) {
        end = store_chosen(places, (starts & high) >> lane, end);
        places = hn::Add(places, hn::Set(d16, hn::Lanes(d16)));
      }
      count = static_cast<std::size_t>(end - places_.data());
    }
    framer.index(codes_, count);
    read_ += framer.carry();
    return count;
  }

  HWY_INLINE static void spread_ascii(const std::uint8_t* block, std::uint64_t chosen,
                                      std::int32_t* out) {
    const hn::Rebind<std::uint8_t, decltype(d32)> narrow;
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d32)) {
      const std::uint64_t bits = chosen >> lane;
      const auto ascii =
          hn::Or(hn::PromoteTo(d32, hn::LoadU(narrow, block + lane)), hn::Set(d32, 1 << 24));
      const auto kept = hn::LoadMaskBits(d32, reinterpret_cast<const std::uint8_t*>(&bits));
      hn::Store(hn::IfThenElseZero(kept, ascii), d32, out + lane);
    }
  }

  HWY_INLINE bool look_up(std::size_t count) {
    const entry* const usual = table_.decode_entries();
    for (std::size_t at = 0; at < count; ++at) {
      const entry found = usual[codes_[at]];
      if (HWY_LIKELY(is_plain(found))) {
        entries_[places_[at]] = static_cast<std::int32_t>(found);
        continue;
      }
      const std::size_t size = take_unusual(places_[at]);
      if (size == 0) return false;
      if (size > 2) ++at;  // its second pair
      if (table_.form() == form::gb18030) at = take_quads(at + 1, count) - 1;
    }
    return true;
  }

  /// Whole languages are written in four-byte forms. Returns where in the list a run of them ends.
  HWY_INLINE std::size_t take_quads(std::size_t at, std::size_t count) {
    const code_table table = table_;
    // The last is left out, as it may reach past the batch.
    for (; at + 2 < count && codes_[at] > 0xFF; at += 2) {
      const entry found = table.read_longer(form::gb18030, bytes_at(position_of(places_[at]))).utf8;
      if (!is_plain(found)) break;
      entries_[places_[at]] = static_cast<std::int32_t>(found);
    }
    return at;
  }

  [[nodiscard]] std::size_t position_of(std::size_t place) const {
    return survey_.busy[place / block_size] * block_size + place % block_size;
  }
  [[nodiscard]] std::string_view bytes_at(std::size_t position) const {
    return {reinterpret_cast<const char*>(bytes_) + position, 1 + longest_tail};
  }

  /// Returns its size in the input; or 0, and ends the batch before it.
  HWY_INLINE std::size_t take_unusual(std::size_t place) {
    const std::size_t busy = place / block_size;
    const std::size_t position = position_of(place);
    const code_table::match found = table_.read(bytes_at(position));
    // Four bytes of UTF-8 need the entry of the second byte too.
    const bool has_room = found.size > 1 && position + 1 < survey_.blocks * block_size;
    if (!is_plain(found.utf8) && (found.utf8 <= ask_icu || !has_room)) {
      std::fill(&entries_[place], entries_.data() + (busy + 1) * block_size, 0);
      survey_.busy_blocks = busy + 1;
      survey_.blocks = position / block_size + 1;
      read_ = position;
      return 0;
    }
    if (is_plain(found.utf8)) {
      entries_[place] = static_cast<std::int32_t>(found.utf8);
    } else {
      entries_[place] = static_cast<std::int32_t>(3U << 24 | (found.utf8 & 0xFFFFFF));
      entries_[place + 1] = static_cast<std::int32_t>(1U << 24 | found.utf8 >> 24);
    }
    read_ = std::max(read_, position + found.size);
    met_unusual_ = true;
    return found.size;
  }

  HWY_INLINE char* store(char* const begin) const {
    // By how much the output has outgrown the input after each number of busy blocks.
    std::array<std::ptrdiff_t, most_listed_blocks + 1> growth;
    std::ptrdiff_t grown = growth[0] = 0;
    const std::size_t busy_blocks = survey_.busy_blocks;
    for (std::size_t busy = 0; busy < busy_blocks; ++busy) {
      char* const start = begin + survey_.busy[busy] * block_size + grown;
      char* out = start;
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d32)) {
        out = store_sized(hn::Load(d32, &entries_[busy * block_size + lane]), out);
      }
      growth[busy + 1] = grown += out - start - std::ptrdiff_t{block_size};
    }
    const std::size_t blocks = survey_.blocks;
    const std::uint8_t* const bytes = bytes_;
    for (std::size_t idle = 0; idle < blocks - busy_blocks; ++idle) {
      const std::size_t at = survey_.idle[idle];
      copy_block(bytes + at * block_size, begin + at * block_size + growth[at - idle]);
    }
    return begin + blocks * block_size + grown;
  }

  const std::uint8_t* bytes_;
  code_table table_;
  block_survey survey_;
  std::size_t read_;
  bool met_unusual_ = false;
  alignas(block_size) std::array<std::int32_t, most_listed_blocks * block_size> entries_;
  unit_list places_;  ///< Among the entries, of the characters to look up.
  unit_list codes_;
};

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
