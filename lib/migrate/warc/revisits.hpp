// A revisit has no body: replay finds it in another record, by ID, date or digest. When that
// record changes, so must the revisit, in whichever file of the collection it is.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "migrate/base/outcome.hpp"
#include "migrate/warc/record.hpp"

namespace autoconv::migrate {

/// A record that revisits may stand for, and what becomes of it.
struct original {
  std::string date;
  std::string uri;
  std::string id;
  std::string payload_digest;
  std::string new_id{};  ///< Empty if it does not change.
  std::string new_digest{};
  std::uint64_t new_size = 0;

  /// Nothing for a record that has no payload.
  static std::optional<original> of(const record& one);

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the ordering for a pointer
  friend auto operator<=>(const original&, const original&) = default;
};

/// The ways in which a revisit names its original, the most exact first.
std::vector<std::string> keys_of_revisit(const record& revisit);

/// Its size grows with the revisits alone, and the order of additions does not matter.
class revisit_index {
 public:
  /// Every key must be wanted before the first original is added.
  void want(const std::string& key) { originals_.try_emplace(key); }
  [[nodiscard]] bool wants(const original& one) const;
  void add(const original& one);

  /// The record to write in a revisit's place, if its original changes.
  [[nodiscard]] std::optional<record> patch(const record& revisit, outcome& result) const;

  using table = std::unordered_map<std::string, std::optional<original>>;
  [[nodiscard]] const table& entries() const { return originals_; }

 private:
  table originals_;
};

}  // namespace autoconv::migrate
