// What happened to one file or record. The report, the review page and the summary are made of it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace autoconv::migrate {

/// Something that a person should look at.
struct finding {
  std::string kind;  ///< A fixed word, for programs.
  std::string message;
  std::uint64_t line = 0;  ///< From 1; 0 if it concerns the whole.
  bool is_error = false;   ///< Something was lost or not done.
};

struct reading {
  std::string encoding;
  double probability = 0;
  std::string text;  ///< The disputed passage, read that way.
  bool of_name = false;
};

enum class action { unchanged, changed, copied, skipped, failed };

/// From best to worst.
enum class verdict { fine, flagged, unsure, damaged, failed };

struct outcome {
  std::string type = "file";  ///< file, folder, symlink, special, archive or record.
  std::string path;           ///< Below the source, as bytes.
  std::string output;         ///< Below the destination.
  std::string uri;            ///< Of a record.
  std::optional<std::uint64_t> offset;
  migrate::action action = action::unchanged;

  std::string encoding;  ///< Empty unless it is text.
  std::string language;
  std::string declared;
  std::string binary;  ///< What it is, if it is not text.
  std::string evidence;
  double confidence = 0;
  bool sure = true;
  bool mixed = false;
  std::uint64_t replacements = 0;
  std::uint64_t links = 0;  ///< How many were rewritten.
  std::vector<reading> readings;
  std::vector<finding> findings;

  std::uint64_t bytes_in = 0;
  std::uint64_t bytes_out = 0;
  std::string sha256_in;
  std::string sha256_out;

  // For an archive: its records and documents, and the first of them that are not fine.
  std::uint64_t records = 0;
  std::uint64_t records_changed = 0;
  std::map<std::string, std::uint64_t> encodings;
  std::map<migrate::verdict, std::uint64_t> verdicts;
  std::vector<outcome> notable;

  void flag(std::string kind, std::string message, std::uint64_t line = 0) {
    findings.push_back({std::move(kind), std::move(message), line, false});
  }
  void damage(std::string kind, std::string message, std::uint64_t line = 0) {
    findings.push_back({std::move(kind), std::move(message), line, true});
  }
  void fail(std::string message) {
    action = action::failed;
    damage("failure", std::move(message));
  }

  /// Leaves an archive's records out.
  [[nodiscard]] migrate::verdict own_verdict() const {
    if (action == action::failed) return verdict::failed;
    for (const finding& one : findings) {
      if (one.is_error) return verdict::damaged;
    }
    return !sure ? verdict::unsure : findings.empty() ? verdict::fine : verdict::flagged;
  }
  [[nodiscard]] migrate::verdict verdict() const {
    return verdicts.empty() ? own_verdict() : std::max(own_verdict(), verdicts.rbegin()->first);
  }
};

/// Hears of a migration's progress, on the thread that started it and in a fixed order.
class observer {
 public:
  virtual ~observer() = default;
  virtual void start(std::string_view /*stage*/, std::uint64_t /*total_bytes*/) {}
  virtual void advance(std::uint64_t /*bytes*/) {}
  /// A record that is text or is not fine. Its archive follows as an item.
  virtual void record(const outcome& /*done*/) {}
  virtual void item(const outcome& /*done*/) {}
};

}  // namespace autoconv::migrate
