// Makes sure that a destination holds nothing but what a migration wrote there.
//
// Before any output, a ledger lists a hash of each planned path with the time that its file will
// carry. A file is the migration's own while it matches a line, so the ledger needs no updating as
// work goes on, is right after any crash, and does not vouch for a file that was edited later.
#pragma once

#include "migrate/base/settings.hpp"
#include "migrate/tree/tree.hpp"

namespace autoconv::migrate {

/// Throws std::runtime_error, having changed nothing, if the destination holds anything else.
/// Otherwise removes the outputs that are out of date, and writes the ledger. If `alone`, no task
/// is at work there, so temporary files are removed too. A dry run only checks.
void claim(const settings& wanted, const tree& planned, bool alone);

}  // namespace autoconv::migrate
