#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "detect/priors.hpp"

namespace autoconv::detail {

inline constexpr std::uint64_t usual_line = 64;

/// A line that is well-formed UTF-8, or nearly, in a stream that has legacy text.
struct doubtful_line {
  std::string_view text;
  bool cut;
  std::uint64_t offset;
  std::uint64_t utf8_lines;  ///< Before it.
};

/// Weighs such lines as UTF-8 against the stream's legacy encoding.
class line_duels {
 public:
  /// The margin when the loser is hopeless.
  static constexpr int outright = INT16_MAX;

  /// By how much UTF-8 is the cheaper reading. `lane` is the language of the legacy text.
  int margin(const priors& known, const doubtful_line& line, std::size_t rival, std::size_t lane);

 private:
  /// Logs and lists repeat their lines, and a short one takes far longer to weigh than to convert.
  struct remembered {
    std::size_t key = 0;
    int margin = 0;
  };
  std::vector<remembered> recent_;
  std::size_t weighed_ = 0;
};

}  // namespace autoconv::detail
