// Options given as words: labels as glibc's iconv takes them ("ASCII//TRANSLIT"), and policies.
#pragma once

#include <autoconv/transcoder.hpp>

#include <string_view>

namespace autoconv::detail {

/// Sets `from`, `to`, and what the suffixes of `to` ask for. An empty label leaves its field as it
/// is. Throws unknown_encoding.
void apply_iconv_labels(std::string_view from, std::string_view to, options& settings);

/// "stop", "replace", "skip" or "escape". Throws std::invalid_argument for anything else.
on_error policy_named(std::string_view name);

}  // namespace autoconv::detail
