#include "autoconv/convert_files.hpp"

#include <cstdio>
#include <system_error>

#include "autoconv/outcome.hpp"
#include "autoconv/transfer.hpp"
#include "common/streams.hpp"

namespace autoconv::cli {

exit_status convert_files(const settings& wanted) {
  destination output(wanted.output, wanted.inputs);
  options conversion = wanted.conversion;
  exit_status status = exit_status::exact;
  bool lost_text = false;
  for (const std::string& name : wanted.inputs) {
    if (wanted.verbose) std::fputs((printable(name) + ":\n").c_str(), stderr);
    try {
      const files::file input = open_input(name);
      if (output.feeds(input)) {
        throw std::system_error(std::make_error_code(std::errc::invalid_argument),
                                "it is also the output (use -o to convert a file onto itself)");
      }
      const report outcome = transfer(input, conversion, [&](std::string_view text) {
        output.write(text);
        if (text.empty()) return;
        // One byte order mark for all the inputs; iconv itself writes one for each.
        conversion.write_bom = false;
        if (!conversion.from && conversion.to.name().starts_with("UTF"))
          conversion.to = conversion.to.superset();
      });
      const exit_status own = report_outcome(display_name(name), outcome, wanted);
      status = worse(status, own);
      const bool chosen = conversion.on_malformed && !outcome.faults.stopped;
      lost_text |= own == exit_status::unsure ? !outcome.detected.fallback
                                              : own == exit_status::error && !chosen;
      if (outcome.faults.stopped && outcome.detected.binary.empty()) break;
    } catch (const std::system_error& error) {
      complain(display_name(name), error.what());
      status = exit_status::error;
      lost_text = true;
    }
  }
  if (!output.finish(!lost_text)) {
    complain(wanted.output,
             "left as it was, since it is the only copy (name -f or --on-error to go ahead)");
  }
  return status;
}

}  // namespace autoconv::cli
