#pragma once

#include <autoconv/detector.hpp>

#include <cstdint>
#include <string>
#include <string_view>

#include "detect/binary.hpp"
#include "detect/line_router.hpp"
#include "detect/opening.hpp"

namespace autoconv::detail {

/// The engine of detection: takes chunks, and gives runs of bytes with their encoding as soon as
/// that is decided. The transcoder converts the runs; the detector only wants the result.
class router {
 public:
  explicit router(const detect_options& options);

  void feed(std::string_view chunk, run_sink& sink);
  void finish(run_sink& sink);

  /// What the input seems to be if it is not text, and where that showed. No runs follow.
  [[nodiscard]] std::string_view binary() const { return binary_; }
  [[nodiscard]] std::uint64_t binary_offset() const { return binary_offset_; }
  [[nodiscard]] bool ended() const { return ended_; }
  /// Whether the threshold is reached. ASCII alone never reaches it.
  [[nodiscard]] bool is_sure() const;

  /// For all the input so far. Runs that are still held go to `rest`, without leaving this router.
  [[nodiscard]] detection result(run_sink& rest) const;

 private:
  enum class stage : std::uint8_t { opening, ascii, lines, shifted, fixed, refused };

  void advance(run_sink& sink, bool last);
  // Each returns false if it needs more input.
  bool open(const run_joiner::target& to, bool last);
  bool skip_ascii(const run_joiner::target& to, std::uint64_t end, bool last);
  bool follow_shifted(const run_joiner::target& to, std::uint64_t end, bool last);

  void start_lines();
  void refuse(std::string_view format, std::uint64_t offset);
  [[nodiscard]] const priors& known() const { return lines_.jury().known(); }
  [[nodiscard]] detection summary(bool ended) const;
  void add_opening_doubt(detection& result, bool ended) const;
  [[nodiscard]] std::string_view language_of_sample(const encoding_row& row) const;

  backlog input_;
  run_joiner runs_;
  line_router lines_;
  control_watch controls_;
  stage stage_ = stage::opening;
  opening opening_;
  const encoding_row* fixed_ = nullptr;    ///< The encoding of all the rest, if there is one.
  const encoding_row* shifted_ = nullptr;  ///< The 7-bit encoding that was met, if any.
  bool allow_binary_;
  bool ended_ = false;
  std::string_view binary_;
  std::uint64_t binary_offset_ = 0;

  std::string head_;
  /// The text around the first byte that is not ASCII, for the language of UTF-8.
  std::string sample_;
  std::uint64_t sample_start_ = 0;
};

}  // namespace autoconv::detail
