// What the programs' command lines have in common.
#pragma once

#include <autoconv/detector.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#if __has_include(<CLI/ExtraValidators.hpp>)  // since CLI11 2.6
#include <CLI/ExtraValidators.hpp>
#endif

#include <functional>
#include <string>

#include "common/messages.hpp"

namespace autoconv::cli {

/// Adds --lang, --only, --hint, --fallback and --threshold.
void add_detect_options(CLI::App& app, detect_options& options);

/// Adds an option that takes one encoding's label.
CLI::Option* add_encoding_option(CLI::App& app, const std::string& names,
                                 const std::function<void(encoding)>& store,
                                 const std::string& description);

/// Adds --help and --version, parses, and calls `work`. Returns the process's exit status:
/// std::invalid_argument is bad usage, and any other exception an error.
int run(CLI::App& app, int argc, char** argv, const std::function<exit_status()>& work);

}  // namespace autoconv::cli
