// Legacy encodings to UTF-8.
#if defined(AUTOCONV_SIMD_DECODE) == defined(HWY_TARGET_TOGGLE)
#ifdef AUTOCONV_SIMD_DECODE
#undef AUTOCONV_SIMD_DECODE
#else
#define AUTOCONV_SIMD_DECODE
#endif

#include "simd/double-inl.hpp"
#include "simd/single-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace autoconv::detail::HWY_NAMESPACE {

inline progress decode_blocks(std::string_view in, char* out, const code_table& table) {
  return table.form() == form::single_byte ? decode_single(in, out, table.decode_entries())
                                           : convert_batches(in, out, double_byte_decoder{table});
}

inline progress decode_legacy(std::string_view in, char* out, const code_table& table) {
  constexpr std::size_t worth_padding = 12;
  const progress most = decode_blocks(in, out, table);
  const std::string_view rest = in.substr(most.read);
  if (rest.size() < worth_padding || rest.size() >= 2 * block_size) return most;
  // The end is made up to whole blocks with NULs, which complete no character and give a byte each.
  static_assert(kernel_slack >= 2 * block_size, "for the NULs, and a vector stored after them");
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
