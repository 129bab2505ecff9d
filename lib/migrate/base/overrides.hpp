// The user's corrections to what was detected.
#pragma once

#include <autoconv/encoding.hpp>

#include <atomic>
#include <deque>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace autoconv::migrate {

/// Lines of `PATH ENCODING`, `PATH binary` and `PATH name:ENCODING`. The last that applies wins.
class overrides {
 public:
  struct rule {
    std::string pattern;
    std::optional<encoding> as;  ///< Nothing for `binary`.
    bool for_name = false;
    mutable std::atomic<bool> used = false;
  };

  /// Throws std::invalid_argument, naming the line.
  void read(std::string_view text);

  /// `names` are the bytes of each path or URL by which one thing is known.
  [[nodiscard]] const rule* for_content(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] const rule* for_name(std::string_view path) const;

  [[nodiscard]] bool empty() const { return rules_.empty(); }
  /// The patterns that have matched nothing so far.
  [[nodiscard]] std::vector<std::string> unused() const;
  /// Differs whenever the rules do.
  [[nodiscard]] std::string description() const;

 private:
  void add(std::string_view line);
  [[nodiscard]] const rule* find(std::initializer_list<std::string_view> names, bool name) const;

  std::deque<rule> rules_;
  std::unordered_multimap<std::string, std::size_t> exact_;
  std::vector<std::size_t> wild_;
};

}  // namespace autoconv::migrate
