#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "detect/ranking.hpp"
#include "detect/screen.hpp"
#include "simd/kernels.hpp"

namespace autoconv::detail {

/// ASCII bytes that are never part of a longer sequence in any candidate. Text splits into tokens
/// at them in the same way for all the candidates.
constexpr bool is_separator(char c) {
  const auto byte = static_cast<std::uint8_t>(c);
  return byte < '0' || (byte > '9' && byte < '@');
}

/// The cost so far of every pair of a candidate encoding and a language.
class evidence {
 public:
  /// `among` is not empty.
  evidence(const priors& known, encoding_set among);

  /// Scores the tokens that have bytes above ASCII, and a bounded sample of the others for their
  /// language. If `cut`, the last token goes on after `text`.
  void add(std::string_view text, bool cut = false);
  /// The same with no sample, for a caller that knows the language or has no time.
  /// If `until_decided`, it stops once a single candidate is left.
  void add_disputed(std::string_view text, bool cut = false, bool until_decided = false);

  void favour(std::size_t candidate, int bonus);
  /// The set must share a candidate with `live`.
  void keep_only(encoding_set survivors) { live_ &= survivors; }

  /// Those that have not fallen hopelessly behind.
  [[nodiscard]] encoding_set live() const { return live_; }
  [[nodiscard]] std::size_t high_bytes() const { return high_bytes_; }
  [[nodiscard]] std::size_t scored_tokens() const { return scored_tokens_; }
  /// The cost of the likeliest pair for the tokens that were scored.
  [[nodiscard]] int best_cost() const { return spent_; }
  /// Whether even the best reading is hardly likelier than random bytes, as in an encoding that is
  /// not among the candidates.
  [[nodiscard]] bool fits_poorly() const;
  /// The lowest cost of a candidate above that of the best. Only for the live.
  [[nodiscard]] int deficit(std::size_t candidate) const { return floors_[candidate]; }

  /// The same in each language.
  [[nodiscard]] lane_costs costs_of(std::size_t candidate) const;

  /// Pools the candidates that read `bytes` alike.
  [[nodiscard]] ranking rank(const high_byte_set& bytes) const;
  [[nodiscard]] ranking rank() const { return rank(seen_); }

 private:
  void add_token(std::string_view token, bool cut);
  void add_context(std::string_view word);
  bool is_repeat(std::string_view token);
  void weigh(std::string_view token, bool cut, int high_bytes);
  [[nodiscard, gnu::always_inline]] inline lane_costs language_costs(std::size_t candidate) const;
  [[nodiscard]] lane_costs context_costs() const;

  encoding_set live_;
  priors known_;
  /// The cost of each candidate in its best language.
  candidate_costs floors_;
  /// What each language costs above that floor; set only for those that were scored in full.
  std::array<lane_costs, candidate_count> above_floor_;
  encoding_set detailed_ = 0;
  lane_costs context_{};
  int context_words_ = 0;
  std::size_t high_bytes_ = 0;
  int spent_ = 0;
  std::uint64_t scored_bytes_ = 0;
  std::size_t scored_tokens_ = 0;
  high_byte_set seen_;
  std::array<std::uint32_t, 64> recent_tokens_{};
};

/// The candidates that read all of `bytes` as this one does.
encoding_set agreeing_with(std::size_t candidate, const high_byte_set& bytes);

}  // namespace autoconv::detail
