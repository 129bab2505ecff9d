// The codecs that run the C library's iconv, for the rare encodings that only it has.
#pragma once

#include "convert/codec.hpp"

namespace autoconv::detail {

/// Null if the C library does not know the label either.
const encoding_row* find_in_system(std::string_view label);

std::unique_ptr<decoder> make_system_decoder(const encoding_row& row);
std::unique_ptr<encoder> make_system_encoder(const encoding_row& row);

}  // namespace autoconv::detail
