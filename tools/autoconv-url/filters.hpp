// Runs a filter of lines over the inputs.
#pragma once

#include <autoconv/url.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/messages.hpp"

namespace autoconv::cli {

struct url_settings {
  url::options options;
  std::vector<std::string> inputs;
  encoding to;
  url::component component = url::component::url;
  std::vector<std::string> parameters;
  bool json = false;
  bool count = false;
  bool silent = false;
};

struct line_filter {
  std::function<void(std::string_view chunk, std::string& out, bool last)> append;
  /// Called after each input.
  std::function<url::report()> take_report;
  bool reads_wide_text = false;
};

exit_status filter_inputs(const url_settings& wanted, const line_filter& filter);

exit_status rewrite_urls(const url_settings& wanted, url::rewriter engine);
exit_status encode_lines(const url_settings& wanted);
exit_status print_keywords(const url_settings& wanted);

}  // namespace autoconv::cli
