#include "migrate/base/blob.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace autoconv::migrate {
namespace {

constexpr std::size_t read_size = std::size_t{1} << 18;

files::file nameless_file() {
  std::string name = std::filesystem::temp_directory_path() / "autoconv-XXXXXX";
  files::file made(mkostemp(name.data(), O_CLOEXEC));
  if (made.descriptor() < 0) files::throw_errno("cannot create a temporary file; set TMPDIR");
  unlink(name.c_str());
  return made;
}

}  // namespace

blob::blob(std::string bytes)
    : memory_(std::make_shared<std::string>(std::move(bytes))), size_(memory_->size()) {}

blob::blob(files::file source, std::uint64_t size)
    : file_(std::make_shared<files::file>(std::move(source))), size_(size) {
  if (size > piece_size) return;
  std::string bytes;
  (void)read(0, size, bytes);
  *this = blob(std::move(bytes));
}

blob blob::of(files::file source) {
  const struct stat status = source.status();
  if (S_ISREG(status.st_mode) && lseek(source.descriptor(), 0, SEEK_CUR) == 0) {
    return {std::move(source), static_cast<std::uint64_t>(status.st_size)};
  }
  blob all;
  std::string buffer(read_size, '\0');
  while (const std::size_t size = source.read(buffer)) {
    all.append(std::string_view(buffer.data(), size));
  }
  return all;
}

void blob::append(std::string_view bytes) {
  size_ += bytes.size();
  if (!file_ && size_ > piece_size) {
    file_ = std::make_shared<files::file>(nameless_file());
    if (memory_) file_->write(*memory_);
    memory_.reset();
  }
  if (file_) return file_->write(bytes);
  if (!memory_) memory_ = std::make_shared<std::string>();
  *memory_ += bytes;
}

void blob::append(std::string&& bytes) {
  if (size_ > 0 || bytes.size() > piece_size) return append(std::string_view(bytes));
  *this = blob(std::move(bytes));
}

void blob::append(const blob& more) {
  more.for_each_piece([this](std::string_view piece) { append(piece); });
}

blob blob::slice(std::uint64_t from, std::uint64_t size) const {
  blob part = *this;
  from = std::min(from, size_);
  part.start_ += from;
  part.size_ = std::min(size, size_ - from);
  return part;
}

std::string_view blob::read(std::uint64_t from, std::size_t size, std::string& scratch) const {
  if (from >= size_) return {};
  size = std::min<std::uint64_t>(size, size_ - from);
  if (memory_) return std::string_view(*memory_).substr(start_ + from, size);
  scratch.resize(size);
  for (std::size_t done = 0; done < size;) {
    const ssize_t got = pread(file_->descriptor(), scratch.data() + done, size - done,
                              static_cast<off_t>(start_ + from + done));
    if (got == 0) throw std::system_error(EIO, std::generic_category(), "it shrank while in use");
    if (got < 0 && errno != EINTR) files::throw_errno("cannot read");
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return scratch;
}

std::string blob::head(std::size_t size) const {
  std::string scratch;
  return std::string(read(0, size, scratch));
}

void blob::for_each_piece(const std::function<void(std::string_view)>& visit) const {
  const std::size_t step = memory_ ? piece_size : read_size;
  std::string scratch;
  for (std::uint64_t at = 0; at < size_; at += step) visit(read(at, step, scratch));
}

void blob::for_each_line(const std::function<void(std::string_view)>& visit) const {
  std::string line;
  for_each_piece([&](std::string_view piece) {
    for (std::size_t end = 0; (end = piece.find('\n')) != std::string_view::npos; line.clear()) {
      visit(line += piece.substr(0, end));
      piece.remove_prefix(end + 1);
    }
    line += piece;
  });
  if (!line.empty()) visit(line);
}

void blob::write_to(const files::file& out) const {
  for_each_piece([&](std::string_view piece) { out.write(piece); });
}

bool operator==(const blob& a, const blob& b) {
  if (a.size_ != b.size_) return false;
  std::string left;
  std::string right;
  for (std::uint64_t at = 0; at < a.size_; at += read_size) {
    if (a.read(at, read_size, left) != b.read(at, read_size, right)) return false;
  }
  return true;
}

bool is_out_of_space(const std::exception& error) {
  const auto* failure = dynamic_cast<const std::system_error*>(&error);
  return failure != nullptr &&
         (failure->code().value() == ENOSPC || failure->code().value() == EDQUOT);
}

}  // namespace autoconv::migrate
