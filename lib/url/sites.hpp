// What is known of web sites: where search engines put the term, and what encodings they use.
#pragma once

#include <string_view>

#include "encoding/derived.hpp"

namespace autoconv::detail {

/// The names of the parameters that hold a search term, best first and separated by spaces. Empty
/// if the host is no search engine.
std::string_view search_parameters(std::string_view host);

/// The legacy encodings that are usual on a host, by its name or its country.
encoding_set usual_encodings(std::string_view host);

/// A parameter that names the encoding of the others, as `ie=gbk` does.
struct url_label {
  const encoding_row* row = nullptr;  ///< Null if there is none.
  std::string_view value{};
};

url_label label_of(std::string_view url, std::string_view host);

}  // namespace autoconv::detail
