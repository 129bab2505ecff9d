// A captured HTTP response. Its headers often lie, so the body is believed before them.
#pragma once

#include <autoconv/encoding.hpp>

#include <optional>
#include <string>

#include "migrate/base/blob.hpp"
#include "migrate/warc/fields.hpp"

namespace autoconv::migrate {

struct http_response {
  fields head;
  blob body;  ///< As it was captured.

  /// Nothing unless it starts with a status line.
  static std::optional<http_response> parse(const blob& block);
  [[nodiscard]] bool is_partial() const;
};

/// The body without its chunking, if it has any. Nothing if that is broken.
std::optional<blob> without_chunks(const http_response& message);

struct decoded_body {
  blob bytes;
  /// The headers name a coding that these bytes could not be read in, so they may not be text.
  bool suspect = false;
};

/// Undoes chunking and then content encoding. Nothing if either is broken. Throws too_large.
std::optional<decoded_body> decode_body(const http_response& message, std::uint64_t cap);

/// Such as "text/html", in lower case.
std::string media_type_of(const fields& head);
std::optional<encoding> charset_of(const fields& head);

/// Makes the headers describe a plain UTF-8 body of this size.
void describe_utf8_body(fields& head, std::uint64_t size);

}  // namespace autoconv::migrate
