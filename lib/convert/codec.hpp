// Decoders turn an encoding into UTF-8, and encoders turn UTF-8 into an encoding. Both stop at the
// first fault, and leave what to do about it to the pipeline.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "convert/output.hpp"
#include "encoding/table.hpp"

namespace autoconv::detail {

/// No decoder leaves more than this many bytes unread for want of the rest of a sequence.
inline constexpr std::size_t longest_incomplete = 4;

struct decoded {
  /// Includes `bad`. If short of the input with no fault, the rest is an incomplete sequence.
  std::size_t read = 0;
  /// The malformed bytes that it stopped after. Valid until the next call.
  std::string_view bad{};
  bool truncated = false;
};

class decoder {
 public:
  virtual ~decoder() = default;
  virtual decoded decode(std::string_view in, output& out, bool last) = 0;
  /// The bytes of an unfinished character that it has read all the same.
  [[nodiscard]] virtual std::size_t pending() const { return 0; }
  [[nodiscard]] virtual std::unique_ptr<decoder> clone() const = 0;
};

class encoder {
 public:
  virtual ~encoder() = default;
  /// `text` is valid UTF-8. Returns its size, or the position of a character that has no code.
  virtual std::size_t encode(std::string_view text, output& out) = 0;
  /// Returns to the initial shift state.
  virtual void finish(output& /*out*/) {}
};

std::unique_ptr<decoder> make_decoder(const encoding_row& row);
/// Null for UTF-8, which needs none.
std::unique_ptr<encoder> make_encoder(const encoding_row& row);

}  // namespace autoconv::detail
