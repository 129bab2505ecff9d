// POSIX files whose every failure is a std::system_error that says what was being done.
#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace autoconv::files {

/// Throws for the current `errno`.
[[noreturn]] void throw_errno(const std::string& doing);

class file {
 public:
  explicit file(int descriptor = -1) : descriptor_(descriptor) {}
  file(file&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  file& operator=(file&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~file();

  static file open(const std::filesystem::path& path, int flags, mode_t mode = 0666);
  /// Another descriptor for a standard stream.
  static file duplicate(int descriptor);

  /// Returns what has arrived, waiting only if that is nothing; 0 at the end.
  [[nodiscard]] std::size_t read(std::span<char> buffer) const;
  void write(std::string_view bytes) const;
  [[nodiscard]] struct stat status() const;
  /// Some file systems report a full disk only here.
  void close();

  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

}  // namespace autoconv::files
