#include "autoconv/chunks.hpp"

namespace autoconv::cli {
namespace {

constexpr off_t worth_a_thread = off_t{1} << 22;
constexpr std::size_t cached_chunk = std::size_t{1} << 16;

}  // namespace

chunk_reader::chunk_reader(const files::file& input)
    : input_(&input), slots_(std::make_unique_for_overwrite<std::array<slot, slot_count>>()) {
  const struct stat status = input.status();
  // A read from anything but a regular file may never return, and could not be cancelled.
  if (S_ISREG(status.st_mode) && status.st_size > worth_a_thread &&
      std::thread::hardware_concurrency() > 1) {
    thread_ = std::jthread([this](const std::stop_token& stop) { read_ahead(stop); });
  }
}

// NOLINTNEXTLINE(bugprone-exception-escape): posting fails only if the count overflows
chunk_reader::~chunk_reader() {
  thread_.request_stop();
  free_.post();
}

void chunk_reader::read_ahead(const std::stop_token& stop) {
  for (std::size_t count = 0;; ++count) {
    free_.wait();
    if (stop.stop_requested()) return;
    slot& next = (*slots_)[count % slot_count];
    try {
      next.size = input_->read(next.bytes);
    } catch (...) {
      next.size = 0;
      next.error = std::current_exception();
    }
    const bool ended = next.size == 0;
    filled_.post();
    if (ended) return;
  }
}

std::string_view chunk_reader::next() {
  if (!thread_.joinable()) {
    char* const bytes = (*slots_)[0].bytes.data();
    return {bytes, input_->read({bytes, cached_chunk})};
  }
  if (taken_ != 0) free_.post();
  filled_.wait();
  const slot& ready = (*slots_)[taken_++ % slot_count];
  if (ready.error) std::rethrow_exception(ready.error);
  return {ready.bytes.data(), ready.size};
}

}  // namespace autoconv::cli
