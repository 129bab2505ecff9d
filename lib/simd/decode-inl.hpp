// Legacy encodings to UTF-8. Only the table differs between the double-byte ones.
#if defined(AUTOCONV_SIMD_DECODE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_DECODE
#undef AUTOCONV_SIMD_DECODE
#else
#define AUTOCONV_SIMD_DECODE
#endif

#include "simd/dense-inl.hpp"
#include "simd/single-inl.hpp"
#include "simd/sparse-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

inline progress decode_double(std::string_view in, char* const begin, const code_table table) {
  char* out = begin;
  std::size_t read = 0;
  bool dense = true;
  // Batches start small, so that little is wasted where damage comes often.
  for (std::size_t most = 2; in.size() - read >= block_size + longest_tail;) {
    const std::uint8_t* bytes = bytes_of(in) + read;
    const std::size_t blocks = std::min(most, (in.size() - read - longest_tail) / block_size);
    const batch_result done = dense ? decode_dense(bytes, blocks, out, table)
                                    : sparse_decoder(bytes, blocks, table).decode(out);
    read += done.read;
    // Only the sparse way takes long forms.
    if (!done.whole && !(dense && table.read(in.substr(read)).utf8 > ask_icu)) break;
    dense = done.dense;
    most = 2 * blocks;
  }
  return {read, static_cast<std::size_t>(out - begin)};
}

HWY_INLINE progress decode_blocks(std::string_view in, char* out, const code_table& table) {
  return table.form() == form::single_byte ? decode_single(in, out, table.decode_entries())
                                           : decode_double(in, out, table);
}

inline progress decode_legacy(std::string_view in, char* out, const code_table& table) {
  constexpr std::size_t worth_padding = 12;
  const progress most = decode_blocks(in, out, table);
  const std::string_view rest = in.substr(most.read);
  if (rest.size() < worth_padding || rest.size() >= 2 * block_size) return most;
  // The end is made up to whole blocks with NULs, which complete no character and give a byte each.
  std::array<char, 3 * block_size> padded{};
  rest.copy(padded.data(), rest.size());
  const std::size_t size = (rest.size() + 2 * block_size - 1) / block_size * block_size;
  const progress end = decode_blocks({padded.data(), size}, out + most.written, table);
  const std::size_t padding = end.read - std::min(end.read, rest.size());
  return {most.read + end.read - padding, most.written + end.written - padding};
}

}  // namespace autoconv::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
