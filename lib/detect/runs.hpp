#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "detect/backlog.hpp"
#include "encoding/table.hpp"

namespace autoconv::detail {

/// Takes the input in order, as runs of bytes whose encoding is decided.
class run_sink {
 public:
  virtual ~run_sink() = default;
  /// A character may be split between runs of the same encoding. If `valid`, the run is whole
  /// characters of UTF-8.
  virtual void take(std::string_view bytes, const encoding_row& as, bool valid) = 0;
  /// A byte order mark, which is no part of the text.
  virtual void skip(std::size_t /*size*/) {}
};

class null_sink final : public run_sink {
 public:
  void take(std::string_view /*bytes*/, const encoding_row& /*as*/, bool /*valid*/) override {}
};

/// Joins neighbouring runs of one encoding, as the converter is fastest on long ones.
class run_joiner {
 public:
  struct target {
    const backlog& input;
    run_sink& sink;
  };

  void extend(const target& to, std::uint64_t end, const encoding_row& as, bool valid) {
    if (end == end_) return;
    if (&as != as_ || valid != valid_) flush(to);
    as_ = &as;
    valid_ = valid;
    end_ = end;
  }

  /// ASCII goes on in whatever encoding came before it.
  void extend_ascii(const target& to, std::uint64_t end) { extend(to, end, *as_, valid_); }

  void skip(const target& to, std::size_t size) {
    to.sink.skip(size);
    start_ = end_ += size;
  }

  void flush(const target& to) {
    if (start_ != end_) to.sink.take(to.input.between(start_, end_), *as_, valid_);
    start_ = end_;
  }

  [[nodiscard]] std::uint64_t end() const { return end_; }

 private:
  std::uint64_t start_ = 0;
  std::uint64_t end_ = 0;
  const encoding_row* as_ = &row_named("UTF-8");
  bool valid_ = true;
};

}  // namespace autoconv::detail
