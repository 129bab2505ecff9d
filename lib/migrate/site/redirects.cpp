#include "migrate/site/redirects.hpp"

#include <set>

#include "convert/substitute.hpp"
#include "migrate/base/text.hpp"

namespace autoconv::migrate {
namespace {

// nginx reads no longer word of its configuration, and Apache no line twice as long.
constexpr std::size_t longest_word = 4000;

// nginx has no escapes for bytes, but finds an exact location at once and before any pattern.
std::string nginx_rule(std::string_view from, const std::string& to) {
  std::string quoted;
  for (const char c : from) {
    if (c == '"' || c == '\\' || c == '\n' || c == '\r') quoted += '\\';
    quoted += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
  }
  if (std::max(quoted.size(), to.size()) > longest_word) return "";
  return "location = \"" + quoted + "\" { return 301 \"" + to + "$is_args$args\"; }\n";
}

std::string apache_rule(std::string_view from, const std::string& to) {
  std::string pattern;
  for (const char c : from.substr(1)) {
    pattern += is_alnum(c) || c == '/' ? std::string(1, c) : escaped({&c, 1});
  }
  std::string target;
  for (const char c : to) (target += c == '%' ? "\\" : "") += c;
  if (std::max(pattern.size(), target.size()) > longest_word) return "";
  return "RewriteRule ^/?" + pattern + "\\z " + target + " [R=301,NE,L]\n";
}

}  // namespace

blob redirects(const tree& files, const std::string& mount, server format) {
  const auto rule = format == server::nginx ? nginx_rule : apache_rule;
  blob text;
  text.append(std::string_view(format == server::nginx
                                   ? "# Include this in the server block. It holds the old names "
                                     "as bytes: do not convert it.\n"
                                   : "# Include this in the virtual host.\nRewriteEngine On\n"));
  // An old name that is valid UTF-8 may be another entry's new one.
  std::set<std::string> in_use;
  for (node_id id = 1; id < files.size(); ++id) {
    const std::string path = files.new_path_of(id);
    if (const auto other = files.find(path); other && other != id) in_use.insert(path);
  }
  for (node_id id = 1; id < files.size(); ++id) {
    const std::string from = files.path_of(id);
    const std::string to = files.new_path_of(id);
    if (from == to || files[id].left_out || in_use.contains(from)) continue;
    const std::string slash = files[id].is_folder() ? "/" : "";
    const std::string target =
        percent_encoded(mount + '/' += to + slash, unreserved_bytes.with("/"));
    const std::string line = rule(mount + '/' += from + slash, target);
    text.append(line.empty() ? "# Too long to redirect: " + spelled(from).substr(0, 200) + '\n'
                             : line);
    if (files[id].is_folder()) text.append(rule(mount + '/' += from, target));
  }
  return text;
}

}  // namespace autoconv::migrate
