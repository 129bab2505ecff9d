// Rewrites the records of one fetch. Indexers pair a request with the response next to it by their
// IDs, so those are kept in step, and what is added goes after them all.
#pragma once

#include <string>
#include <vector>

#include "migrate/base/settings.hpp"
#include "migrate/warc/revisits.hpp"

namespace autoconv::migrate {

/// Consecutive records of one URI.
using record_group = std::vector<record>;

bool belongs_to(const record_group& group, const record& next);

struct group_context {
  const settings& wanted;
  const std::string& archive;
  compression used;
  std::string warcinfo_id{};
  const revisit_index* revisits = nullptr;  ///< Set before a revisit is met, for an access copy.
};

struct rewritten {
  blob bytes;
  std::uint64_t records = 0;
  std::vector<outcome> outcomes;  ///< Of the records that are text, changed or not fine.
};

/// Appends to `done`.
void rewrite_group(record_group& group, const group_context& context, rewritten& done);

}  // namespace autoconv::migrate
