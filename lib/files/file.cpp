#include "files/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace autoconv::files {
namespace {

// A parent may have left a standard stream in non-blocking mode.
bool should_retry(int descriptor, decltype(pollfd::events) event) {
  pollfd wanted{descriptor, event, 0};
  return errno == EINTR || (errno == EAGAIN && (poll(&wanted, 1, -1) >= 0 || errno == EINTR));
}

}  // namespace

void throw_errno(const std::string& doing) {
  throw std::system_error(errno, std::generic_category(), doing);
}

file::~file() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

file file::open(const std::filesystem::path& path, int flags, mode_t mode) {
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, mode);
  if (descriptor < 0) throw_errno("cannot open");
  return file(descriptor);
}

file file::duplicate(int descriptor) {
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (copy < 0) throw_errno("cannot open");
  return file(copy);
}

std::size_t file::read(std::span<char> buffer) const {
  while (true) {
    const ssize_t size = ::read(descriptor_, buffer.data(), buffer.size());
    if (size >= 0) return static_cast<std::size_t>(size);
    if (!should_retry(descriptor_, POLLIN)) throw_errno("cannot read");
  }
}

void file::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t size = ::write(descriptor_, bytes.data(), bytes.size());
    if (size >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(size));
    } else if (!should_retry(descriptor_, POLLOUT)) {
      throw_errno("cannot write");
    }
  }
}

struct stat file::status() const {
  struct stat found {};
  if (fstat(descriptor_, &found) != 0) throw_errno("cannot examine");
  return found;
}

void file::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) throw_errno("cannot write");
}

}  // namespace autoconv::files
