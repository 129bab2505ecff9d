// What the files around a file are written in.
#pragma once

#include <autoconv/detector.hpp>

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "migrate/tree/source.hpp"

namespace autoconv::migrate {

/// The encoding that a file shows beyond doubt, if any.
using vote = std::optional<encoding>;

vote vote_of(const settings& wanted, const source& input, const tree& files, node_id id);

/// The answers come from a fixed sample of the source, so they do not depend on the order or the
/// division of the work. Any thread may ask.
class neighbours {
 public:
  /// `votes` has one for each entry. If it is empty, files are read as their votes are needed.
  neighbours(const settings& wanted, const source& input, const tree& files,
             const std::vector<vote>& votes)
      : wanted_(wanted), input_(input), files_(files), votes_(votes) {}

  [[nodiscard]] std::vector<hint> of_folder(node_id folder) const;

  /// A few of the files, spread evenly, that may be text.
  [[nodiscard]] std::vector<node_id> sample(const std::vector<node_id>& entries,
                                            std::size_t size) const;

 private:
  using tally = std::map<std::string_view, double>;

  [[nodiscard]] tally count(const std::vector<node_id>& entries, std::size_t size) const;

  const settings& wanted_;
  const source& input_;
  const tree& files_;
  const std::vector<vote>& votes_;
  mutable std::once_flag site_counted_;
  mutable tally site_;
  mutable std::mutex mutex_;
  mutable std::map<node_id, std::vector<hint>> folders_;
};

}  // namespace autoconv::migrate
