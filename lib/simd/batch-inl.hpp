// Multi-byte text is converted in batches of blocks, each in one of two ways. The dense way looks
// every character up. The sparse way leaves ASCII out, and can go on after a long form.
#if defined(AUTOCONV_SIMD_BATCH) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_BATCH
#undef AUTOCONV_SIMD_BATCH
#else
#define AUTOCONV_SIMD_BATCH
#endif

#include "simd/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

// Masks become a flat list for a whole batch first. The loop over that list then has no branch to
// mispredict, as a loop over each block's bits would have.
inline constexpr std::size_t most_listed_blocks = 32;
using unit_list = std::array<std::uint16_t, (most_listed_blocks + 1) * block_size>;

/// How far a character that starts in a batch can reach past it.
inline constexpr std::size_t longest_tail = 3;

struct batch_result {
  std::size_t read;
  bool whole;     ///< It did not stop at a character that it cannot take.
  bool dense;     ///< The text has little ASCII.
  bool met_long;  ///< It met a character that only the sparse way takes.
};

/// `Ways` has `dense` and `sparse`, which take the bytes, the most blocks to read and the output.
template <class Ways>
HWY_INLINE progress convert_batches(std::string_view in, char* const begin, const Ways& ways) {
  constexpr int sparse_turns_for_long = 4;
  char* out = begin;
  std::size_t read = 0;
  int sparse_turns = 0;
  // Batches start small, so that little is wasted where faults come often.
  for (std::size_t most = 2; in.size() - read >= block_size + longest_tail;) {
    const std::uint8_t* bytes = bytes_of(in) + read;
    const std::size_t blocks = std::min(most, (in.size() - read - longest_tail) / block_size);
    const bool dense = sparse_turns == 0;
    const batch_result done = dense ? ways.dense(bytes, std::min(blocks, most_listed_blocks), out)
                                    : ways.sparse(bytes, blocks, out);
    read += done.read;
    if (!done.whole && !(dense && done.met_long)) break;
    sparse_turns =
        done.met_long ? sparse_turns_for_long : std::max(sparse_turns - 1, done.dense ? 0 : 1);
    most = 4 * blocks;
  }
  return {read, static_cast<std::size_t>(out - begin)};
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
