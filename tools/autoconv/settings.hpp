#pragma once

#include <autoconv/transcoder.hpp>

#include <string>
#include <vector>

namespace autoconv::cli {

/// What the command line asks for.
struct settings {
  options conversion;
  std::vector<std::string> inputs;  ///< "-" is standard input.
  std::string output;               ///< Empty or "-" is standard output.
  std::string backup;  ///< The suffix for copies of files converted in place; empty for none.
  unsigned jobs = 0;   ///< 0 is one for each processor.
  bool in_place = false;
  bool recursive = false;
  bool check = false;
  bool list = false;
  bool detect = false;
  bool json = false;
  bool explain = false;
  bool silent = false;
  bool verbose = false;
  /// The user asked, in iconv's way, for faults to be dropped or spelled: they are no failure.
  bool accepts_malformed = false;
  bool accepts_unmappable = false;
};

}  // namespace autoconv::cli
