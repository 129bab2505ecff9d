// The output of a batch that has much ASCII, while it is put together.
#if defined(AUTOCONV_SIMD_SHEET) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_SHEET
#undef AUTOCONV_SIMD_SHEET
#else
#define AUTOCONV_SIMD_SHEET
#endif

#include "simd/batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

/// A block is idle if it is ASCII and follows ASCII, and is just copied. Each byte of a busy block
/// has a place for a table entry: ASCII gets its own, and the rest are empty unless they are set.
class entry_sheet {
 public:
  HWY_INLINE entry_sheet(const std::uint8_t* bytes, std::size_t most) : bytes_(bytes) {
    most = std::min(most, most_blocks);
    std::size_t at = 0;
    std::size_t listed = 0;
    for (std::uint64_t before = 0; at < most; ++at) {
      prefetch_after(bytes + at * block_size);
      const std::uint64_t high = high_mask(bytes + at * block_size);
      if (listed == most_busy_blocks) break;
      busy_[listed] = idle_[at - listed] = static_cast<std::uint8_t>(at);
      listed += (high | std::exchange(before, high >> 63)) != 0 ? 1 : 0;
    }
    blocks_ = at;
    busy_blocks_ = listed;
    entries_[listed * block_size] = 0;
  }

  /// The bytes in the batch.
  [[nodiscard]] std::size_t size() const { return blocks_ * block_size; }

  /// Lists the characters that are not ASCII, and returns their count. `framer.frame(block, high)`
  /// gives the starts of the characters in each busy block.
  template <class Framer>
  HWY_INLINE std::size_t list(Framer& framer) {
    std::uint16_t* end = places_.data();
    auto places = hn::Iota(d16, 0);
    for (std::size_t busy = 0, count = busy_blocks_; busy < count; ++busy) {
      const std::uint8_t* block = bytes_ + busy_[busy] * block_size;
      const std::uint64_t high = high_mask(block);
      const std::uint64_t starts = framer.frame(block, high);
      set_ascii(block, starts & ~high, &entries_[busy * block_size]);
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d16)) {
        end = store_chosen(places, (starts & high) >> lane, end);
        places = hn::Add(places, hn::Set(d16, hn::Lanes(d16)));
      }
    }
    return static_cast<std::size_t>(end - places_.data());
  }

  /// Where a listed character is in the batch.
  [[nodiscard]] std::size_t position(std::size_t index) const {
    return busy_[places_[index] / block_size] * block_size + places_[index] % block_size;
  }
  /// Its bytes, and perhaps more.
  [[nodiscard]] std::string_view bytes(std::size_t index) const {
    return {reinterpret_cast<const char*>(bytes_) + position(index), 1 + longest_tail};
  }

  /// Sets the entries that `look_up` gives for every `Step`-th character from `index` on, while
  /// they are plain. Returns where it stopped.
  template <std::size_t Step = 1, class LookUp>
  HWY_INLINE std::size_t set_plain(std::size_t index, std::size_t count, LookUp look_up) {
#pragma GCC unroll 4
    for (; index < count; index += Step) {
      const entry found = look_up(index);
      if (!is_plain(found)) break;
      entries_[places_[index]] = found;
    }
    return index;
  }

  /// Sets any entry that has output. Returns false if it cannot.
  bool set_any(std::size_t index, entry found, bool has_second_byte) {
    if (is_plain(found)) {
      entries_[places_[index]] = found;
      return true;
    }
    // Four bytes take the place of the character's second byte too.
    if (found <= ask_icu || !has_second_byte) return false;
    entries_[places_[index]] = 3U << 24 | (found & 0xFFFFFF);
    entries_[places_[index] + 1] = 1U << 24 | found >> 24;
    return true;
  }

  /// Ends the batch before a listed character, and returns its position.
  std::size_t cut(std::size_t index) {
    busy_blocks_ = places_[index] / block_size + 1;
    blocks_ = position(index) / block_size + 1;
    std::fill(&entries_[places_[index]], entries_.data() + busy_blocks_ * block_size + 1, 0);
    return position(index);
  }

  /// Closes the entries up, copies the idle blocks between them, and returns the end.
  HWY_INLINE char* store(char* const begin) const {
    // By how much the output has outgrown the input after each number of busy blocks.
    std::array<std::ptrdiff_t, most_busy_blocks + 1> growth;
    std::ptrdiff_t grown = growth[0] = 0;
    const std::size_t busy_blocks = busy_blocks_;
    const hn::RebindToUnsigned<decltype(d32)> d;
    for (std::size_t busy = 0; busy < busy_blocks; ++busy) {
      char* const start = begin + (static_cast<std::ptrdiff_t>(busy_[busy] * block_size) + grown);
      char* out = start;
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d)) {
        out = store_sized(hn::BitCast(d32, hn::Load(d, &entries_[busy * block_size + lane])), out);
      }
      growth[busy + 1] = grown += out - start - std::ptrdiff_t{block_size};
    }
    const std::uint8_t* const bytes = bytes_;
    for (std::size_t idle = 0, count = blocks_ - busy_blocks; idle < count; ++idle) {
      const std::ptrdiff_t at = idle_[idle] * std::ptrdiff_t{block_size};
      copy_block(bytes + at, begin + (at + growth[idle_[idle] - idle]));
    }
    // The last entry may have spilled past the last block.
    return store_entry(entries_[busy_blocks * block_size],
                       begin + (static_cast<std::ptrdiff_t>(size()) + grown));
  }

 private:
  static constexpr std::size_t most_blocks = 128;
  static constexpr std::size_t most_busy_blocks =
      most_listed_blocks / 2;  // leaves the cache to the table

  HWY_INLINE static void set_ascii(const std::uint8_t* block, std::uint64_t chosen, entry* out) {
    const hn::RebindToUnsigned<decltype(d32)> d;
    const hn::Rebind<std::uint8_t, decltype(d)> narrow;
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(d)) {
      const std::uint64_t bits = chosen >> lane;
      const auto ascii =
          hn::Or(hn::PromoteTo(d, hn::LoadU(narrow, block + lane)), hn::Set(d, 1U << 24));
      const auto kept = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&bits));
      hn::Store(hn::IfThenElseZero(kept, ascii), d, out + lane);
    }
  }

  alignas(block_size) std::array<entry, most_busy_blocks * block_size + 1> entries_;
  unit_list places_;  ///< Among the entries, of the listed characters.
  std::array<std::uint8_t, most_busy_blocks> busy_;
  std::array<std::uint8_t, most_blocks> idle_;
  const std::uint8_t* bytes_;
  std::size_t blocks_;
  std::size_t busy_blocks_;
};

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
