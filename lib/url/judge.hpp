#pragma once

#include <autoconv/url.hpp>

#include "detect/ranking.hpp"
#include "url/history.hpp"
#include "url/unescaped.hpp"

namespace autoconv::detail {

struct sample;

/// What the surroundings of a component say of it.
struct clues {
  const encoding_row* label = nullptr;
  encoding_set host = 0;
  encoding_set neighbours = 0;  ///< What the URL's other components surely are.
};

struct verdict {
  const encoding_row* row = nullptr;  ///< Null if the bytes are not text.
  double confidence = 0;
  const encoding_row* rival = nullptr;
};

/// Decides the encoding of each component of one log, with the detector's scorer.
class judge {
 public:
  explicit judge(const url::options& settings);

  /// The component is not ASCII. Asking for `ranked` rules out the short cuts; it is left empty if
  /// nothing had to be weighed.
  [[nodiscard]] verdict decide(const unescaped& component, const clues& given,
                               ranking* ranked = nullptr) const;
  /// Makes a sure verdict a prior for the components to come.
  void learn(const unescaped& component, const verdict& found);

  [[nodiscard]] bool is_sure(const verdict& found) const { return found.confidence >= threshold_; }

 private:
  struct hearing {
    verdict found;
    int cost;  ///< Of the best reading, without the clues.
  };

  /// Tries the encodings that the log has shown. No row if that does not settle it.
  [[nodiscard]] verdict decide_quickly(const sample& text, const clues& given,
                                       encoding_set named) const;
  hearing hear(const sample& text, const clues& given, encoding_set among, ranking* ranked) const;
  [[nodiscard]] bool is_text(const unescaped& component, const sample& text, const hearing& best,
                             encoding_set named) const;
  [[nodiscard]] int bonus(std::size_t candidate, const sample& text, const clues& given) const;

  priors known_;
  encoding_set allowed_;
  encoding_set hinted_ = 0;
  double threshold_;
  const encoding_row* from_;
  const encoding_row* fallback_;
  history history_;
};

}  // namespace autoconv::detail
