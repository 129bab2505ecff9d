#include <autoconv/url.hpp>

#include "simd/kernels.hpp"
#include "url/escaper.hpp"
#include "url/lines.hpp"
#include "url/notes.hpp"
#include "url/sites.hpp"
#include "url/url_reader.hpp"

namespace autoconv::url {
namespace {

using namespace detail;

/// Whether a server has logged binary data here, such as a TLS greeting for a request line.
bool logs_binary(std::string_view line) {
  int controls = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool escape = line[at] == '\\' && line.substr(at + 1).starts_with('x');
    const int byte = escape ? hex_at(line, at + 2, 2) : byte_at(line, at);
    controls += static_cast<int>(byte >= (escape ? 0 : 2) && byte < ' ' && byte != 0x1B &&
                                 !is_space(static_cast<char>(byte)));
  }
  return controls > 2;
}

void append_readable(const url_reader::part& one, std::string& out) {
  for_each_character(one.component.bytes(), *one.found.row, [&](const placed_character& next) {
    const bool shown = next.code >= 0x80 && !next.text.empty() && !disturbs_display(next.code);
    out += shown ? next.text : one.component.source_of(next.at, next.size);
  });
}

}  // namespace

struct rewriter::state {
  state(const options& settings, std::optional<encoding> to)
      : reader(settings), relabel(settings.relabel) {
    if (to) target.emplace(*to);
  }

  void rewrite_lines(std::string_view text, std::uint64_t offset, std::string& out) {
    std::size_t line_end = 0;
    bool binary = false;
    for (std::string_view rest = text; !rest.empty();) {
      const std::size_t found = tier().find_high_or(rest, '%', '\\');
      if (found == rest.size()) {
        out += rest;
        break;
      }
      const std::string_view url = field_around(rest, found);
      const std::size_t start = position_in(text, url);
      if (rest[found] != '%' && start >= line_end) {
        line_end = std::min(text.find('\n', start), text.size());
        const std::size_t line_start = text.rfind('\n', start) + 1;
        binary = logs_binary(text.substr(line_start, line_end - line_start));
      }
      out += rest.substr(0, position_in(rest, url));
      rewrite_url(url, offset + start, binary && start < line_end, out);
      rest = text.substr(start + url.size());
    }
  }

  void rewrite_url(std::string_view url, std::uint64_t offset, bool binary, std::string& out) {
    const std::span<const url_reader::part> parts = reader.read(url, binary);
    reader.learn();
    for (const std::string_view text : reader.too_long()) {
      noted.too_long(offset + position_in(url, text));
    }
    const std::size_t mark = out.size();
    std::size_t copied = 0;
    for (const url_reader::part& one : parts) {
      if (one.found.row == nullptr || (target && one.component.is_raw())) continue;
      const std::string_view source = one.component.source();
      const std::size_t start = position_in(url, source);
      if (!reader.judge().is_sure(one.found)) noted.unsure(offset + start, source, one.found);
      out += url.substr(copied, start - copied);
      copied = start + source.size();
      if (!target) {
        append_readable(one, out);
      } else if (!append_recoded(one, offset + start, out)) {
        out.resize(mark);
        copied = 0;
        break;
      }
    }
    out += url.substr(copied);
    if (target && relabel && copied > url.find('?') + 1) rename_encoding(out, mark);
  }

  bool append_recoded(const url_reader::part& one, std::uint64_t offset, std::string& out) {
    const unescaped& component = one.component;
    std::string escapes;
    try {
      for_each_character(component.bytes(), *one.found.row, [&](const placed_character& next) {
        const std::string_view source = component.source_of(next.at, next.size);
        if (next.code < 0x80 || next.text.empty()) {
          out += source;
          return;
        }
        escapes.clear();
        target->append(next.text, offset + position_in(component.source(), source), escapes);
        for (const char c : escapes) {
          out += c;
          for (int layer = 1; c == '%' && layer < component.depth(); ++layer) out += "25";
        }
      });
    } catch (const conversion_error& error) {
      noted.unmappable(error.cause());
      return false;
    }
    return true;
  }

  /// In the URL that `out` ends with.
  void rename_encoding(std::string& out, std::size_t start) const {
    const std::string_view url = std::string_view(out).substr(start);
    const url_label label = label_of(url, host_of(url));
    if (label.row == nullptr || label.row == &target->target().row()) return;
    out.replace(position_in(out, label.value), label.value.size(), target->target().web_name());
  }

  url_reader reader;
  std::optional<escaper> target;
  bool relabel;
  line_buffer lines;
  notes noted;
};

rewriter::rewriter(const options& settings)
    : state_(std::make_unique<state>(settings, std::nullopt)) {}
rewriter::rewriter(encoding to, const options& settings)
    : state_(std::make_unique<state>(settings, to)) {}
rewriter::rewriter(rewriter&&) noexcept = default;
rewriter& rewriter::operator=(rewriter&&) noexcept = default;
rewriter::~rewriter() = default;

void rewriter::append(std::string_view chunk, std::string& out, bool last) {
  state_->lines.feed(chunk, last, [&](std::string_view text, std::uint64_t offset, bool whole) {
    if (whole) {
      state_->rewrite_lines(text, offset, out);
    } else {
      state_->noted.overflow(offset, text);
      out += text;
    }
  });
}

report rewriter::take_report() { return state_->noted.take(); }

std::string decode(std::string_view text, const options& settings) {
  std::string out;
  rewriter(settings).append(text, out, true);
  return out;
}

std::string recode(std::string_view text, encoding to, const options& settings) {
  std::string out;
  rewriter engine(to, settings);
  engine.append(text, out, true);
  if (const auto cause = engine.take_report().first_unmappable) throw conversion_error(*cause);
  return out;
}

}  // namespace autoconv::url
