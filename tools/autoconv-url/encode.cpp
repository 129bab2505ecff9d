#include <autoconv/transcoder.hpp>

#include "autoconv-url/filters.hpp"
#include "encoding/unicode.hpp"

namespace autoconv::cli {
namespace {

options reading_of(const url::options& given) {
  options reading{.from = given.from, .detect = given.detect, .on_malformed = on_error::stop};
  // Text to be encoded may hold anything, and mostly is UTF-8.
  reading.detect.allow_binary = true;
  if (given.detect.hints.empty()) reading.detect.hints.push_back({encoding(), 1e6});
  return reading;
}

/// Encodes each line as one component, and keeps the line ends.
class line_encoder {
 public:
  explicit line_encoder(const url_settings& wanted)
      : wanted_(wanted), reader_(reading_of(wanted.options)) {
    (void)url::encode(std::string_view(), wanted.component, wanted.to);  // refuses a bad target
  }

  void append(std::string_view chunk, std::string& out, bool last) {
    const bool intact = reader_.append(chunk, text_, last);
    std::string_view rest = text_;
    if (offset_ == 0 && rest.starts_with(detail::utf8_bom)) take(rest, detail::utf8_bom.size());
    for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos;) {
      const std::size_t size = end - static_cast<std::size_t>(rest.substr(0, end).ends_with('\r'));
      encode(rest, size, out);
      out += take(rest, end + 1 - size);
    }
    if (!intact) throw conversion_error(reader_.faults().first.back());
    if (last) {
      encode(rest, rest.size(), out);
    } else if (rest.size() > url::longest_component) {
      encode(rest, safe_cut(rest), out);
    }
    text_.erase(0, text_.size() - rest.size());
  }

  url::report take_report() {
    url::report noted;
    const detection found = reader_.detected();
    if (found.confidence < wanted_.options.detect.threshold) {
      noted.unsure = 1;
      noted.messages = {"unsure: read as " + std::string(found.encoding.name()) + " (" +
                        percent(found.confidence) + "); try -f"};
    }
    reader_.reset();
    offset_ = 0;
    return noted;
  }

 private:
  /// Near the end, but not inside a character or an escape, nor after the CR of a line end.
  static std::size_t safe_cut(std::string_view text) {
    std::size_t cut = text.size() - 3;
    while (detail::is_continuation(text[cut])) --cut;
    return cut - (text[cut - 1] == '%' ? 1 : text[cut - 2] == '%' ? 2 : 0);
  }

  std::string_view take(std::string_view& rest, std::size_t size) {
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    offset_ += size;
    return taken;
  }

  void encode(std::string_view& rest, std::size_t size, std::string& out) {
    const std::uint64_t start = offset_;
    try {
      out += url::encode(take(rest, size), wanted_.component, wanted_.to);
    } catch (const conversion_error& error) {
      fault cause = error.cause();
      cause.offset += start;
      throw conversion_error(cause);
    }
  }

  const url_settings& wanted_;
  transcoder reader_;
  std::string text_;
  std::uint64_t offset_ = 0;  ///< In the text as UTF-8.
};

}  // namespace

exit_status encode_lines(const url_settings& wanted) {
  line_encoder encoder(wanted);
  return filter_inputs(wanted, {[&](std::string_view chunk, std::string& out, bool last) {
                                  encoder.append(chunk, out, last);
                                },
                                [&] { return encoder.take_report(); }, true});
}

}  // namespace autoconv::cli
