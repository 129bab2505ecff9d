// Which files the command works on when it is given many.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "autoconv/settings.hpp"
#include "common/messages.hpp"

namespace autoconv::cli {

struct selected_file {
  std::string path;
  std::uint64_t size = 0;
  bool named = false;  ///< On the command line, rather than found in a folder.
};

struct selection {
  std::vector<selected_file> files;
  std::uint64_t links = 0;  ///< Symbolic links in folders, which are not followed.
  std::uint64_t failures = 0;
};

/// Each file comes once, by however many names it is reached. Complains of what it cannot list.
selection select_files(const settings& wanted);

}  // namespace autoconv::cli
