#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "migrate/base/blob.hpp"
#include "migrate/warc/fields.hpp"

namespace autoconv::migrate {

struct record {
  fields head;
  /// The header as it was read. Empty for one that is new or has changed, and for ARC.
  std::string raw_head{};
  blob block{};
  std::uint64_t offset = 0;  ///< In the file; that of its member, if it is compressed.
  bool from_arc = false;     ///< It has no ID and no digests yet.

  [[nodiscard]] bool is(std::string_view type) const;
  [[nodiscard]] std::string_view id() const { return head.get("WARC-Record-ID"); }
  [[nodiscard]] std::string_view date() const { return head.get("WARC-Date"); }
  [[nodiscard]] std::string_view uri() const;

  /// Sets the block, its length and its digest, and leaves the old drafts behind.
  void set_block(blob content, std::string_view algorithm = "sha1");
};

/// WARC 1.0's grammar puts URIs between < and >.
std::string_view without_brackets(std::string_view uri);

/// A record ID that is a function of `seed`, so that the same input gives the same output.
std::string derived_id(std::string_view seed);

/// Whether it is a date and time in UTC as WARC writes them.
bool is_warc_date(std::string_view date);

}  // namespace autoconv::migrate
