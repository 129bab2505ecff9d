// Tells text from other data, without holding any text back for it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace autoconv::detail {

/// What the signature at the start of a file says it is, or an empty view. Nothing if more input
/// is needed to tell.
std::optional<std::string_view> format_by_signature(std::string_view head, bool last);

/// Looks for control bytes in the variety or the runs that no text has.
class control_watch {
 public:
  static constexpr std::size_t limit = 4096;

  /// `head` is the start of the input, and may grow from call to call.
  bool proves_binary(std::string_view head);
  /// Of the byte that proved it.
  [[nodiscard]] std::size_t position() const { return checked_; }

 private:
  std::size_t checked_ = 0;
  std::uint32_t kinds_ = 0;
  std::size_t controls_ = 0;
  std::size_t zeros_ = 0;
};

}  // namespace autoconv::detail
