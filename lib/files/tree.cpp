#include "files/tree.hpp"

#include <dirent.h>
#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <vector>

#include "files/file.hpp"

namespace autoconv::files {
namespace {

struct listed {
  std::string name;
  struct stat status;
  int error;
};

std::vector<listed> list(const std::filesystem::path& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  if (!folder) throw_errno("cannot list");
  std::vector<listed> names;
  for (errno = 0; const dirent* next = readdir(folder.get()); errno = 0) {
    listed one{next->d_name, {}, 0};
    if (one.name == "." || one.name == "..") continue;
    if (fstatat(dirfd(folder.get()), next->d_name, &one.status, AT_SYMLINK_NOFOLLOW) != 0) {
      one.error = errno;
    }
    names.push_back(std::move(one));
  }
  if (errno != 0) throw_errno("cannot list");
  std::sort(names.begin(), names.end(),
            [](const listed& a, const listed& b) { return a.name < b.name; });
  return names;
}

struct walker {
  const std::filesystem::path& root;
  const std::function<bool(const tree_entry&)>& visit;
  const std::function<void(const std::string&, const std::system_error&)>& failed;

  // The system's limit on the length of a path bounds the depth.
  void enter(const std::string& folder) const {
    std::vector<listed> names;
    try {
      names = list(root / folder);
    } catch (const std::system_error& error) {
      failed(folder, error);
    }
    for (const listed& one : names) {
      const tree_entry entry{folder.empty() ? one.name : folder + '/' + one.name, one.status};
      if (one.error != 0) {
        failed(entry.path, std::system_error(one.error, std::generic_category(), "cannot examine"));
      } else if (visit(entry) && S_ISDIR(one.status.st_mode)) {
        enter(entry.path);
      }
    }
  }
};

}  // namespace

void walk_tree(const std::filesystem::path& root,
               const std::function<bool(const tree_entry&)>& visit,
               const std::function<void(const std::string&, const std::system_error&)>& failed) {
  walker{root, visit, failed}.enter("");
}

}  // namespace autoconv::files
