#include "migrate/site/name_map.hpp"

#include <autoconv/converter.hpp>

#include <numeric>

#include "migrate/base/text.hpp"

namespace autoconv::migrate {
namespace {

constexpr int most_links = 40;  // as Linux follows
constexpr std::string_view slashes = "/\\";

bool less_nocase(std::string_view a, std::string_view b) {
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(),
                                      [](char x, char y) { return to_lower(x) < to_lower(y); });
}

bool starts_with_slash(std::string_view link) { return link.find_first_of(slashes) == 0; }

/// If the link names a host, removes all before its path and returns the host.
std::optional<std::string> take_host(std::string_view& link) {
  const std::size_t colon = link.find_first_of(":/\\");
  const bool has_scheme = colon != npos && link[colon] == ':' && is_alpha(link[0]);
  if (has_scheme && !is_listed(link.substr(0, colon), "http https")) return "";
  if (has_scheme) link.remove_prefix(colon + 1);
  if (!starts_with_slash(link) || !starts_with_slash(link.substr(1))) return std::nullopt;
  const std::string_view host = link.substr(2, link.find_first_of(slashes, 2) - 2);
  link.remove_prefix(2 + host.size());
  return lower(host.ends_with(":80") ? host.substr(0, host.size() - 3) : host);
}

}  // namespace

/// A browser removes ".." from the URL, so the way back is a stack and not each folder's parent.
struct name_map::walk {
  struct place {
    std::optional<node_id> entry;  ///< Nothing if there is no such entry, or above the root.
    std::size_t mounted = 0;       ///< Above the root, how many names of the mount lead here.
  };

  std::vector<place> places;
  std::optional<encoding> written_in;
  link_targets::target result{};
  bool off_site = false;
};

name_map::name_map(const settings& wanted, const tree& files)
    : files_(files), by_new_name_(files.size() - 1) {
  for (const auto& root : {std::filesystem::weakly_canonical(wanted.source),
                           std::filesystem::absolute(wanted.source).lexically_normal()}) {
    roots_.push_back(root / "");
  }
  for (std::string_view url : wanted.base_urls) {
    hosts_.push_back(take_host(url).value_or(""));
    if (hosts_.back().empty())
      throw std::invalid_argument("a base URL starts with http:// or https://");
    std::vector<std::string> mount;
    while (!url.empty()) {
      const std::string_view name = take_until(url, '/');
      if (!name.empty()) mount.push_back(percent_decoded(name));
    }
    if (hosts_.size() > 1 && mount != mount_)
      throw std::invalid_argument("base URLs must share one path");
    mount_ = mount;
  }
  std::iota(by_new_name_.begin(), by_new_name_.end(), 1);
  std::stable_sort(by_new_name_.begin(), by_new_name_.end(), [&](node_id a, node_id b) {
    return files[a].parent != files[b].parent
               ? files[a].parent < files[b].parent
               : less_nocase(files[a].new_name(), files[b].new_name());
  });
}

std::string name_map::mount() const {
  std::string path;
  for (const std::string& name : mount_) path += '/' + name;
  return path;
}

// Windows servers ignore case.
std::optional<node_id> name_map::child_by_new_name(node_id folder, std::string_view name) const {
  std::optional<node_id> found;
  auto at = std::partition_point(by_new_name_.begin(), by_new_name_.end(), [&](node_id id) {
    const node& entry = files_[id];
    return entry.parent != folder ? entry.parent < folder : less_nocase(entry.new_name(), name);
  });
  for (; at != by_new_name_.end() && files_[*at].parent == folder &&
         equals_nocase(files_[*at].new_name(), name);
       ++at) {
    if (!found || files_[*at].new_name() == name) found = *at;
  }
  return found;
}

std::optional<std::string_view> name_map::below_root(std::string_view absolute) const {
  for (const std::string& root : roots_) {
    if (absolute.starts_with(root)) return absolute.substr(root.size());
    if (std::string(absolute) + '/' == root) return "";
  }
  return std::nullopt;
}

std::optional<node_id> name_map::follow(node_id entry, int& links_left) const {
  if (!files_[entry].is_link()) return entry;
  std::optional<std::string_view> path = files_[entry].link;
  std::optional<node_id> at = path->starts_with('/') ? root_id : files_[entry].parent;
  if (path->starts_with('/')) path = below_root(*path);
  if (!path || --links_left < 0) return std::nullopt;
  while (at && !path->empty()) {
    const std::string_view name = take_until(*path, '/');
    if (name == "..") {
      at = *at == root_id ? std::nullopt : std::optional(files_[*at].parent);
    } else if (!name.empty() && name != ".") {
      at = files_.child(*at, name);
      if (at) at = follow(*at, links_left);
    }
  }
  return at;
}

std::string name_map::new_link_target(node_id link) const {
  std::string_view path = files_[link].link;
  std::optional<node_id> at = files_[link].parent;
  std::string target;
  if (path.starts_with('/')) {
    const auto inside = below_root(path);
    if (!inside) return std::string(path);
    // It would otherwise go on leading into the old tree.
    for (; *at != root_id; at = files_[*at].parent) target += "../";
    path = inside->empty() ? "." : *inside;
  }
  int links_left = most_links;
  while (at && !path.empty()) {
    const bool has_slash = path.find('/') != npos;
    std::string_view name = take_until(path, '/');
    if (name == "..") {
      at = *at == root_id ? std::nullopt : std::optional(files_[*at].parent);
    } else if (!name.empty() && name != "." && (at = files_.child(*at, name))) {
      name = files_[*at].new_name();
      at = follow(*at, links_left);
    }
    (target += name) += has_slash ? "/" : "";
  }
  return target += path;
}

bool name_map::start(walk& state, std::string_view& link) const {
  const std::optional<std::string> host = take_host(link);
  if (host) state.off_site = std::find(hosts_.begin(), hosts_.end(), *host) == hosts_.end();
  if (host || starts_with_slash(link)) state.places.resize(1);
  return !state.off_site;
}

void name_map::step(walk& state, std::string_view segment) const {
  const std::string name = percent_decoded(segment);
  if (name.empty() || name == ".") return;
  if (name == "..") {
    if (state.places.size() > 1) state.places.pop_back();
    return;
  }
  const walk::place from = state.places.back();
  walk::place& to = state.places.emplace_back(walk::place{std::nullopt, mount_.size()});
  if (!from.entry) {
    if (from.mounted == mount_.size() || mount_[from.mounted] != name) return;
    to.mounted = from.mounted + 1;
    if (to.mounted == mount_.size()) to.entry = root_id;
    return;
  }
  std::optional<node_id> found = files_.child(*from.entry, name);
  if (!found) found = child_by_new_name(*from.entry, name);
  // IIS decodes legacy escapes itself, and mirrors and half-migrated sites have such names too.
  if (std::string text; !found && state.written_in && !is_ascii(name) &&
                        converter(*state.written_in).append(name, text, true)) {
    found = child_by_new_name(*from.entry, text);
  }
  if (!found) return;
  const std::string& new_name = files_[*found].new_name();
  if (!equals_nocase(new_name, name)) state.result.renames.push_back({segment, new_name});
  int links_left = most_links;
  to.entry = follow(*found, links_left);
}

void name_map::travel(walk& state, std::string_view link) const {
  if (!start(state, link)) return;
  while (!link.empty()) {
    const std::string_view segment = link.substr(0, link.find_first_of(slashes));
    link.remove_prefix(std::min(link.size(), segment.size() + 1));
    step(state, segment);
  }
}

link_targets::target name_map::resolve(node_id page, std::string_view base, std::string_view link,
                                       std::optional<encoding> written_in) const {
  if (base.empty() && link.empty()) return {true, files_[page].name, {}};
  walk state{{}, written_in};
  for (std::size_t depth = 0; depth < mount_.size(); ++depth) state.places.push_back({{}, depth});
  for (node_id at = page; at != root_id;) {
    at = files_[at].parent;
    state.places.insert(state.places.begin() + mount_.size(), {at, mount_.size()});
  }
  base = base.substr(0, base.find_first_of("?#"));
  if (!base.empty()) {
    std::string_view path = base;
    take_host(path);
    const std::size_t file = path.size() - (path.find_last_of(slashes) + 1);
    travel(state, base.substr(0, base.size() - (path.ends_with("..") ? 0 : file)));
    state.result.renames.clear();
  }
  travel(state, link);
  const std::optional<node_id> end = state.off_site ? std::nullopt : state.places.back().entry;
  state.result.found = end.has_value();
  if (end) state.result.name = files_[*end].name;
  return std::move(state.result);
}

}  // namespace autoconv::migrate
