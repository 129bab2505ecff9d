// What the C functions share: their options, their results, and the turning of exceptions to errno.
#pragma once

#include <autoconv/autoconv.h>
#include <autoconv/transcoder.hpp>

#include <cerrno>
#include <new>
#include <stdexcept>
#include <string_view>

struct autoconv_options {
  autoconv::options settings;
};

namespace autoconv::detail {

void set_c_error(int number, std::string_view message) noexcept;

template <typename Result, typename Action>
Result guarded(Result failure, Action action) noexcept {
  try {
    return action();
  } catch (const std::bad_alloc&) {
    set_c_error(ENOMEM, "out of memory");
  } catch (const std::out_of_range& error) {
    set_c_error(ERANGE, error.what());
  } catch (const std::exception& error) {
    set_c_error(EINVAL, error.what());
  }
  return failure;
}

template <typename Type>
Type& required(Type* pointer) {
  if (pointer == nullptr) throw std::invalid_argument("a required pointer is NULL");
  return *pointer;
}

inline options settings_of(const autoconv_options* given) {
  return given != nullptr ? given->settings : options();
}

autoconv_result result_of(const detection& found);

}  // namespace autoconv::detail
