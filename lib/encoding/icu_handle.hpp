#pragma once

#include <unicode/ucnv.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace autoconv::detail {

struct close_converter {
  void operator()(UConverter* converter) const { ucnv_close(converter); }
};
using icu_handle = std::unique_ptr<UConverter, close_converter>;

inline bool failed(UErrorCode error) { return U_FAILURE(error) != 0; }

/// Opens a converter that stops at every fault. `name` is NUL-terminated.
inline icu_handle open_icu(std::string_view name) {
  UErrorCode error = U_ZERO_ERROR;
  icu_handle converter(ucnv_open(name.data(), &error));
  // ICU's own STOP callback silently drops soft hyphens, joiners and 4,000 other characters.
  const auto leave_error = [](const void*, UConverterFromUnicodeArgs*, const UChar*, std::int32_t,
                              UChar32, UConverterCallbackReason, UErrorCode*) {};
  ucnv_setFromUCallBack(converter.get(), leave_error, nullptr, nullptr, nullptr, &error);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &error);
  if (failed(error)) {
    throw std::runtime_error("ICU cannot open " + std::string(name) + ": " + u_errorName(error));
  }
  return converter;
}

}  // namespace autoconv::detail
