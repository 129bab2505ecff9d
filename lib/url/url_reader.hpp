#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "url/judge.hpp"

namespace autoconv::detail {

/// Decides the components of one URL after another, each with the others as a prior.
class url_reader {
 public:
  struct part {
    unescaped component;
    verdict found;
  };

  explicit url_reader(const url::options& settings) : judge_(settings), peel_(settings.peel) {}

  /// The components that are not ASCII, in order; valid until the next call. If `among_binary`,
  /// only percent escapes are taken for text.
  std::span<const part> read(std::string_view url, bool among_binary = false);

  /// The components that the latest call left out for their length.
  [[nodiscard]] std::span<const std::string_view> too_long() const { return too_long_; }
  /// What the latest URL says of one of its components.
  [[nodiscard]] clues clues_for(std::string_view component) const;
  /// Makes the latest URL a prior for those to come.
  void learn();

  [[nodiscard]] const detail::judge& judge() const { return judge_; }

 private:
  void add(std::string_view text, bool among_binary);

  detail::judge judge_;
  bool peel_;
  std::vector<part> parts_;  ///< Only the first `count_` are in use.
  std::size_t count_ = 0;
  std::vector<std::string_view> too_long_;
  std::string_view path_;
  clues clues_;
};

}  // namespace autoconv::detail
