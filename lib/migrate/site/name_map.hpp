// Follows URLs and symbolic links through the old tree, to tell which of their names change.
#pragma once

#include <string>
#include <vector>

#include "migrate/base/settings.hpp"
#include "migrate/document/context.hpp"
#include "migrate/tree/tree.hpp"

namespace autoconv::migrate {

class name_map {
 public:
  /// Throws std::invalid_argument for a base URL that has no host.
  name_map(const settings& wanted, const tree& files);

  /// `page` holds the link. See link_targets::resolve.
  [[nodiscard]] link_targets::target resolve(node_id page, std::string_view base,
                                             std::string_view link,
                                             std::optional<encoding> written_in) const;

  [[nodiscard]] std::string new_link_target(node_id link) const;

  /// The path of the root on its server, without a final slash.
  [[nodiscard]] std::string mount() const;

 private:
  struct walk;

  [[nodiscard]] std::optional<node_id> child_by_new_name(node_id folder,
                                                         std::string_view name) const;
  [[nodiscard]] std::optional<node_id> follow(node_id entry, int& links_left) const;
  [[nodiscard]] std::optional<std::string_view> below_root(std::string_view absolute) const;
  bool start(walk& state, std::string_view& link) const;
  void step(walk& state, std::string_view segment) const;
  void travel(walk& state, std::string_view link) const;

  const tree& files_;
  std::vector<std::string> roots_;  ///< The spellings of the source's own path.
  std::vector<std::string> hosts_;
  std::vector<std::string> mount_;
  /// Every entry but the root, by folder and then by new name in lower case.
  std::vector<node_id> by_new_name_;
};

/// The name map as one page sees it.
class page_targets final : public link_targets {
 public:
  page_targets(const name_map& names, node_id page) : names_(names), page_(page) {}

  [[nodiscard]] target resolve(std::string_view base, std::string_view link,
                               std::optional<encoding> written_in) const override {
    return names_.resolve(page_, base, link, written_in);
  }

 private:
  const name_map& names_;
  node_id page_;
};

}  // namespace autoconv::migrate
