#include <autoconv/url.hpp>

#include "url/escaper.hpp"

namespace autoconv::url {
namespace {

using namespace detail;

const byte_set& kept_in(component as) {
  switch (as) {
    case component::path:
      return path_bytes;
    case component::segment:
      return segment_bytes;
    case component::fragment:
      return fragment_bytes;
    case component::url:
      return url_bytes;
    default:
      return unreserved_bytes;
  }
}

template <typename Unit>
std::string encode_wide(std::basic_string_view<Unit> text, component as, encoding to) {
  const encoding from(sizeof(Unit) == 2 ? row_named("UTF-16LE") : row_named("UTF-32LE"));
  const std::string utf8 =
      convert({reinterpret_cast<const char*>(text.data()), text.size() * sizeof(Unit)}, from);
  try {
    return encode(utf8, as, to);
  } catch (const conversion_error& error) {
    fault cause = error.cause();
    cause.offset = convert(std::string_view(utf8).substr(0, cause.offset), {}, from).size();
    throw conversion_error(cause);
  }
}

}  // namespace

std::string encode(std::string_view text, component as, encoding to) {
  escaper high(to);
  if (!is_utf8(text)) (void)convert(text, {});  // throws, naming the place
  const byte_set& keep = kept_in(as);
  std::string out;
  out.reserve(3 * text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const char c = text[at++];
    if (is_high(c)) {
      while (at < text.size() && is_high(text[at])) ++at;
      high.append(text.substr(start, at - start), start, out);
    } else if (keep.has(c) || (as == component::url && escape_at(text, start) >= 0)) {
      out += c;
    } else if (c == ' ' && as == component::form) {
      out += '+';
    } else {
      append_escape(c, out);
    }
  }
  return out;
}

std::string encode(std::u16string_view text, component as, encoding to) {
  return encode_wide(text, as, to);
}

std::string encode(std::u32string_view text, component as, encoding to) {
  return encode_wide(text, as, to);
}

std::string encode(std::wstring_view text, component as, encoding to) {
  return encode_wide(text, as, to);
}

}  // namespace autoconv::url
