#pragma once

#include <boost/interprocess/sync/interprocess_semaphore.hpp>

#include <array>
#include <cstddef>
#include <exception>
#include <memory>
#include <string_view>
#include <thread>

#include "files/file.hpp"

namespace autoconv::cli {

/// Gives a file chunk by chunk. Copying a large file out of the page cache takes about half as
/// long as converting it, so a second thread does that ahead.
class chunk_reader {
 public:
  explicit chunk_reader(const files::file& input);
  chunk_reader(const chunk_reader&) = delete;
  chunk_reader& operator=(const chunk_reader&) = delete;
  ~chunk_reader();  // NOLINT(bugprone-exception-escape): see the definition

  /// Valid until the next call. Empty at the end, after which it must not be called.
  std::string_view next();

 private:
  // The standard one can lose a wake-up in GCC 12's library.
  using semaphore = boost::interprocess::interprocess_semaphore;

  struct slot {
    alignas(64) std::array<char, std::size_t{1} << 18> bytes;
    std::size_t size;
    std::exception_ptr error;
  };
  static constexpr std::size_t slot_count = 4;

  void read_ahead(const std::stop_token& stop);

  const files::file* input_;
  std::unique_ptr<std::array<slot, slot_count>> slots_;
  std::size_t taken_ = 0;
  semaphore free_{slot_count};
  semaphore filled_{0};
  std::jthread thread_;
};

}  // namespace autoconv::cli
