#include "migrate/warc/group.hpp"

#include <algorithm>

#include "migrate/warc/arc.hpp"
#include "migrate/warc/provenance.hpp"
#include "migrate/warc/writer.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::size_t largest_group = 16;

bool is_capture(const record& one) {
  return one.is("response") || one.is("revisit") || one.is("resource");
}

bool is_converted_in(const record_group& group, const record& one, const group_context& context) {
  return std::any_of(group.begin(), group.end(), [&](const record& other) {
    return other.is("conversion") && other.head.get("WARC-Refers-To") == one.id() &&
           other.head.get("WARC-Warcinfo-ID") == context.warcinfo_id;
  });
}

void put_in_place(record_group& group, record& original, record replacement) {
  const std::string old_id(original.id());
  original = std::move(replacement);
  for (record& other : group) {
    if (&other == &original || old_id.empty()) continue;
    for (const std::string_view name : {"WARC-Concurrent-To", "WARC-Refers-To"}) {
      if (other.head.replace(name, old_id, original.id())) other.raw_head.clear();
    }
  }
}

/// Returns the record to add after the group, if any.
std::optional<record> rewrite(record_group& group, record& one, const group_context& context,
                              outcome& result) {
  const settings& wanted = context.wanted;
  if (wanted.preserve && is_converted_in(group, one, context)) return std::nullopt;
  auto converted = convert_capture(one, wanted, context.archive, result);
  if (wanted.preserve) {
    if (!converted) return std::nullopt;
    result.bytes_out = converted->document.size();
    return make_conversion(one, *converted, wanted, context.warcinfo_id);
  }
  std::optional<record> replacement;
  if (converted) replacement = std::move(converted->replacement);
  if (one.is("revisit")) replacement = context.revisits->patch(one, result);
  if (!replacement) return std::nullopt;
  record provenance = make_provenance(one, *replacement, result, wanted, context.warcinfo_id);
  result.bytes_out = replacement->block.size();
  put_in_place(group, one, std::move(*replacement));
  return provenance;
}

}  // namespace

// A group has one capture, which bounds its memory and keeps each ID a function of its own record.
bool belongs_to(const record_group& group, const record& next) {
  if (group.size() == largest_group && !next.is("conversion")) return false;
  if (group.size() > largest_group || next.uri() != group[0].uri()) return false;
  return !is_capture(next) || std::none_of(group.begin(), group.end(), is_capture);
}

void rewrite_group(record_group& group, const group_context& context, rewritten& done) {
  std::optional<record> added;
  for (record& one : group) {
    complete_arc_record(one);
    const std::uint64_t size = one.block.size();
    const std::uint64_t offset = one.offset;
    outcome result;
    if (auto made = rewrite(group, one, context, result)) added = std::move(made);
    if (result.encoding.empty() && result.findings.empty() && result.action != action::changed)
      continue;
    result.type = "record";
    result.path = context.archive;
    result.uri = one.uri();
    result.offset = offset;
    result.bytes_in = size;
    if (result.action != action::changed) result.bytes_out = size;
    done.outcomes.push_back(std::move(result));
  }
  done.records += group.size();
  for (const record& one : group) write_record(one, context.used, done.bytes);
  if (added) write_record(*added, context.used, done.bytes);
}

}  // namespace autoconv::migrate
