// All that is global to a migration. With it, each entry can be migrated alone, anywhere.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "migrate/site/neighbours.hpp"
#include "migrate/warc/revisits.hpp"

namespace autoconv::migrate {

struct plan {
  source_kind kind = source_kind::site;
  tree files;
  /// These two come from a survey. Without one, they are worked out as they are needed.
  std::vector<vote> votes;
  std::optional<revisit_index> revisits;
};

/// What a survey learns from one entry.
struct survey {
  std::string path;
  migrate::vote vote{};
  std::vector<std::string> revisits{};
  std::vector<original> captures{};
  std::string error{};
};

/// Differs whenever the options that can change the output do.
std::string options_fingerprint(const settings& wanted);

// The readers throw std::runtime_error for another format, or for other options.

std::string survey_line(const survey& found, const std::string& options);
survey read_survey_line(std::string_view line, const std::string& options);

blob write_plan(const plan& made, const std::string& options);
plan read_plan(const blob& text, const std::string& options);

}  // namespace autoconv::migrate
