#include "migrate/tree/destination.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>

#include "migrate/base/text.hpp"
#include "migrate/tree/claim.hpp"

namespace autoconv::migrate {
namespace {

namespace fs = std::filesystem;

std::array<timespec, 2> times_of(const node& entry) { return {{{0, UTIME_OMIT}, entry.modified}}; }

bool has_twins(const tree& planned) {
  return std::any_of(planned.notes.begin(), planned.notes.end(), [](const auto& note) {
    const std::vector<finding>& all = note.second.findings;
    return std::any_of(all.begin(), all.end(), [](const auto& one) { return one.kind == "twin"; });
  });
}

}  // namespace

void destination::open(bool alone) {
  const fs::path& root = wanted_.destination;
  if (wanted_.dry_run && !fs::exists(root)) return;
  if (fs::exists(root) && !fs::is_directory(root)) {
    throw std::runtime_error(root.string() + ": the destination must be a folder");
  }
  fs::create_directories(root);
  lock_ = files::file::open(root, O_RDONLY | O_DIRECTORY);
  flock(lock_.descriptor(), LOCK_EX);  // where there are no locks, renames still keep files whole
  was_empty_ = alone && fs::is_empty(root);
  if (!wanted_.dry_run && access(root.c_str(), W_OK) != 0 && fs::exists(root / state_folder)) {
    fs::permissions(root, fs::perms::owner_all, fs::perm_options::add);
  }
  claim(wanted_, planned_, alone);
  if (wanted_.dry_run) return;
  if (has_twins(planned_) && fs::exists(root / ".AUTOCONV-MIGRATE")) {
    throw std::runtime_error(root.string() +
                             ": this file system ignores case, and some names "
                             "differ in nothing else; --dry-run elsewhere lists them");
  }
  make_folders();
  if (!alone) lock_ = files::file();
}

// All before any link, so that no link can stand where a folder should.
void destination::make_folders() const {
  for (node_id id = 1; id < planned_.size(); ++id) {
    if (!planned_[id].is_folder() || planned_[id].left_out) continue;
    const fs::path path = path_of(id);
    if (mkdir(path.c_str(), (planned_[id].mode & ACCESSPERMS) | S_IRWXU) != 0 && errno != EEXIST) {
      files::throw_errno(path.string() + ": cannot make the folder");
    }
  }
}

fs::path destination::path_of(node_id id) const {
  return wanted_.destination / planned_.new_path_of(id);
}

void destination::stamp(int descriptor, const node& entry, mode_t added) const {
  static const bool is_root = geteuid() == 0;
  mode_t mode = (entry.mode & ALLPERMS) | added;
  const bool owned =
      is_root ? fchown(descriptor, entry.owner, entry.group) == 0 : entry.owner == geteuid();
  // A program must not come to run as someone else.
  if (!owned && entry.is_file()) mode &= ~(S_ISUID | S_ISGID);
  // A folder that was handed to us may belong to another user.
  const bool is_ours = &entry != &planned_[root_id];
  if (fchmod(descriptor, mode) != 0 && is_ours) files::throw_errno("cannot keep the mode");
  if (futimens(descriptor, times_of(entry).data()) != 0 && is_ours) {
    files::throw_errno("cannot keep the time");
  }
}

void destination::write(node_id id, const blob& content) const {
  if (wanted_.dry_run) return;
  const fs::path path = path_of(id);
  // Comparing the bytes makes resuming right even after a loss of power, with no sync for each
  // file.
  files::file old(was_empty_ ? -1 : ::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC));
  if (old.descriptor() >= 0 &&
      (old.status().st_mode & ALLPERMS) == (planned_[id].mode & ALLPERMS) &&
      blob::of(std::move(old)) == content) {
    return;
  }
  files::replacement out(path, 0600);
  content.write_to(out.out());
  commit(id, out);
}

void destination::commit(node_id id, files::replacement& written) const {
  stamp(written.out().descriptor(), planned_[id], 0);
  written.commit(false);
}

void destination::link(node_id id, const std::string& target) const {
  if (wanted_.dry_run) return;
  const fs::path path = path_of(id);
  std::error_code absent;
  if (fs::read_symlink(path, absent).native() == target && !absent) return;
  const fs::path temporary = path.parent_path() / files::replacement::temporary_name();
  if (symlink(target.c_str(), temporary.c_str()) != 0) files::throw_errno("cannot make the link");
  const node& entry = planned_[id];
  const bool made =
      (geteuid() != 0 || lchown(temporary.c_str(), entry.owner, entry.group) == 0 ||
       errno != ENOSPC) &&
      utimensat(AT_FDCWD, temporary.c_str(), times_of(entry).data(), AT_SYMLINK_NOFOLLOW) == 0 &&
      std::rename(temporary.c_str(), path.c_str()) == 0;
  if (made) return;
  const int cause = errno;
  unlink(temporary.c_str());
  throw std::system_error(cause, std::generic_category(), "cannot make the link");
}

void destination::stamp_folder(node_id id, mode_t added) const {
  if (wanted_.dry_run || !planned_[id].is_folder() || planned_[id].left_out) return;
  stamp(files::file::open(path_of(id), O_RDONLY | O_DIRECTORY | O_NOFOLLOW).descriptor(),
        planned_[id], added);
}

void destination::touch_folders(std::span<const node_id> folders) const {
  for (const node_id id : folders) stamp_folder(id, S_IRWXU);
}

void destination::close() const {
  if (wanted_.dry_run) return;
  const fs::path state = wanted_.destination / state_folder;
  const auto times = times_of(planned_[root_id]);
  for (const fs::directory_entry& kept : fs::directory_iterator(state)) {
    utimensat(AT_FDCWD, kept.path().c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
  }
  utimensat(AT_FDCWD, state.c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
  for (node_id id = planned_.size(); id-- > 0;) stamp_folder(id, 0);
}

}  // namespace autoconv::migrate
