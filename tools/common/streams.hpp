// A command's inputs and its one output.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "files/replacement.hpp"

namespace autoconv::cli {

/// How to name an input in a message.
std::string_view display_name(const std::string& input);

files::file open_input(const std::string& input);

/// Ends the whole run, where a failure of one input does not.
class output_error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Standard output or the file of -o. If that file is also an input, it is only replaced by
/// `finish`, and only if everything went well.
class destination {
 public:
  /// An empty name or "-" is standard output.
  explicit destination(std::string name = {}, const std::vector<std::string>& inputs = {});

  void write(std::string_view bytes);
  /// Returns false if it left an input as it was.
  bool finish(bool succeeded);
  [[nodiscard]] bool replaces_input() const { return replacement_.has_value(); }
  /// Whether reading this input would read what is being written.
  [[nodiscard]] bool feeds(const files::file& input) const;

 private:
  template <typename Action>
  void guarded(Action action);
  const files::file& out();

  std::string name_;
  std::optional<files::file> direct_;
  std::optional<files::replacement> replacement_;
};

}  // namespace autoconv::cli
