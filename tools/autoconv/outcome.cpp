#include "autoconv/outcome.hpp"

namespace autoconv::cli {
namespace {

std::string advice_for(const fault& cause, const settings& wanted) {
  switch (cause.kind) {
    case fault_kind::binary:
      return cause.found.ends_with("data") && cause.found != "binary data"
                 ? "decompress it first"
                 : "to convert it anyway, try --binary";
    case fault_kind::unmappable:
      return "try -t UTF-8, or --on-error replace, skip or escape";
    default:
      return wanted.conversion.from ? "try without -f to detect the encoding, or --on-error replace"
                                    : "try --explain, or -f to name the encoding";
  }
}

bool is_accepted(const fault& one, const settings& wanted) {
  // iconv fails on a cut-off character even with -c.
  return (one.kind == fault_kind::malformed && wanted.accepts_malformed) ||
         (one.kind == fault_kind::unmappable && wanted.accepts_unmappable);
}

std::string_view treatment(const fault& one, const options& conversion) {
  const on_error policy = one.kind == fault_kind::unmappable
                              ? conversion.on_unmappable
                              : conversion.on_malformed.value_or(on_error::replace);
  return policy == on_error::skip ? "skipped" : policy == on_error::escape ? "escaped" : "replaced";
}

exit_status report_faults(std::string_view name, const fault_log& faults, const settings& wanted) {
  exit_status status = exit_status::exact;
  for (const fault& one : faults.first) {
    const bool fatal = faults.stopped && &one == &faults.first.back();
    if (!fatal && is_accepted(one, wanted)) continue;
    if (fatal) {
      complain(name, one.message() + " (" + advice_for(one, wanted) + ")");
    } else if (!wanted.silent) {
      const std::string advice = status == exit_status::exact &&
                                         one.kind != fault_kind::unmappable &&
                                         !wanted.conversion.from
                                     ? " (if the text looks wrong, " + advice_for(one, wanted) + ")"
                                     : "";
      complain(name,
               one.message() + "; " + std::string(treatment(one, wanted.conversion)) + advice);
    }
    status = exit_status::error;
  }
  if (status == exit_status::error && faults.count > faults.first.size() && !wanted.silent) {
    complain(name, std::to_string(faults.count) + " such places in all");
  }
  return status;
}

}  // namespace

std::string describe_doubt(const detection& found) {
  std::string text = std::string("unsure: ") + (found.fallback ? "the fallback " : "") +
                     std::string(found.encoding.name()) + " (" + percent(found.confidence) + ")";
  if (found.alternatives.empty()) return text;
  const alternative& rival = found.alternatives[0];
  return text + ", or perhaps " + std::string(rival.encoding.name()) + " (" +
         percent(rival.probability) + ")";
}

exit_status report_outcome(std::string_view name, const report& outcome, const settings& wanted) {
  const exit_status status = report_faults(name, outcome.faults, wanted);
  const detection& found = outcome.detected;
  if (!found.binary.empty()) return status;
  if (found.mixed && !wanted.silent) {
    complain(name, "mixed " + std::string(found.encoding.name()) +
                       " and other lines; each was converted as it needed");
  }
  if (found.confidence >= wanted.conversion.detect.threshold) return status;
  if (!wanted.silent) complain(name, describe_doubt(found) + "; try --explain, --lang or -f");
  return worse(status, exit_status::unsure);
}

}  // namespace autoconv::cli
