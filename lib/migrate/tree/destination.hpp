// The new tree. Each file appears by a rename, inside a folder that the migration made.
#pragma once

#include <filesystem>
#include <span>

#include "files/replacement.hpp"
#include "migrate/base/blob.hpp"
#include "migrate/base/settings.hpp"
#include "migrate/tree/tree.hpp"

namespace autoconv::migrate {

/// In a dry run, it writes nothing. Any thread may write files and links.
class destination {
 public:
  destination(const settings& wanted, const tree& planned) : wanted_(wanted), planned_(planned) {}

  /// Claims it and makes its folders. If `alone`, other runs wait until this object is gone.
  void open(bool alone);

  [[nodiscard]] std::filesystem::path path_of(node_id id) const;
  /// Leaves a file alone that already holds these bytes.
  void write(node_id id, const blob& content) const;
  void commit(node_id id, files::replacement& written) const;
  void link(node_id id, const std::string& target) const;

  /// Gives these folders their times, but leaves them open to other tasks.
  void touch_folders(std::span<const node_id> folders) const;
  /// Gives every folder its mode and times.
  void close() const;

 private:
  void make_folders() const;
  void stamp(int descriptor, const node& entry, mode_t added) const;
  void stamp_folder(node_id id, mode_t added) const;

  const settings& wanted_;
  const tree& planned_;
  files::file lock_;
  bool was_empty_ = false;
};

}  // namespace autoconv::migrate
