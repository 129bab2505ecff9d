#include "migrate/tree/tree.hpp"

#include <algorithm>

#include "migrate/base/text.hpp"

namespace autoconv::migrate {

node_id tree::add(node entry) {
  const node_id id = size();
  if (id != root_id) nodes_.at(entry.parent).children.push_back(id);
  nodes_.push_back(std::move(entry));
  return id;
}

std::string tree::join(node_id id, bool renamed) const {
  if (id == root_id) return ".";
  const node& entry = nodes_[id];
  const std::string& name = renamed ? entry.new_name() : entry.name;
  return entry.parent == root_id ? name : join(entry.parent, renamed) + '/' + name;
}

std::optional<node_id> tree::child(node_id folder, std::string_view name) const {
  const std::vector<node_id>& all = nodes_[folder].children;
  const auto found = std::partition_point(all.begin(), all.end(),
                                          [&](node_id id) { return nodes_[id].name < name; });
  return found != all.end() && nodes_[*found].name == name ? std::optional(*found) : std::nullopt;
}

std::optional<node_id> tree::find(std::string_view path) const {
  std::optional<node_id> at = root_id;
  while (at && !path.empty()) {
    const std::string_view name = take_until(path, '/');
    if (!name.empty() && name != ".") at = child(*at, name);
  }
  return at;
}

}  // namespace autoconv::migrate
