#include "files/replacement.hpp"

#include <fcntl.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <vector>

namespace autoconv::files {
namespace {

// Access control lists are among them. Those that only root may set are left out.
void copy_attributes(int from, int to) {
  if (flistxattr(from, nullptr, 0) <= 0) return;
  constexpr std::size_t largest = 1 << 16;  // Linux's limit for the list, and for a value
  std::vector<char> names(largest);
  std::vector<char> value(largest);
  const ssize_t size = flistxattr(from, names.data(), names.size());
  for (const char* name = names.data(); name < names.data() + size; name += std::strlen(name) + 1) {
    const ssize_t length = fgetxattr(from, name, value.data(), value.size());
    if (length >= 0 &&
        fsetxattr(to, name, value.data(), static_cast<std::size_t>(length), 0) != 0 &&
        errno != EPERM && errno != ENOTSUP) {
      throw_errno("cannot keep the extended attributes");
    }
  }
}

}  // namespace

// The clock tells apart processes with one number on different machines of a cluster.
std::string replacement::temporary_name(std::string_view tag) {
  static std::atomic<unsigned> serial;
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return std::string(temporary_prefix) + std::string(tag) + std::to_string(getpid()) + '-' +
         std::to_string(now) + '-' + std::to_string(serial++);
}

replacement::replacement(std::filesystem::path target, mode_t mode, std::string_view tag)
    : target_(std::move(target)),
      temporary_(target_.parent_path() / temporary_name(tag)),
      out_(::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)) {
  if (out_.descriptor() < 0) throw_errno("cannot create a file beside it");
}

replacement::~replacement() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void replacement::take_metadata_from(const file& original) const {
  const struct stat old = original.status();
  if (fchown(out_.descriptor(), old.st_uid, old.st_gid) != 0) throw_errno("cannot keep the owner");
  copy_attributes(original.descriptor(), out_.descriptor());
  if (fchmod(out_.descriptor(), old.st_mode & ALLPERMS) != 0) throw_errno("cannot keep the mode");
}

void replacement::commit(bool durable) {
  if (durable && fsync(out_.descriptor()) != 0) throw_errno("cannot write");
  out_.close();
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) throw_errno("cannot replace");
  temporary_.clear();
}

}  // namespace autoconv::files
