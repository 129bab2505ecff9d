#pragma once

#include <filesystem>
#include <string_view>

#include "files/file.hpp"

namespace autoconv::files {

/// A new file that takes the place of a path all at once, or not at all. Until `commit` it is a
/// temporary file in the same folder, which is removed if this object is destroyed first.
class replacement {
 public:
  /// Every temporary file's name starts with this, so that one left by a crash can be recognised.
  static constexpr std::string_view temporary_prefix = ".autoconv-tmp-";
  /// Such a name, which no other call gives. `tag` follows the prefix.
  static std::string temporary_name(std::string_view tag = {});

  /// `mode` is limited by the umask.
  explicit replacement(std::filesystem::path target, mode_t mode = 0666, std::string_view tag = {});
  replacement(const replacement&) = delete;
  replacement& operator=(const replacement&) = delete;
  ~replacement();

  [[nodiscard]] const file& out() const { return out_; }

  /// Gives it the owner, group, mode and extended attributes of another file.
  void take_metadata_from(const file& original) const;

  /// If `durable`, the data is on disk before the name changes, which matters when the file that
  /// it replaces is the only other copy.
  void commit(bool durable);

 private:
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  file out_;
};

}  // namespace autoconv::files
