#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>

namespace autoconv::detail {

/// Where converted bytes go. It always has room, so no stage needs to stop halfway: they go
/// straight into a borrowed buffer while that lasts, and then spill into storage of its own.
class output {
 public:
  /// Room for `size` bytes, valid until the next call.
  char* reserve(std::size_t size) {
    if (spill_end_ == 0 && size <= room()) {
      cursor_ = &written_;
      return borrowed_.data() + written_;
    }
    if (spill_end_ + size > capacity_) grow(spill_end_ + size);
    cursor_ = &spill_end_;
    return spill_.get() + spill_end_;
  }

  /// Keeps the first bytes of what was last reserved.
  void commit(std::size_t size) { *cursor_ += size; }

  void append(std::string_view bytes) {
    const std::size_t fitting = spill_end_ == 0 ? std::min(room(), bytes.size()) : 0;
    for (const std::string_view part : {bytes.substr(0, fitting), bytes.substr(fitting)}) {
      if (!part.empty()) commit(part.copy(reserve(part.size()), part.size()));
    }
  }

  void borrow(std::span<char> buffer) {
    borrowed_ = buffer;
    written_ = 0;
  }
  /// How much of the borrowed buffer is filled, and how much is free.
  [[nodiscard]] std::size_t written() const { return written_; }
  [[nodiscard]] std::size_t room() const { return borrowed_.size() - written_; }

  [[nodiscard]] std::string_view spilled() const {
    return {spill_.get() + spill_begin_, spill_end_ - spill_begin_};
  }
  void clear_spill() { spill_begin_ = spill_end_ = 0; }

  /// Moves spilled bytes to the borrowed buffer. Returns whether all of them fitted.
  bool drain() {
    const std::size_t size = std::min(room(), spilled().size());
    if (size != 0) std::memcpy(borrowed_.data() + written_, spilled().data(), size);
    written_ += size;
    spill_begin_ += size;
    if (spill_begin_ == spill_end_) clear_spill();
    return spill_end_ == 0;
  }

 private:
  using storage = char[];

  void grow(std::size_t needed) {
    // Each move touches fresh pages, so the first megabytes come in few steps.
    capacity_ = std::max(needed, (capacity_ < std::size_t{1} << 20 ? 8 : 2) * capacity_);
    auto larger = std::make_unique_for_overwrite<storage>(capacity_);
    if (spill_end_ != 0) std::memcpy(larger.get(), spill_.get(), spill_end_);
    spill_ = std::move(larger);
  }

  std::span<char> borrowed_;
  std::size_t written_ = 0;
  std::unique_ptr<storage> spill_;
  std::size_t capacity_ = 0;
  std::size_t spill_begin_ = 0;
  std::size_t spill_end_ = 0;
  std::size_t* cursor_ = nullptr;
};

}  // namespace autoconv::detail
