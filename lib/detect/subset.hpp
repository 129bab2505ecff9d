#pragma once

#include <string>
#include <string_view>

#include "detect/runs.hpp"
#include "simd/kernels.hpp"

namespace autoconv::detail {

/// Finds the narrowest standard that the legacy runs of a text fit.
class subset_finder final : public run_sink {
 public:
  void take(std::string_view bytes, const encoding_row& as, bool valid) override;
  [[nodiscard]] const encoding_row& narrowest(const encoding_row& detected) const;

 private:
  /// Returns the bytes read, which leaves an incomplete sequence.
  std::size_t read_sequences(std::string_view bytes, const encoding_row& as);

  high_byte_set unseen_ = high_byte_set::full();  ///< In single-byte text.
  std::uint64_t ruled_out_ = 0;  ///< Narrow multi-byte rows, counted from the first narrow row.
  std::string incomplete_;
};

}  // namespace autoconv::detail
