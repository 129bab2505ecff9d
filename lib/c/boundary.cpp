#include "c/boundary.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "stream/iconv_labels.hpp"

namespace autoconv::detail {
namespace {

thread_local std::array<char, 512> latest_error{};

bool flag_of(std::string_view value) {
  if (value != "0" && value != "1") throw std::invalid_argument("the value must be 0 or 1");
  return value == "1";
}

double number_of(std::string_view value) {
  double number = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
  if (error != std::errc() || end != value.data() + value.size()) {
    throw std::invalid_argument("the value must be a number");
  }
  return number;
}

void set_option(options& settings, std::string_view name, std::string_view value) {
  detect_options& detect = settings.detect;
  if (name == "lang") {
    detect.languages.emplace_back(value);
  } else if (name == "only") {
    detect.only.emplace_back(value);
  } else if (name == "hint") {
    detect.hints.push_back({encoding(value)});
  } else if (name == "fallback") {
    detect.fallback = encoding(value);
  } else if (name == "threshold") {
    detect.threshold = number_of(value);
  } else if (name == "on-error") {
    settings.on_malformed = settings.on_unmappable = policy_named(value);
  } else if (name == "bom") {
    settings.write_bom = flag_of(value);
  } else if (name == "relabel") {
    settings.relabel = flag_of(value);
  } else if (name == "binary") {
    detect.allow_binary = flag_of(value);
  } else {
    throw std::invalid_argument("there is no such option");
  }
}

}  // namespace

void set_c_error(int number, std::string_view message) noexcept {
  const std::size_t size = std::min(message.size(), latest_error.size() - 1);
  *std::copy_n(message.begin(), size, latest_error.begin()) = '\0';
  errno = number;
}

autoconv_result result_of(const detection& found) {
  if (!found.binary.empty()) return {nullptr, nullptr, "und", found.binary.data(), 0, 0, 0};
  return {found.encoding.name().data(),
          found.subset.name().data(),
          found.language.data(),
          nullptr,
          found.confidence,
          static_cast<int>(found.bom),
          static_cast<int>(found.mixed)};
}

}  // namespace autoconv::detail

using namespace autoconv::detail;

const char* autoconv_version() { return AUTOCONV_VERSION; }

const char* autoconv_error() { return latest_error.data(); }

autoconv_options* autoconv_options_new() {
  return guarded<autoconv_options*>(nullptr, [] { return new autoconv_options; });
}

int autoconv_options_set(autoconv_options* options, const char* name, const char* value) {
  return guarded(-1, [&] {
    autoconv::options changed = required(options).settings;
    set_option(changed, &required(name), &required(value));
    (void)autoconv::detector(changed.detect);  // refuses what it cannot honour
    options->settings = std::move(changed);
    return 0;
  });
}

void autoconv_options_free(autoconv_options* options) { delete options; }
