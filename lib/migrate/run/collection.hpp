// A folder of archives, migrated as one.
#pragma once

#include <span>

#include "migrate/run/plan.hpp"
#include "migrate/tree/destination.hpp"
#include "migrate/warc/archive.hpp"

namespace autoconv::migrate {

bool is_named_as_archive(std::string_view name);
/// By the last extension; none for ".warc" and ".arc", and otherwise gzip.
compression compression_named_by(std::string_view name);

/// A collection has more archives than pages; a site may offer an archive for download.
source_kind kind_of(const tree& files);

/// ARC files become WARC files, and indexes are left out.
void name_archives(const settings& wanted, tree& files);

/// Reads every archive twice: for its revisits, and then for what they stand for. `for_each` calls
/// its argument with each archive.
revisit_index index_revisits(
    const settings& wanted,
    const std::function<void(const std::function<void(const archive&)>&)>& for_each);

class collection {
 public:
  collection(const settings& wanted, const source& input, plan& planned, const destination& output)
      : wanted_(wanted), input_(input), planned_(planned), output_(output) {}

  [[nodiscard]] bool holds(node_id id) const;
  [[nodiscard]] archive open(node_id id) const;

  /// If a receipt shows that this input, with these options, gave the file that is there, only
  /// repeats what was reported then.
  void migrate(node_id id, observer& listener, outcome& result);

  [[nodiscard]] bool has_resumed() const { return resumed_; }

 private:
  const revisit_index& revisits();
  const std::string& fingerprint();
  [[nodiscard]] std::filesystem::path receipt_path(node_id id) const;
  bool resume(node_id id, const std::string& key, observer& listener, outcome& result);

  const settings& wanted_;
  const source& input_;
  plan& planned_;
  const destination& output_;
  std::string fingerprint_;
  bool resumed_ = false;
};

}  // namespace autoconv::migrate
