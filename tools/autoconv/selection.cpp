#include "autoconv/selection.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "files/replacement.hpp"
#include "files/tree.hpp"

namespace autoconv::cli {
namespace {

bool is_version_control(const std::filesystem::path& name) {
  constexpr std::array names{".git", ".hg", ".svn", ".bzr", ".jj", "_darcs", "CVS"};
  return std::any_of(names.begin(), names.end(), [&](const char* one) { return name == one; });
}

class selector {
 public:
  explicit selector(const settings& wanted) : wanted_(wanted) {}

  void add_named(const std::string& path) {
    struct stat status {};
    if (path == "-" || stat(path.c_str(), &status) != 0) {
      found_.files.push_back({path, 0, true});  // opening it will tell what is wrong
    } else if (!S_ISDIR(status.st_mode)) {
      add(path, status, true);
    } else if (!wanted_.recursive) {
      complain(path, "this is a directory (try -r)");
      ++found_.failures;
    } else if (!is_version_control((std::filesystem::path(path) / "").parent_path().filename())) {
      add_tree(path);
    }
  }

  selection take() { return std::move(found_); }

 private:
  void add(const std::string& path, const struct stat& status, bool named) {
    if (!seen_.emplace(status.st_dev, status.st_ino).second) return;
    found_.files.push_back({path, static_cast<std::uint64_t>(status.st_size), named});
  }

  void add_tree(const std::filesystem::path& root) {
    const auto visit = [&](const files::tree_entry& entry) {
      const std::filesystem::path path = root / entry.path;
      const std::string name = path.filename();
      if (is_version_control(name) || name.starts_with(files::replacement::temporary_prefix)) {
        return false;
      }
      const bool backup = !wanted_.backup.empty() && name.ends_with(wanted_.backup);
      if (S_ISREG(entry.status.st_mode) && !backup) add(path, entry.status, false);
      if (S_ISLNK(entry.status.st_mode)) ++found_.links;
      return true;
    };
    files::walk_tree(root, visit, [&](const std::string& path, const std::system_error& error) {
      complain((root / path).native(), error.what());
      ++found_.failures;
    });
  }

  const settings& wanted_;
  selection found_;
  std::set<std::pair<dev_t, ino_t>> seen_;
};

}  // namespace

selection select_files(const settings& wanted) {
  selector chosen(wanted);
  for (const std::string& path : wanted.inputs) chosen.add_named(path);
  return chosen.take();
}

}  // namespace autoconv::cli
