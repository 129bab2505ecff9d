#pragma once

#include <vector>

#include "detect/model.hpp"

namespace autoconv::train {

/// The model's table of characters: Unicode's properties from ICU, and our costs for symbols.
struct character_data {
  decltype(detail::model_header::block_of) block_of{};
  std::vector<detail::character_block> blocks;

  [[nodiscard]] detail::character_table table() const { return {block_of.data(), blocks.data()}; }
};

character_data classify_characters();

}  // namespace autoconv::train
