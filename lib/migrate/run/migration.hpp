// Migrates a folder or a ZIP file: all at once, or in the steps of a cluster's job.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "migrate/run/collection.hpp"
#include "migrate/site/name_map.hpp"
#include "migrate/site/redirects.hpp"

namespace autoconv::migrate {

/// Throws std::invalid_argument if anything would be written into the source.
void check_places(const settings& wanted);

/// A line of a manifest, and the entry that it names, if any.
struct manifest_item {
  std::string line;
  std::optional<node_id> entry;
};

/// What concerns one entry goes to the observer. What stops everything is thrown.
class migration {
 public:
  /// Lists the source, unless `stored` is the text of a plan.
  migration(const settings& wanted, observer& listener, const std::optional<blob>& stored = {});

  void run();

  // The steps, in their order.

  [[nodiscard]] const tree& files() const { return plan_.files; }
  /// Takes the spelling of reports or raw bytes, from the root or with the source's path in front.
  [[nodiscard]] std::vector<manifest_item> read_manifest(const blob& text, char separator) const;
  void survey(const std::vector<manifest_item>& items,
              const std::function<void(const migrate::survey&)>& take);
  /// Also claims the destination and makes its folders. Lines may come in any order, and twice.
  [[nodiscard]] blob make_plan(const blob& survey_lines);
  void run(const std::vector<manifest_item>& items);
  /// Checks that every entry was done, tidies the destination, and hands on each outcome once.
  void finish(const blob& report_lines);

  [[nodiscard]] blob redirects(server format) const;
  /// Whether every override had its chance to apply.
  [[nodiscard]] bool saw_everything() const { return !archives_.has_resumed(); }

 private:
  void plan_names();
  void migrate(const std::vector<manifest_item>& items);
  [[nodiscard]] outcome migrate_entry(node_id id, const name_map& names);
  void migrate_file(node_id id, const name_map& names, outcome& result) const;
  [[nodiscard]] migrate::survey survey_entry(const manifest_item& item) const;

  const settings& wanted_;
  observer& listener_;
  std::unique_ptr<source> input_;
  plan plan_;
  bool named_;
  neighbours around_;
  destination output_;
  collection archives_;
};

}  // namespace autoconv::migrate
