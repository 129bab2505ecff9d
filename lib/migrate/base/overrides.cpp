#include "migrate/base/overrides.hpp"

#include <fnmatch.h>

#include "migrate/base/text.hpp"

namespace autoconv::migrate {

void overrides::read(std::string_view text) {
  if (text.starts_with(utf8_bom)) text.remove_prefix(utf8_bom.size());
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trim(take_until(text, '\n'));
    if (line.empty() || line[0] == '#' || equals_nocase(line, "version 1")) continue;
    try {
      add(line);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument("line " + std::to_string(number) +
                                  " of the overrides: " + error.what());
    }
  }
}

void overrides::add(std::string_view line) {
  const std::size_t gap = line.find_last_of(" \t");
  if (gap == npos) throw std::invalid_argument("expected a path, a space and an encoding");
  std::string_view pattern = trim(line.substr(0, gap));
  std::string_view label = line.substr(gap + 1);
  if (pattern == "version" && is_digit(label[0])) {
    throw std::invalid_argument("only version 1 can be read");
  }
  if (pattern.starts_with("./")) pattern.remove_prefix(2);
  if (pattern.starts_with('/')) pattern.remove_prefix(1);

  rule& added = rules_.emplace_back();
  added.for_name = starts_with_nocase(label, "name:");
  if (added.for_name) label.remove_prefix(5);
  if (added.for_name || !equals_nocase(label, "binary")) added.as = encoding(label).superset();
  added.pattern = std::string(pattern) + (pattern.empty() || pattern.ends_with('/') ? "*" : "");
  if (added.pattern.find('*') != npos) wild_.push_back(rules_.size() - 1);
  exact_.emplace(added.pattern, rules_.size() - 1);
}

const overrides::rule* overrides::for_content(std::initializer_list<std::string_view> names) const {
  return find(names, false);
}

const overrides::rule* overrides::for_name(std::string_view path) const {
  return find({path}, true);
}

const overrides::rule* overrides::find(std::initializer_list<std::string_view> names,
                                       bool name) const {
  if (rules_.empty()) return nullptr;
  std::optional<std::size_t> last;
  const auto take = [&](std::size_t index) {
    if (rules_[index].for_name != name) return;
    rules_[index].used = true;
    last = std::max(last.value_or(0), index);
  };
  for (const std::string_view bytes : names) {
    for (const std::string& spelling : {std::string(bytes), spelled(bytes)}) {
      for (auto [one, end] = exact_.equal_range(spelling); one != end; ++one) take(one->second);
      for (const std::size_t index : wild_) {
        const char* pattern = rules_[index].pattern.c_str();
        if (fnmatch(pattern, spelling.c_str(), FNM_NOESCAPE) == 0) take(index);
      }
    }
  }
  return last ? &rules_[*last] : nullptr;
}

std::vector<std::string> overrides::unused() const {
  std::vector<std::string> patterns;
  for (const rule& one : rules_) {
    if (!one.used) patterns.push_back(one.pattern);
  }
  return patterns;
}

std::string overrides::description() const {
  std::string text;
  for (const rule& one : rules_) {
    text += one.pattern + (one.for_name ? " name:" : " ");
    (text += one.as ? one.as->name() : "binary") += '\n';
  }
  return text;
}

}  // namespace autoconv::migrate
