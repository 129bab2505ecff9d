// Builds the detector's model from the files that corpus.py writes.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <span>

#include "characters.hpp"
#include "language_model.hpp"

namespace {

using namespace autoconv::detail;
using namespace autoconv::train;

constexpr std::size_t size_limit = 2'950'000;
constexpr double bucket_load = 0.8;
constexpr std::size_t languages_for_a_row = 5;

struct lane_term {
  unsigned lane;
  int cost;
};
using merged_terms = std::map<gram_key, std::vector<lane_term>>;

merged_terms merge(const std::vector<language_model>& models, float least) {
  merged_terms merged;
  for (std::size_t lane = 0; lane < models.size(); ++lane) {
    const auto local =
        static_cast<unsigned>(lane - model_of(language_table[lane].script).first_lane);
    for (const term& one : models[lane].terms(least)) merged[one.key].push_back({local, one.cost});
  }
  return merged;
}

bool takes_row(const std::vector<lane_term>& terms) {
  return terms.size() >= languages_for_a_row &&
         std::all_of(terms.begin(), terms.end(),
                     [](lane_term one) { return one.cost >= INT8_MIN && one.cost <= INT8_MAX; });
}

class packed_grams {
 public:
  explicit packed_grams(const merged_terms& merged) {
    std::size_t slots = 0;
    for (const auto& [key, terms] : merged) slots += takes_row(terms) ? 1 : terms.size();
    home_buckets = static_cast<std::uint32_t>(double(slots) / bucket_load / gram_bucket::slots);
    buckets.resize(home_buckets + 1);
    // Short n-grams come first, so the commonest look-ups end in their home bucket.
    for (const auto& [key, terms] : merged) {
      if (!takes_row(terms)) {
        for (const lane_term one : terms) insert(key, gram_bucket::pack(one.cost, one.lane));
        continue;
      }
      insert(key, static_cast<std::uint16_t>(rows.size() << 1 | gram_bucket::row_flag));
      rows.emplace_back();
      for (const lane_term one : terms) rows.back()[one.lane] = static_cast<std::int8_t>(one.cost);
    }
    if (rows.size() > 1U << 15) throw std::length_error("too many rows for their index");
  }

  [[nodiscard]] std::size_t bytes() const {
    return std::span(buckets).size_bytes() + std::span(rows).size_bytes();
  }

  std::uint32_t home_buckets;
  std::vector<gram_bucket> buckets;
  std::vector<gram_row> rows;

 private:
  void insert(gram_key key, std::uint16_t value) {
    const gram_place place = place_of(key, home_buckets);
    std::size_t at = place.bucket;
    while (buckets[at].checks.back() != 0) ++at;
    if (at + 1 == buckets.size()) buckets.emplace_back();
    gram_bucket& bucket = buckets[at];
    const auto slot =
        std::find(bucket.checks.begin(), bucket.checks.end(), 0) - bucket.checks.begin();
    bucket.checks[slot] = place.check;
    bucket.values[slot] = value;
  }
};

/// Keeps as many of the worthiest n-grams as fit.
packed_grams pack_within(const std::vector<language_model>& models, std::size_t room) {
  std::vector<float> worth;
  for (const language_model& model : models) model.collect_worth(worth);
  std::sort(worth.begin(), worth.end(), std::greater<>());
  double kept = double(room) / 5;
  while (true) {
    packed_grams packed(merge(models, worth.at(static_cast<std::size_t>(kept))));
    if (packed.bytes() <= room) {
      std::cout << static_cast<std::size_t>(kept) << " n-grams in " << packed.buckets.size()
                << " buckets and " << packed.rows.size() << " rows\n";
      return packed;
    }
    kept *= 0.998 * double(room) / double(packed.bytes());
  }
}

std::vector<language_model> train(const std::filesystem::path& folder,
                                  const character_table& characters) {
  const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
  std::vector<language_model> models;
  for (std::size_t lane = 0; lane < other_lane; ++lane) {
    language_model& model = models.emplace_back(language_table[lane].script);
    bool has_text = false;
    for (const std::filesystem::path& file : files) {
      if (file.stem() != language_table[lane].tag) continue;
      model.count(file, characters);
      has_text = true;
    }
    if (!has_text) throw std::runtime_error("no text for " + std::string(language_table[lane].tag));
    model.estimate();
  }
  return models;
}

template <typename Item>
void write(std::ostream& file, std::span<const Item> items) {
  file.write(reinterpret_cast<const char*>(items.data()),
             static_cast<std::streamsize>(items.size_bytes()));
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc == 2 && std::string_view(argv[1]) == "--languages") {
    for (std::size_t lane = 0; lane < other_lane; ++lane)
      std::cout << language_table[lane].tag << '\n';
    return 0;
  }
  if (argc != 3) throw std::invalid_argument("usage: autoconv-train CORPUS MODEL | --languages");
  const character_data characters = classify_characters();
  const std::size_t room =
      size_limit - sizeof(model_header) - std::span(characters.blocks).size_bytes();
  const packed_grams grams = pack_within(train(argv[1], characters.table()), room);

  static model_header header;  // static, so that its padding is zero
  header.home_buckets = grams.home_buckets;
  header.bucket_count = static_cast<std::uint32_t>(grams.buckets.size());
  header.row_count = static_cast<std::uint32_t>(grams.rows.size());
  header.block_of = characters.block_of;
  std::ofstream file(argv[2], std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  write<model_header>(file, {&header, 1});
  write<gram_bucket>(file, grams.buckets);
  write<gram_row>(file, grams.rows);
  write<character_block>(file, characters.blocks);
  file.close();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "autoconv-train: " << error.what() << '\n';
  return 1;
}
