#include <fcntl.h>

#include "files/tree.hpp"
#include "migrate/tree/source.hpp"

namespace autoconv::migrate {
namespace {

node node_of(std::string name, const struct stat& status) {
  return {.name = std::move(name),
          .size = S_ISREG(status.st_mode) ? static_cast<std::uint64_t>(status.st_size) : 0,
          .modified = status.st_mtim,
          .mode = status.st_mode,
          .owner = status.st_uid,
          .group = status.st_gid};
}

class folder_source final : public source {
 public:
  explicit folder_source(std::filesystem::path root) : root_(std::move(root)) {}

  [[nodiscard]] tree list() const override {
    tree all;
    all.add(node_of("", files::file::open(root_, O_RDONLY | O_DIRECTORY).status()));
    files::walk_tree(
        root_, [&](const files::tree_entry& entry) { return add(all, entry); },
        [&](const std::string& path, const std::system_error& error) {
          const auto known = all.find(path);
          all.notes[known.value_or(root_id)].fail((known ? "" : path + ": ") + error.what());
        });
    return all;
  }

  [[nodiscard]] blob read(const tree& all, node_id id, std::uint64_t limit) const override {
    // What was a file when it was listed may be a link or a pipe by now.
    files::file input =
        files::file::open(root_ / all.path_of(id), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    const struct stat now = input.status();
    const node& listed = all[id];
    if (!S_ISREG(now.st_mode) || static_cast<std::uint64_t>(now.st_size) != listed.size ||
        now.st_mtim.tv_sec != listed.modified.tv_sec) {
      throw std::runtime_error("it has changed since the migration was planned");
    }
    return {std::move(input), std::min(limit, listed.size)};
  }

 private:
  bool add(tree& all, const files::tree_entry& entry) const {
    if (entry.path == state_folder) return false;
    const std::size_t start = entry.path.rfind('/') + 1;
    node added = node_of(entry.path.substr(start), entry.status);
    added.parent = *all.find(std::string_view(entry.path).substr(0, start));
    std::error_code error;
    if (added.is_link()) added.link = std::filesystem::read_symlink(root_ / entry.path, error);
    added.left_out = error || !(added.is_file() || added.is_folder() || added.is_link());
    const node_id id = all.add(std::move(added));
    if (error) {
      all.notes[id].fail("cannot read the link: " + error.message());
    } else if (all[id].left_out) {
      all.notes[id].flag("special", "a device, pipe or socket is not copied");
    }
    return true;
  }

  std::filesystem::path root_;
};

}  // namespace

std::unique_ptr<source> open_folder(const settings& wanted) {
  return std::make_unique<folder_source>(wanted.source);
}

}  // namespace autoconv::migrate
