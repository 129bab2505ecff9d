// What the conversion of one document needs to know about the place where it lives.
#pragma once

#include <autoconv/detector.hpp>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "migrate/base/overrides.hpp"

namespace autoconv::migrate {

inline std::optional<encoding> likeliest(const std::vector<hint>& hints) {
  const auto best = std::max_element(hints.begin(), hints.end(),
                                     [](const hint& a, const hint& b) { return a.odds < b.odds; });
  return best == hints.end() ? std::nullopt : std::optional(best->encoding);
}

/// The files that links can reach, and their new names.
class link_targets {
 public:
  struct rename {
    std::string_view segment;  ///< A view into the link.
    std::string_view name;
  };
  struct target {
    bool found = false;
    std::string_view name;  ///< Of the file or folder, if it was found.
    std::vector<rename> renames;
  };

  virtual ~link_targets() = default;
  /// `link` has no query or fragment. `base` is the href of the document's base element, if any.
  [[nodiscard]] virtual target resolve(std::string_view base, std::string_view link,
                                       std::optional<encoding> written_in) const = 0;
};

struct document_context {
  /// A path or URL, whose extension tells the kind of document if `media_type` is empty.
  std::string_view name{};
  std::string_view media_type{};
  detect_options detect{};
  const overrides::rule* fixed = nullptr;
  /// The charset of the HTTP header.
  std::optional<encoding> served_as{};
  /// What the documents around it are in. Asked only if its own bytes say little.
  std::function<std::vector<hint>()> neighbours{};
  /// Null for a captured response: its paths stay, and nothing that it links to is known.
  const link_targets* site = nullptr;
};

}  // namespace autoconv::migrate
