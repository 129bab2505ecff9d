#pragma once

#include <autoconv/detector.hpp>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "migrate/base/overrides.hpp"

namespace autoconv::migrate {

enum class source_kind { site, archives };
enum class compression { none, gzip, zstd };

struct settings {
  std::filesystem::path source;       ///< "-" is an archive on standard input.
  std::filesystem::path destination;  ///< "-" is an archive on standard output.
  std::optional<source_kind> kind;
  detect_options detect;
  migrate::overrides overrides;
  unsigned jobs = 1;
  bool dry_run = false;
  bool wants_hashes = false;
  /// The reports of this run, which may lie in the destination.
  std::vector<std::filesystem::path> side_files;
  std::optional<std::uint64_t> max_expansion;

  /// The addresses at which a site's root was served.
  std::vector<std::string> base_urls;

  bool preserve = false;
  bool convert_truncated = false;
  std::optional<migrate::compression> compression;
  /// For the records that are added. If empty, each takes the date of the record that it follows.
  std::string date;

  /// The most that compressed bytes may grow to. `floor` is what any input is allowed.
  [[nodiscard]] std::uint64_t expansion_cap(std::uint64_t compressed, std::uint64_t floor) const {
    constexpr std::uint64_t greatest_ratio = 100;
    return max_expansion.value_or(std::max(floor, compressed * greatest_ratio));
  }
};

inline constexpr std::uint64_t body_floor = std::uint64_t{256} << 20;
inline constexpr std::uint64_t zip_floor = std::uint64_t{512} << 20;
inline constexpr std::uint64_t archive_floor = std::uint64_t{4} << 30;

}  // namespace autoconv::migrate
