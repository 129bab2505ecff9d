// Decides what each entry of a site is to be called.
#pragma once

#include "migrate/site/neighbours.hpp"

namespace autoconv::migrate {

/// Sets the new name of every entry whose name is not UTF-8, or only seems to be.
void decode_names(const settings& wanted, const source& input, const neighbours& around,
                  tree& files);

/// Takes back each new name that is taken or too long, so that nothing is overwritten or lost, and
/// notes that as an error. Also notes names that differ only in case or normalization.
void settle_collisions(tree& files);

}  // namespace autoconv::migrate
