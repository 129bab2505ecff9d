#include "autoconv/many_files.hpp"

#include <array>
#include <csignal>
#include <system_error>

#include "autoconv/in_place.hpp"
#include "autoconv/outcome.hpp"
#include "autoconv/selection.hpp"
#include "common/progress.hpp"
#include "common/streams.hpp"
#include "files/jobs.hpp"

namespace autoconv::cli {
namespace {

void defer_ending_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (std::signal(number, [](int caught) { ending_signal = caught; }) == SIG_IGN) {
      std::signal(number, SIG_IGN);
    }
  }
  std::signal(SIGXFSZ, SIG_IGN);  // then it is an error like a full disk
}

class tally {
 public:
  tally(const settings& wanted, const selection& chosen)
      : wanted_(wanted), links_(chosen.links), bar_(!wanted.silent) {
    counts_[static_cast<std::size_t>(fate::refused)] = chosen.failures;
    if (chosen.failures > 0) status_ = exit_status::error;
    std::uint64_t total = 0;
    for (const selected_file& one : chosen.files) total += one.size;
    bar_.start(wanted.check ? "Checking" : "Converting", total);
  }

  void add(const selected_file& file, const file_result& result) {
    ++counts_[static_cast<std::size_t>(result.fate)];
    const std::string left = wanted_.check ? "" : "; left as it is";
    switch (result.fate) {
      case fate::converted:
        if (wanted_.verbose)
          say(file, "converted from " + std::string(result.outcome.detected.encoding.name()));
        if (result.outcome.faults.count > 0 || result.outcome.detected.mixed) bar_.clear();
        if (result.outcome.detected.fallback) bar_.clear();
        status_ = worse(status_, report_outcome(file.path, result.outcome, wanted_));
        break;
      case fate::fine:
        if (!result.note.empty() && !wanted_.silent) say(file, result.note + left);
        break;
      case fate::binary: {
        const bool asked = file.named && !wanted_.check;
        if (asked || wanted_.verbose) say(file, "this is " + result.note + ", not text" + left);
        if (asked) status_ = exit_status::error;
        break;
      }
      default:
        say(file, result.note + left);
        status_ =
            worse(status_, result.fate == fate::unsure ? exit_status::unsure : exit_status::error);
    }
    bar_.advance(file.size);
  }

  exit_status finish() {
    bar_.clear();
    const std::array<std::string_view, 5> names{
        "converted", wanted_.check ? "UTF-8" : "needed no change", "binary", "unsure", "failed"};
    std::string summary;
    for (std::size_t kind = 0; kind < names.size(); ++kind) {
      if (counts_[kind] > 0)
        summary += ", " + std::to_string(counts_[kind]) + ' ' + std::string(names[kind]);
    }
    if (links_ > 0) summary += ", " + std::to_string(links_) + " symbolic links not followed";
    const bool passed = wanted_.check && status_ == exit_status::exact && !wanted_.verbose;
    if (!wanted_.silent && !passed) complain("", summary.empty() ? "no files" : summary.substr(2));
    return status_;
  }

 private:
  void say(const selected_file& file, const std::string& message) {
    bar_.clear();
    complain(display_name(file.path), message);
  }

  const settings& wanted_;
  std::uint64_t links_;
  progress_bar bar_;
  std::array<std::uint64_t, 5> counts_{};
  exit_status status_ = exit_status::exact;
};

file_result process(const std::string& path, const settings& wanted) {
  try {
    return wanted.check ? check_file(path, wanted) : convert_in_place(path, wanted);
  } catch (const std::system_error& error) {
    return {fate::refused, error.what()};
  }
}

}  // namespace

exit_status process_files(const settings& wanted) {
  const selection chosen = select_files(wanted);
  if (!wanted.check) defer_ending_signals();
  tally total(wanted, chosen);
  try {
    files::for_each_index(
        chosen.files.size(), wanted.jobs != 0 ? wanted.jobs : files::default_jobs(),
        [&](std::size_t index) -> files::ordered_jobs::ending {
          const selected_file& file = chosen.files[index];
          return [&total, &file, result = process(file.path, wanted)] { total.add(file, result); };
        });
  } catch (const std::runtime_error&) {
    if (ending_signal == 0) throw;
  }
  const exit_status status = total.finish();
  if (const int number = ending_signal; number != 0) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
  return status;
}

}  // namespace autoconv::cli
