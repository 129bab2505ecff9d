#include "autoconv-url/filters.hpp"

#include "common/streams.hpp"
#include "detect/binary.hpp"

namespace autoconv::cli {
namespace {

constexpr std::size_t chunk_size = std::size_t{1} << 16;

class refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Returns false if more of the input is needed to tell.
bool check_head(std::string_view head, bool last, bool reads_wide_text) {
  const std::optional<std::string_view> format = detail::format_by_signature(head, last);
  if (!format || (!last && (head == "\xFF" || head == "\xFE"))) return false;
  if (!format->empty()) throw refusal("this is " + std::string(*format) + ", not lines of text");
  if (!reads_wide_text && (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF"))) {
    throw refusal("this is UTF-16 or UTF-32 (pipe it through autoconv first)");
  }
  return true;
}

void filter_input(const std::string& name, const line_filter& filter, destination& output) {
  const files::file input = open_input(name);
  if (output.feeds(input)) throw refusal("it is also the output");
  std::vector<char> buffer(chunk_size);
  std::string out;
  std::size_t size = 0;
  bool checked = false;
  for (bool last = false; !last;) {
    const std::size_t read = input.read(std::span(buffer).subspan(size));
    size += read;
    last = read == 0;
    checked = checked || check_head({buffer.data(), size}, last, filter.reads_wide_text);
    if (!checked) continue;
    out.clear();
    try {
      filter.append({buffer.data(), std::exchange(size, 0)}, out, last);
    } catch (const conversion_error&) {
      output.write(out);
      throw;
    }
    output.write(out);
  }
}

exit_status announce(std::string_view name, const url::report& noted, bool silent) {
  const std::uint64_t failures = noted.too_long + noted.unmappable;
  if (!silent || failures > 0) {
    for (const std::string& message : noted.messages) complain(name, message);
    if (noted.unsure + failures > noted.messages.size()) {
      complain(name, "in all, " + std::to_string(noted.unsure) + " unsure and " +
                         std::to_string(failures) + " left as they were");
    }
  }
  return failures > 0       ? exit_status::error
         : noted.unsure > 0 ? exit_status::unsure
                            : exit_status::exact;
}

}  // namespace

exit_status filter_inputs(const url_settings& wanted, const line_filter& filter) {
  destination output;
  exit_status status = exit_status::exact;
  for (const std::string& name : wanted.inputs) {
    try {
      filter_input(name, filter, output);
      status = worse(status, announce(display_name(name), filter.take_report(), wanted.silent));
    } catch (const output_error&) {
      throw;
    } catch (const std::runtime_error& error) {
      complain(display_name(name), error.what());
      status = exit_status::error;
      if (dynamic_cast<const conversion_error*>(&error) != nullptr) break;
    }
  }
  output.finish(true);
  return status;
}

exit_status rewrite_urls(const url_settings& wanted, url::rewriter engine) {
  return filter_inputs(wanted, {[&](std::string_view chunk, std::string& out, bool last) {
                                  engine.append(chunk, out, last);
                                },
                                [&] { return engine.take_report(); }});
}

}  // namespace autoconv::cli
