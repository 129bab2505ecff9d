#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace autoconv::cli {

/// Such as "12.3 MB".
std::string byte_size(std::uint64_t bytes);

/// One line on standard error, drawn only if that is a terminal. Use it
/// from one thread, and call `clear` before printing anything else.
class progress_bar {
 public:
  explicit progress_bar(bool wanted = true);
  progress_bar(const progress_bar&) = delete;
  progress_bar& operator=(const progress_bar&) = delete;
  ~progress_bar() { clear(); }

  /// A total of 0 is unknown.
  void start(std::string_view stage, std::uint64_t total_bytes);
  void advance(std::uint64_t bytes);
  void clear();

 private:
  using clock = std::chrono::steady_clock;

  bool enabled_;
  bool drawn_ = false;
  std::string stage_;
  std::uint64_t total_ = 0;
  std::uint64_t done_ = 0;
  clock::time_point started_ = clock::now();
  clock::time_point next_draw_{};
};

}  // namespace autoconv::cli
