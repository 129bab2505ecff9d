// Builds the detector's model from the files that corpus.py writes.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <set>
#include <span>

#include "characters.hpp"
#include "language_model.hpp"
#include "packing.hpp"

namespace {

using namespace autoconv::detail;
using namespace autoconv::train;

constexpr std::size_t size_limit = 3'000'000;
constexpr std::size_t kept_grams = 573'000;

merged_terms merge(const std::vector<language_model>& models, float least) {
  merged_terms merged;
  for (std::size_t lane = 0; lane < models.size(); ++lane) {
    const auto local =
        static_cast<unsigned>(lane - model_of(language_table[lane].script).first_lane);
    for (const term& one : models[lane].terms(least)) merged[one.key].push_back({local, one.cost});
  }
  return merged;
}

/// The worth of the last n-gram that is kept.
float least_worth(const std::vector<language_model>& models) {
  std::vector<float> worth;
  for (const language_model& model : models) model.collect_worth(worth);
  std::sort(worth.begin(), worth.end(), std::greater<>());
  return worth.at(kept_grams);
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
  const std::vector<language_model> models = train(argv[1], characters.table());
  const packed_grams grams = pack(merge(models, least_worth(models)));

  static model_header header;  // static, so that its padding is zero
  header.home_buckets = grams.home_buckets;
  header.bucket_count = static_cast<std::uint32_t>(grams.buckets.size());
  header.row_count = static_cast<std::uint32_t>(grams.rows.size());
  header.shifts = grams.shifts;
  header.block_of = characters.block_of;
  std::ofstream file(argv[2], std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  write<model_header>(file, {&header, 1});
  write<gram_bucket>(file, grams.buckets);
  write<gram_row>(file, grams.rows);
  write<character_block>(file, characters.blocks);
  if (file.tellp() >= std::streamoff{size_limit}) throw std::length_error("the model is too large");
  file.close();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "autoconv-train: " << error.what() << '\n';
  return 1;
}
