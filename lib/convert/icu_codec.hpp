// The codecs that run ICU's converters: for stateful targets, and all encodings outside our table.
#pragma once

#include "convert/codec.hpp"

namespace autoconv::detail {

std::unique_ptr<decoder> make_icu_decoder(const encoding_row& row);
std::unique_ptr<encoder> make_icu_encoder(const encoding_row& row);

}  // namespace autoconv::detail
