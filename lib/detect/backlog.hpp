#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace autoconv::detail {

/// Lets a reader of chunks see its input as one text, addressed by offset. Chunks are read where
/// they lie; only what the reader still needs is copied.
class backlog {
 public:
  /// Calls `process` one or more times, with more of the chunk in view each time. It returns the
  /// first offset that it still needs.
  template <typename Process>
  void feed(std::string_view chunk, Process process) {
    const std::uint64_t chunk_start = end();
    std::size_t used = 0;
    while (!kept_.empty() && used < chunk.size()) {
      const std::string_view piece = chunk.substr(used, std::max(first_piece, used));
      make_room(piece.size());
      kept_ += piece;
      used += piece.size();
      const std::uint64_t needed = process();
      if (needed >= chunk_start && used < chunk.size()) {
        kept_.clear();
      } else if (needed - start_ > first_piece + kept_.size() / 2) {
        kept_.erase(0, needed - start_);
        start_ = needed;
      }
    }
    if (used == chunk.size()) return;
    start_ = chunk_start;
    borrowed_ = chunk;
    const std::uint64_t needed = process();
    kept_ = from(needed);
    start_ = needed;
    borrowed_ = {};
  }

  [[nodiscard]] std::uint64_t start() const { return start_; }
  [[nodiscard]] std::uint64_t end() const { return start_ + text().size(); }
  [[nodiscard]] std::string_view from(std::uint64_t offset) const {
    return text().substr(offset - start_);
  }
  [[nodiscard]] std::string_view between(std::uint64_t first, std::uint64_t last) const {
    return text().substr(first - start_, last - first);
  }

 private:
  static constexpr std::size_t first_piece = 512;

  /// Each move touches fresh pages, so the first megabytes come in few steps.
  void make_room(std::size_t more) {
    const std::size_t needed = kept_.size() + more;
    if (needed > kept_.capacity() && needed < std::size_t{1} << 20) kept_.reserve(8 * needed);
  }

  [[nodiscard]] std::string_view text() const { return borrowed_.empty() ? kept_ : borrowed_; }

  std::uint64_t start_ = 0;
  std::string kept_;
  std::string_view borrowed_;
};

}  // namespace autoconv::detail
