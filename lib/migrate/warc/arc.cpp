#include "migrate/warc/arc.hpp"

#include "migrate/base/digest.hpp"
#include "migrate/base/text.hpp"
#include "migrate/warc/http.hpp"

namespace autoconv::migrate {
namespace {

bool is_arc_date(std::string_view word) {
  return (word.size() == 12 || word.size() == 14 || word.size() == 16) && whole_number(word);
}

std::string warc_date(std::string_view digits) {
  std::string date(digits);
  date.resize(14, '0');
  for (const auto& [at, mark] : {std::pair{4, '-'}, {7, '-'}, {10, 'T'}, {13, ':'}, {16, ':'}}) {
    date.insert(at, 1, mark);
  }
  return date + 'Z';
}

std::string_view take_last_word(std::string_view& text) {
  const std::size_t gap = text.rfind(' ');
  const std::string_view word = text.substr(gap + 1);
  text = text.substr(0, gap == npos ? 0 : gap);
  return word;
}

}  // namespace

// "URL IP date type length"; version 2 has five more fields before the length. Both the URL and the
// type may hold spaces, so the date is sought from the right.
std::optional<fields> arc_header(std::string_view line) {
  constexpr int most_words_between = 10;
  if (!line.ends_with('\n')) return std::nullopt;
  line = trim(line);
  const std::string_view length = take_last_word(line);
  if (!whole_number(length)) return std::nullopt;
  std::string_view type;
  std::string_view date = take_last_word(line);
  for (int words = 0; !is_arc_date(date) && words < most_words_between; ++words) {
    type = std::exchange(date, take_last_word(line));
  }
  const std::string_view address = take_last_word(line);
  const std::string_view scheme = line.substr(0, line.find(':'));
  if (!is_arc_date(date) || scheme.empty() || scheme.size() == line.size() ||
      !std::all_of(scheme.begin(), scheme.end(), is_alnum)) {
    return std::nullopt;
  }
  static constexpr byte_set in_a_field = byte_set().with_range('!', 0xFF);
  fields head("WARC/1.0");
  head.set("WARC-Type", scheme == "filedesc" ? "metadata" : "response");
  head.set("WARC-Target-URI", percent_encoded(line, in_a_field));
  head.set("WARC-Date", warc_date(date));
  if (address.size() > 1 && address != "0.0.0.0") {
    head.set("WARC-IP-Address", percent_encoded(address, in_a_field));
  }
  head.set("Content-Type",
           type.find('/') == npos ? "application/octet-stream" : percent_encoded(type, in_a_field));
  head.set("Content-Length", length);
  return head;
}

void complete_arc_record(record& found) {
  if (!std::exchange(found.from_arc, false)) return;
  if (const auto message = http_response::parse(found.block)) {
    found.head.set("Content-Type", "application/http;msgtype=response");
    const blob payload = without_chunks(*message).value_or(message->body);
    found.head.set("WARC-Payload-Digest", digest::of(payload, "sha1").labelled());
  } else if (found.is("response") && !found.uri().starts_with("dns:")) {
    found.head.set("WARC-Type", "resource");
  }
  found.set_block(found.block);
  found.head.set("WARC-Record-ID", derived_id(found.head.text()));
}

}  // namespace autoconv::migrate
