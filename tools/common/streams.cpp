#include "common/streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "common/messages.hpp"

namespace autoconv::cli {
namespace {

bool same_regular_file(const struct stat& a, const struct stat& b) {
  return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool is_an_input(const std::string& path, const std::vector<std::string>& inputs) {
  struct stat output {};
  if (stat(path.c_str(), &output) != 0) return false;
  return std::any_of(inputs.begin(), inputs.end(), [&](const std::string& name) {
    struct stat input {};
    return (name == "-" ? fstat(STDIN_FILENO, &input) : stat(name.c_str(), &input)) == 0 &&
           same_regular_file(input, output);
  });
}

// The default 64 KiB makes two processes take turns far more often than they need to.
void widen_if_pipe([[maybe_unused]] const files::file& end) {
#ifdef F_SETPIPE_SZ
  fcntl(end.descriptor(), F_SETPIPE_SZ, 1 << 20);
#endif
}

}  // namespace

std::string_view display_name(const std::string& input) {
  return input == "-" ? std::string_view("standard input") : input;
}

files::file open_input(const std::string& input) {
  if (input != "-") return files::file::open(input, O_RDONLY);
  files::file standard = files::file::duplicate(STDIN_FILENO);
  widen_if_pipe(standard);
  return standard;
}

template <typename Action>
void destination::guarded(Action action) {
  try {
    action();
  } catch (const std::system_error& error) {
    // Where SIGPIPE is ignored, a reader that has gone is still no news.
    if (error.code() == std::errc::broken_pipe) std::_Exit(static_cast<int>(exit_status::error));
    throw output_error(name_ + ": " + error.what());
  }
}

destination::destination(std::string name, const std::vector<std::string>& inputs)
    : name_(std::move(name)) {
  if (name_.empty() || name_ == "-") {
    name_ = "standard output";
    guarded([&] { direct_ = files::file::duplicate(STDOUT_FILENO); });
    widen_if_pipe(*direct_);
  } else if (is_an_input(name_, inputs)) {
    guarded([&] {
      replacement_.emplace(std::filesystem::canonical(name_), S_IRUSR | S_IWUSR);
      replacement_->take_metadata_from(files::file::open(name_, O_RDWR));
    });
  }
}

// Opened late, so that a missing or refused input does not empty an existing file.
const files::file& destination::out() {
  if (replacement_) return replacement_->out();
  if (!direct_) direct_ = files::file::open(name_, O_WRONLY | O_CREAT | O_TRUNC);
  return *direct_;
}

void destination::write(std::string_view bytes) {
  if (!bytes.empty()) guarded([&] { out().write(bytes); });
}

bool destination::finish(bool succeeded) {
  if (replacement_ && !succeeded) return false;
  guarded([&] {
    if (replacement_) {
      replacement_->commit(true);
    } else if (direct_ || succeeded) {
      out();
      direct_->close();
    }
  });
  return true;
}

bool destination::feeds(const files::file& input) const {
  return direct_ && same_regular_file(input.status(), direct_->status());
}

}  // namespace autoconv::cli
