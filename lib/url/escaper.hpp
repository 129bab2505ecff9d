#pragma once

#include <autoconv/encoding.hpp>

#include <memory>
#include <string>
#include <string_view>

#include "convert/codec.hpp"
#include "url/characters.hpp"
#include "url/percent.hpp"

namespace autoconv::detail {

/// Writes characters above ASCII as the escapes of one encoding.
class escaper {
 public:
  explicit escaper(encoding to) : to_(to), encoder_(make_encoder(url_encoding(to))) {}

  /// `text` is valid UTF-8. As in browsers, a trail byte that is a letter or digit stays bare.
  /// Throws conversion_error, which counts from `offset`, for a character that has no code.
  void append(std::string_view text, std::uint64_t offset, std::string& out) {
    if (encoder_) {
      bytes_.clear_spill();
      const std::size_t done = encoder_->encode(text, bytes_);
      if (done < text.size()) {
        throw conversion_error(
            {fault_kind::unmappable, offset + done, {}, read_utf8(text.substr(done)).code, to_});
      }
      text = bytes_.spilled();
    }
    append_percent_encoded(text, unreserved_bytes, out);
  }

  [[nodiscard]] encoding target() const { return to_; }

 private:
  encoding to_;
  std::unique_ptr<encoder> encoder_;
  output bytes_;
};

}  // namespace autoconv::detail
