#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "files/file.hpp"

namespace autoconv::migrate {

/// Bytes of any size in bounded memory: beyond `piece_size` they are kept in a file. Copies and
/// slices share their storage, and any thread may read them.
class blob {
 public:
  static constexpr std::size_t piece_size = std::size_t{4} << 20;

  blob() = default;
  explicit blob(std::string bytes);
  /// The first `size` bytes of a regular file.
  blob(files::file source, std::uint64_t size);
  /// All that can be read from a file, a pipe or a terminal.
  static blob of(files::file source);

  /// Only for a blob that is being built, and has no copies yet.
  void append(std::string_view bytes);
  void append(std::string&& bytes);
  void append(const blob& more);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] blob slice(std::uint64_t from, std::uint64_t size = UINT64_MAX) const;

  /// As much of that range as there is. The view is into this blob or into `scratch`.
  [[nodiscard]] std::string_view read(std::uint64_t from, std::size_t size,
                                      std::string& scratch) const;
  [[nodiscard]] std::string head(std::size_t size) const;
  void for_each_piece(const std::function<void(std::string_view)>& visit) const;
  void for_each_line(const std::function<void(std::string_view)>& visit) const;
  void write_to(const files::file& out) const;

  friend bool operator==(const blob& a, const blob& b);

 private:
  std::shared_ptr<std::string> memory_;
  std::shared_ptr<files::file> file_;
  std::uint64_t start_ = 0;
  std::uint64_t size_ = 0;
};

/// Whether a failure is a full disk, after which nothing else would succeed.
bool is_out_of_space(const std::exception& error);

}  // namespace autoconv::migrate
