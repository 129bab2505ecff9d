// Reads the records of a WARC or ARC file, and goes on past any damage.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "migrate/warc/record.hpp"
#include "migrate/warc/stream.hpp"

namespace autoconv::migrate {

class record_reader {
 public:
  /// Hears of each stretch that gave no record.
  using fault_handler = std::function<void(std::uint64_t offset, const std::string& cause)>;

  record_reader(blob input, std::uint64_t cap, fault_handler on_fault)
      : stream_(std::move(input), cap), on_fault_(std::move(on_fault)) {}

  /// The next sound record; an ARC record comes as WARC. Throws too_large past the cap.
  std::optional<record> next();

  [[nodiscard]] std::uint64_t progress() const { return stream_.progress(); }

 private:
  struct line {
    std::string text;
    std::uint64_t offset = 0;
    bool starts_member = false;
  };

  line read_line();
  std::optional<record> read_warc(line first);
  std::optional<record> read_block(record found);
  [[nodiscard]] bool starts_record(std::string_view text) const;
  void fault(std::uint64_t offset, const std::string& cause);

  archive_stream stream_;
  fault_handler on_fault_;
  std::optional<line> ahead_;
  std::uint64_t reread_ = 0;
  bool is_warc_ = false;
  bool is_arc_ = false;
  bool lost_ = false;  ///< A fault has been reported since the last record.
};

}  // namespace autoconv::migrate
