#pragma once

#include <autoconv/url.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "url/judge.hpp"

namespace autoconv::detail {

/// Gathers a report.
class notes {
 public:
  void unsure(std::uint64_t offset, std::string_view component, const verdict& found);
  void too_long(std::uint64_t offset);
  /// For each piece of a component that is too long to hold. It is noted once, if it has escapes.
  void overflow(std::uint64_t offset, std::string_view piece);
  void unmappable(const fault& cause);

  url::report take() { return std::exchange(report_, {}); }

 private:
  url::report report_;
  std::uint64_t overflow_start_ = 0;
  std::uint64_t overflow_end_ = UINT64_MAX;
  bool overflow_noted_ = false;
};

}  // namespace autoconv::detail
