// Lists a folder and everything under it.
#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <functional>
#include <string>
#include <system_error>

namespace autoconv::files {

struct tree_entry {
  std::string path;    ///< Below the root, with `/` between names.
  struct stat status;  ///< Of a symbolic link itself: none is followed.
};

/// Visits names in byte order, each folder just before what it holds, so the order never depends on
/// the file system. `visit` returns whether to enter a folder. What cannot be listed or examined
/// goes to `failed`, with its path below the root, and the walk goes on.
void walk_tree(const std::filesystem::path& root,
               const std::function<bool(const tree_entry&)>& visit,
               const std::function<void(const std::string&, const std::system_error&)>& failed);

}  // namespace autoconv::files
