// Compressed members, be they the records of an archive or the body of a response.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "migrate/base/blob.hpp"

namespace autoconv::migrate {

enum class coding { gzip, zlib, raw_deflate, zstd, brotli };

inline constexpr std::string_view gzip_magic = "\x1F\x8B\x08";
inline constexpr std::string_view zstd_magic = "\x28\xB5\x2F\xFD";

/// For the two codings that announce themselves.
std::optional<coding> coding_by_magic(std::string_view head);

enum class member_state { going, ended, truncated, corrupt };

class decompressor;

class member_reader {
 public:
  struct piece {
    std::string_view bytes;  ///< Valid until the next call.
    member_state state;
  };

  member_reader(blob input, coding used, std::string dictionary = {});
  member_reader(const member_reader&) = delete;
  member_reader& operator=(const member_reader&) = delete;
  ~member_reader();

  /// Up to `blob::piece_size` bytes. After any state but `going`, a new member starts.
  piece next();

  [[nodiscard]] std::uint64_t position() const { return position_; }
  void seek(std::uint64_t position);

 private:
  std::string_view window();
  std::optional<piece> whole_gzip_member();

  blob input_;
  coding coding_;
  std::string dictionary_;
  std::unique_ptr<decompressor> stream_;
  std::unique_ptr<char[]> out_;
  std::string scratch_;
  std::string_view window_;
  std::uint64_t window_start_ = 0;
  std::uint64_t position_ = 0;
};

/// Thrown when decompression would pass its cap.
struct too_large : std::runtime_error {
  explicit too_large(std::uint64_t cap)
      : std::runtime_error("it expands to more than " + std::to_string(cap) +
                           " bytes; --max-expansion raises that cap") {}
};

/// Nothing unless the input is whole and sound.
std::optional<blob> decompress(const blob& input, coding used, std::uint64_t cap);

}  // namespace autoconv::migrate
