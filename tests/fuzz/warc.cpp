#include "fuzz.hpp"
#include "migrate/warc/reader.hpp"

using namespace autoconv::migrate;

namespace {

struct contents {
  std::vector<record> records;
  std::size_t faults = 0;
};

contents read_all(std::string_view bytes) {
  contents found;
  record_reader reader(blob(std::string(bytes)), 1 << 22,
                       [&](std::uint64_t, const std::string&) { ++found.faults; });
  while (auto next = reader.next()) found.records.push_back(std::move(*next));
  return found;
}

}  // namespace

void fuzz(std::string_view input, std::mt19937& /*random*/) try {
  for (const record& one : read_all(input).records) {
    require(whole_number(one.head.get("Content-Length")) == one.block.size(),
            "a block is as long as its header says");
    if (one.raw_head.empty()) continue;
    const contents again = read_all(one.raw_head + one.block.head(one.block.size()) + "\r\n\r\n");
    require(again.faults == 0 && again.records.size() == 1 && again.records[0].block == one.block,
            "a copied record reads back the same");
  }
} catch (const std::runtime_error&) {  // a stated refusal: the cap, or a bad dictionary
  return;
}
