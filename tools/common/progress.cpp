#include "common/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace autoconv::cli {
namespace {

constexpr std::chrono::milliseconds redraw_interval{100};
constexpr std::size_t bar_width = 24;

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::string byte_size(std::uint64_t bytes) {
  if (bytes < 1000) return std::to_string(bytes) + " B";
  constexpr std::array units{" kB", " MB", " GB", " TB"};
  std::size_t unit = 0;
  std::uint64_t tenths = bytes / 100;
  for (; tenths >= 10000 && unit + 1 < units.size(); ++unit) tenths /= 1000;
  return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + units[unit];
}

progress_bar::progress_bar(bool wanted) : enabled_(wanted && isatty(STDERR_FILENO) != 0) {}

void progress_bar::start(std::string_view stage, std::uint64_t total_bytes) {
  stage_ = stage;
  total_ = total_bytes;
  done_ = 0;
  started_ = clock::now();
}

void progress_bar::advance(std::uint64_t bytes) {
  done_ += bytes;
  if (!enabled_) return;
  const clock::time_point now = clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + redraw_interval;

  std::string line = stage_ + ' ';
  if (total_ > 0) {
    const double share = std::min(1.0, static_cast<double>(done_) / static_cast<double>(total_));
    const auto filled = static_cast<std::size_t>(share * bar_width);
    line += '[' + std::string(filled, '#') + std::string(bar_width - filled, '.') + "] " +
            std::to_string(static_cast<int>(share * 100)) + "% of " + byte_size(total_);
    const double seconds = std::chrono::duration<double>(now - started_).count();
    if (seconds > 1 && share > 0) {
      line += ", " + std::to_string(static_cast<long>(seconds / share - seconds)) + " s left";
    }
  } else {
    line += byte_size(done_);
  }
  line.resize(std::min(line.size(), terminal_width() - 1));
  std::fprintf(stderr, "\r%s\x1B[K", line.c_str());
  drawn_ = true;
}

void progress_bar::clear() {
  if (drawn_) std::fputs("\r\x1B[K", stderr);
  drawn_ = false;
}

}  // namespace autoconv::cli
