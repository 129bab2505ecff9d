#pragma once

#include <string>

#include "common/messages.hpp"
#include "migrate/base/settings.hpp"
#include "migrate/site/redirects.hpp"

namespace autoconv::cli {

/// The command line. An empty path is an option that was not given, and "-" is a standard stream.
struct migrate_request {
  migrate::settings wanted;
  std::string overrides;
  std::string report;
  std::string review;
  std::string redirects;
  migrate::server server = migrate::server::nginx;
  bool silent = false;

  bool list = false;
  bool survey = false;
  std::string make_plan;
  std::string plan;
  std::string files_from;
  std::string finish;
  bool null = false;
  bool keep_going = false;
};

exit_status carry_out(migrate_request& request);

}  // namespace autoconv::cli
