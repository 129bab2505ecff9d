#include <nlohmann/json.hpp>

#include <algorithm>
#include <unordered_map>

#include "autoconv-url/filters.hpp"
#include "common/streams.hpp"

namespace autoconv::cli {
namespace {

using json = nlohmann::ordered_json;

std::string as_json(const url::keyword& found) {
  json alternatives = json::array();
  for (const url::reading& rival : found.term.alternatives) {
    alternatives.push_back({{"keyword", rival.text},
                            {"encoding", rival.encoding.name()},
                            {"confidence", rival.probability}});
  }
  const json line{{"keyword", found.term.text},
                  {"host", found.host},
                  {"parameter", found.parameter},
                  {"encoding", found.term.encoding ? json(found.term.encoding->name()) : json()},
                  {"confidence", found.term.confidence},
                  {"depth", found.term.depth},
                  {"alternatives", alternatives}};
  return line.dump(-1, ' ', false, json::error_handler_t::replace);
}

void print_ranking(const std::unordered_map<std::string, std::uint64_t>& counts, bool as_objects) {
  std::vector<std::pair<std::string_view, std::uint64_t>> ranking(counts.begin(), counts.end());
  std::sort(ranking.begin(), ranking.end(), [](const auto& a, const auto& b) {
    return a.second != b.second ? a.second > b.second : a.first < b.first;
  });
  std::string out;
  for (const auto& [term, count] : ranking) {
    out += as_objects ? json{{"keyword", term}, {"count", count}}.dump()
                      : std::to_string(count) + '\t' + printable(term);
    out += '\n';
  }
  destination output;
  output.write(out);
  output.finish(true);
}

}  // namespace

exit_status print_keywords(const url_settings& wanted) {
  url::keyword_finder finder(wanted.options, wanted.parameters);
  std::vector<url::keyword> found;
  std::unordered_map<std::string, std::uint64_t> counts;
  const auto append = [&](std::string_view chunk, std::string& out, bool last) {
    found.clear();
    finder.append(chunk, found, last);
    for (const url::keyword& one : found) {
      if (wanted.count) {
        ++counts[one.term.text];
      } else {
        (out += wanted.json ? as_json(one) : printable(one.term.text)) += '\n';
      }
    }
  };
  const exit_status status = filter_inputs(wanted, {append, [&] { return finder.take_report(); }});
  if (wanted.count) print_ranking(counts, wanted.json);
  return status;
}

}  // namespace autoconv::cli
