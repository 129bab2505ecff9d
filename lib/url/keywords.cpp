#include <autoconv/url.hpp>

#include "url/component.hpp"
#include "url/lines.hpp"
#include "url/notes.hpp"
#include "url/sites.hpp"
#include "url/url_reader.hpp"

namespace autoconv::url {
namespace {

using namespace detail;

struct parameter {
  std::string_view name;
  std::string_view value;
};

/// A page that searches as one types puts the newer term last, in the fragment.
parameter last_named(std::string_view url, std::string_view wanted) {
  parameter found;
  for_each_parameter(url, [&](std::string_view name, std::string_view value) {
    if (name == wanted && !value.empty()) found = {name, value};
  });
  return found;
}

/// Takes a URL out of a row of CSV, single quotes or brackets.
std::string_view unwrapped(std::string_view field) {
  constexpr std::string_view openers = ",|'([";
  constexpr std::string_view closers = ",|')]";
  std::size_t start = std::min(field.find("://"), field.size());
  if (start == field.size()) return field;
  while (start > 0 && is_alpha(field[start - 1])) --start;
  const std::size_t kind = start > 0 ? openers.find(field[start - 1]) : std::string_view::npos;
  if (kind == std::string_view::npos) return field;
  return field.substr(start, field.find(closers[kind], start) - start);
}

/// Some writers of JSON escape these two.
std::string without_json_escapes(std::string_view field) {
  std::string plain;
  while (!field.empty()) {
    const std::size_t size = field.starts_with("\\/") ? 2 : field.starts_with("\\u0026") ? 6 : 1;
    plain += size == 6 ? '&' : field[size - 1];
    field.remove_prefix(size);
  }
  return plain;
}

}  // namespace

struct keyword_finder::state {
  state(const options& given, std::vector<std::string> names)
      : reader(given), settings(given), parameters(std::move(names)) {}

  [[nodiscard]] parameter term_of(std::string_view url, std::string_view host) const {
    parameter found;
    const auto consider = [&](std::string_view name) {
      if (found.value.empty()) found = last_named(url, name);
    };
    std::for_each(parameters.begin(), parameters.end(), consider);
    if (!found.value.empty()) return found;
    for_each_word(search_parameters(host), consider);
    const bool redirect = url.find("/url?") != std::string_view::npos;
    return redirect && (found.value.starts_with("http:") || found.value.starts_with("https:") ||
                        holds_url(found.value))
               ? parameter{}
               : found;
  }

  void search_field(std::string_view field, std::uint64_t offset, std::vector<keyword>& out) {
    std::string plain;
    if (field.find(":\\/\\/") != std::string_view::npos ||
        field.find("\\u0026") != std::string_view::npos)
      field = plain = without_json_escapes(field);
    const std::string_view url = unwrapped(field);
    const std::size_t start = position_in(field, url);
    if (start > 0) search(field.substr(0, start - 1), offset, out);
    search(url, offset + start, out);
  }

  void search(std::string_view url, std::uint64_t offset, std::vector<keyword>& out) {
    const std::string_view host = host_of(url);
    const auto [name, value] = term_of(url, host);
    if (value.empty()) return;
    offset += position_in(url, value);
    if (value.size() > longest_component) {
      noted.too_long(offset);
      return;
    }
    verdict found;
    for (const url_reader::part& one : reader.read(url)) {
      if (one.component.source() == value) found = one.found;
    }
    keyword one{decode_fully(value, true, settings, reader.judge(), reader.clues_for(value), found),
                std::string(host), std::string(name)};
    reader.learn();
    if (found.row != nullptr && !reader.judge().is_sure(found)) noted.unsure(offset, value, found);
    if (trim(one.term.text).empty()) return;
    std::transform(one.host.begin(), one.host.end(), one.host.begin(), to_lower);
    out.push_back(std::move(one));
  }

  url_reader reader;
  options settings;
  std::vector<std::string> parameters;
  line_buffer lines;
  notes noted;
};

keyword_finder::keyword_finder(const options& settings, std::vector<std::string> parameters)
    : state_(std::make_unique<state>(settings, std::move(parameters))) {}
keyword_finder::keyword_finder(keyword_finder&&) noexcept = default;
keyword_finder& keyword_finder::operator=(keyword_finder&&) noexcept = default;
keyword_finder::~keyword_finder() = default;

void keyword_finder::append(std::string_view chunk, std::vector<keyword>& out, bool last) {
  state_->lines.feed(chunk, last, [&](std::string_view text, std::uint64_t offset, bool whole) {
    if (!whole) {
      state_->noted.overflow(offset, text);
      return;
    }
    for (std::string_view rest = text; rest.find('=') != std::string_view::npos;) {
      const std::string_view url = field_around(rest, rest.find('='));
      state_->search_field(url, offset + position_in(text, url), out);
      rest.remove_prefix(position_in(rest, url) + url.size());
    }
  });
}

report keyword_finder::take_report() { return state_->noted.take(); }

}  // namespace autoconv::url
