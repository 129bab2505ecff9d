#include "migrate/warc/record.hpp"

#include <ctime>

#include "migrate/base/digest.hpp"
#include "migrate/base/text.hpp"

namespace autoconv::migrate {

bool record::is(std::string_view type) const { return equals_nocase(head.get("WARC-Type"), type); }

std::string_view record::uri() const { return without_brackets(head.get("WARC-Target-URI")); }

void record::set_block(blob content, std::string_view algorithm) {
  block = std::move(content);
  raw_head.clear();
  if (head.first_line != "WARC/1.1") head.first_line = "WARC/1.0";
  head.set("WARC-Block-Digest", digest::of(block, algorithm).labelled());
  head.set("Content-Length", std::to_string(block.size()));
}

std::string_view without_brackets(std::string_view uri) {
  return uri.starts_with('<') && uri.ends_with('>') ? uri.substr(1, uri.size() - 2) : uri;
}

// A name-based UUID, version 5 of RFC 9562, in a namespace of our own.
std::string derived_id(std::string_view seed) {
  digest hash = digest::of(blob(std::string("autoconv-migrate") += seed), "sha1");
  hash.bytes[6] = static_cast<char>((hash.bytes[6] & 0x0F) | 0x50);
  hash.bytes[8] = static_cast<char>((hash.bytes[8] & 0x3F) | 0x80);
  std::string uuid = hash.hex().substr(0, 32);
  for (const std::size_t at : {8, 13, 18, 23}) uuid.insert(at, 1, '-');
  return "<urn:uuid:" + uuid + '>';
}

bool is_warc_date(std::string_view date) {
  constexpr std::size_t through_seconds = 19;
  std::tm parts{};
  const std::string text(date);
  if (strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S", &parts) == nullptr) return false;
  std::string normal(through_seconds + 1, '\0');
  normal.resize(std::strftime(normal.data(), normal.size(), "%Y-%m-%dT%H:%M:%S", &parts));
  if (normal.size() != through_seconds || !date.starts_with(normal) || !date.ends_with('Z'))
    return false;
  const std::string_view fraction = date.substr(through_seconds, date.size() - through_seconds - 1);
  return fraction.empty() || (fraction[0] == '.' && whole_number(fraction.substr(1)));
}

}  // namespace autoconv::migrate
