// The entries of a source, and the names that they are to have.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <ctime>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "migrate/base/outcome.hpp"

namespace autoconv::migrate {

/// Where a destination keeps what it knows about itself. It is never part of a source.
inline constexpr std::string_view state_folder = ".autoconv-migrate";

using node_id = std::uint32_t;
inline constexpr node_id root_id = 0;

struct node {
  std::string name;
  std::string renamed{};            ///< Empty if it keeps its name.
  std::string link{};               ///< A symbolic link's target.
  std::vector<node_id> children{};  ///< In the byte order of their names.
  std::uint64_t size = 0;
  std::uint64_t zip_index = 0;
  timespec modified{};
  node_id parent = root_id;
  mode_t mode = 0;
  uid_t owner = -1;
  gid_t group = -1;
  bool marked_utf8 = false;  ///< A ZIP says that the name is UTF-8.
  bool left_out = false;

  [[nodiscard]] const std::string& new_name() const { return renamed.empty() ? name : renamed; }
  [[nodiscard]] bool is_folder() const { return S_ISDIR(mode); }
  [[nodiscard]] bool is_file() const { return S_ISREG(mode); }
  [[nodiscard]] bool is_link() const { return S_ISLNK(mode); }
};

/// A parent comes before its children.
class tree {
 public:
  /// The children of a folder must be added in the order of their names.
  node_id add(node entry);

  [[nodiscard]] node_id size() const { return static_cast<node_id>(nodes_.size()); }
  [[nodiscard]] const node& operator[](node_id id) const { return nodes_[id]; }
  [[nodiscard]] node& operator[](node_id id) { return nodes_[id]; }

  /// The root's is ".".
  [[nodiscard]] std::string path_of(node_id id) const { return join(id, false); }
  [[nodiscard]] std::string new_path_of(node_id id) const { return join(id, true); }

  [[nodiscard]] std::optional<node_id> child(node_id folder, std::string_view name) const;
  /// Follows no link, and no "..".
  [[nodiscard]] std::optional<node_id> find(std::string_view path) const;

  /// What listing and naming found out about the few entries that are not fine.
  std::map<node_id, outcome> notes;

 private:
  [[nodiscard]] std::string join(node_id id, bool renamed) const;

  std::vector<node> nodes_;
};

}  // namespace autoconv::migrate
