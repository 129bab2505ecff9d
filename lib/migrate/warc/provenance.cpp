#include "migrate/warc/provenance.hpp"

#include "migrate/base/digest.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::string_view software = "software: autoconv-migrate ";

/// The clock is never read, so that the same input gives the same bytes.
record start_record(std::string_view type, const record& after, const settings& wanted) {
  const std::string_view date = wanted.date.empty() ? after.date() : wanted.date;
  const bool has_fraction = date.find('.') != std::string_view::npos;
  record made{fields(has_fraction ? "WARC/1.1" : after.head.first_line)};
  made.head.set("WARC-Type", type);
  made.head.set("WARC-Date", is_warc_date(date) ? date : "1970-01-01T00:00:00Z");
  return made;
}

record start_about(std::string_view type, const record& subject, const settings& wanted,
                   const std::string& warcinfo_id) {
  record made = start_record(type, subject, wanted);
  made.head.set("WARC-Target-URI", subject.head.get("WARC-Target-URI"));
  if (!subject.id().empty()) made.head.set("WARC-Refers-To", subject.id());
  made.head.set("WARC-Warcinfo-ID", warcinfo_id);
  return made;
}

record finish_record(record made, std::string_view type, const blob& block) {
  made.head.set("Content-Type", type);
  made.set_block(block);
  made.head.set("WARC-Record-ID", derived_id(made.head.text()));
  return made;
}

void add_line(std::string& text, std::string_view name, std::string_view value) {
  if (!value.empty()) (((text += name) += ": ") += value) += "\r\n";
}

}  // namespace

std::string fingerprint_of(const record& first) {
  return source_named_by(first).value_or(digest::of(first.head.text()).labelled());
}

std::optional<std::string> source_named_by(const record& first) {
  const fields body(first.block.head(1024));
  if (!first.is("warcinfo") || !body.first_line.starts_with(software)) return std::nullopt;
  return std::string(body.get("source-header-digest"));
}

record make_warcinfo(const record& first, const settings& wanted) {
  std::string text = std::string(software) + AUTOCONV_VERSION "\r\n";
  add_line(text, "description",
           wanted.preserve
               ? "The original records, and conversions of their text to UTF-8"
               : "An access copy: text responses are rewritten as UTF-8, and a metadata "
                 "record after each names its original");
  add_line(text, "source-header-digest", fingerprint_of(first));
  return finish_record(start_record("warcinfo", first, wanted), "application/warc-fields",
                       blob(text));
}

record make_provenance(const record& original, const record& replacement, const outcome& result,
                       const settings& wanted, const std::string& warcinfo_id) {
  std::string text;
  add_line(text, "original-record-id", original.id());
  add_line(text, "original-payload-digest", original.head.get("WARC-Payload-Digest"));
  add_line(text, "original-charset", result.encoding);
  return finish_record(start_about("metadata", replacement, wanted, warcinfo_id),
                       "application/warc-fields", blob(text));
}

record make_conversion(const record& original, const converted_capture& converted,
                       const settings& wanted, const std::string& warcinfo_id) {
  record made = start_about("conversion", original, wanted, warcinfo_id);
  const std::string_view truncated = original.head.get("WARC-Truncated");
  if (!truncated.empty()) made.head.set("WARC-Truncated", truncated);
  made.head.set("WARC-Payload-Digest", converted.replacement.head.get("WARC-Payload-Digest"));
  return finish_record(std::move(made), converted.media_type + "; charset=utf-8",
                       converted.document);
}

}  // namespace autoconv::migrate
