// The bytes of an archive, whether it is plain, gzipped or zstd, and what is wrong with them.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "migrate/warc/decompress.hpp"

namespace autoconv::migrate {

class archive_stream {
 public:
  /// A place past which the bytes cannot be followed.
  struct rupture {
    std::uint64_t offset;
    std::string cause;
  };

  /// Reading throws too_large if more than `cap` bytes come out of decompression.
  archive_stream(blob input, std::uint64_t cap);

  /// Some of the next bytes; none at the end or at a rupture.
  std::string_view peek();
  void skip(std::size_t size);
  /// Makes these the next bytes again.
  void unread(const blob& bytes);

  /// After `peek`: whether its first byte is the first of a compressed member.
  [[nodiscard]] bool at_member_start() const { return fresh_; }
  /// After `peek`: where its bytes are in the file, or where their compressed member is.
  [[nodiscard]] std::uint64_t offset() const { return members_ ? member_start_ : delivered_; }
  /// How much of the file has been read.
  [[nodiscard]] std::uint64_t progress() const {
    return members_ ? members_->position() : delivered_;
  }
  [[nodiscard]] bool is_plain() const { return !coding_; }
  [[nodiscard]] std::uint64_t delivered() const { return delivered_; }

  /// After an empty `peek`: nothing at the end; otherwise goes on at the next member.
  std::optional<rupture> pass_rupture();

 private:
  void decompress_more();
  [[nodiscard]] std::uint64_t next_magic(std::uint64_t from) const;

  blob input_;
  std::uint64_t cap_;
  std::optional<coding> coding_;
  std::optional<member_reader> members_;
  std::deque<blob> queued_;  ///< To be read before anything more is decompressed.
  blob held_;
  std::string scratch_;
  std::string_view rest_;
  std::optional<rupture> rupture_;
  std::uint64_t member_start_ = 0;
  std::uint64_t delivered_ = 0;
  std::uint64_t expanded_ = 0;
  bool in_member_ = false;
  bool fresh_ = false;
};

}  // namespace autoconv::migrate
