#pragma once

#include "autoconv-migrate/request.hpp"
#include "common/progress.hpp"
#include "migrate/report/review.hpp"

namespace autoconv::cli {

void print(std::string_view text);
/// By a rename, unless the path is "-" or a device.
void write_file(const std::string& path, const migrate::blob& content);

/// Turns outcomes into messages, the progress bar, the report and the review page.
class reporter final : public migrate::observer {
 public:
  explicit reporter(const migrate_request& request) : request_(request), bar_(!request.silent) {}

  void start(std::string_view stage, std::uint64_t total) override { bar_.start(stage, total); }
  void advance(std::uint64_t bytes) override { bar_.advance(bytes); }
  void record(const migrate::outcome& done) override;
  void item(const migrate::outcome& done) override;

  /// Writes the files that were asked for, and the summary.
  exit_status close();

 private:
  void tell(const migrate::outcome& done);
  void say(const std::string& subject, const std::string& message, bool is_error);
  void summarize() const;

  const migrate_request& request_;
  progress_bar bar_;
  migrate::totals sums_;
  migrate::review_page review_;
  migrate::blob report_;
  std::uint64_t warnings_ = 0;
};

}  // namespace autoconv::cli
