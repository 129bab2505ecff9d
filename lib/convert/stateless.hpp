// The codecs that have fast paths: UTF-8, UTF-16, UTF-32 and the tabled encodings.
#pragma once

#include "convert/codec.hpp"

namespace autoconv::detail {

std::unique_ptr<decoder> make_stateless_decoder(const encoding_row& row);
std::unique_ptr<encoder> make_stateless_encoder(const encoding_row& row);

}  // namespace autoconv::detail
