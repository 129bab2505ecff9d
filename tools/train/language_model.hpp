#pragma once

#include <filesystem>
#include <unordered_map>
#include <vector>

#include "detect/words.hpp"

namespace autoconv::train {

using detail::gram_key;

/// An n-gram's term in the sum that scores a word.
struct term {
  gram_key key;
  int cost;
};

/// One language's interpolated n-gram model with absolute discounting.
class language_model {
 public:
  explicit language_model(detail::script writing) : script_(writing) {}

  /// A file written by corpus.py.
  void count(const std::filesystem::path& file, const detail::character_table& characters);
  /// Smooths the counts, and gives each n-gram its worth: the error that dropping it would cause.
  void estimate();

  void collect_worth(std::vector<float>& all) const;
  /// The n-grams worth at least `least`, as terms that add up to their backed-off cost.
  [[nodiscard]] std::vector<term> terms(float least) const;

 private:
  struct gram {
    double count = 0;
    double discounted = 0;
    double kept_after = 0;  ///< The discounted counts of the n-grams that continue it.
    double probability = 0;
    float worth = 0;
  };

  [[nodiscard]] double left_over(gram_key context) const;
  [[nodiscard]] double importance(gram_key key) const;

  detail::script script_;
  std::unordered_map<gram_key, gram> grams_;
  std::vector<gram_key> by_order_;
};

}  // namespace autoconv::train
