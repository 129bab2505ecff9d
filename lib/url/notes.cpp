#include "url/notes.hpp"

#include <string>

#include "simd/kernels.hpp"
#include "url/percent.hpp"

namespace autoconv::detail {
namespace {

bool is_kept(std::uint64_t& count) { return ++count <= url::report::kept; }

std::string where(std::uint64_t offset) { return "byte " + std::to_string(offset) + ": "; }

}  // namespace

void notes::unsure(std::uint64_t offset, std::string_view component, const verdict& found) {
  if (!is_kept(report_.unsure)) return;
  constexpr byte_set visible = byte_set().with_range('!', '~');
  std::string text = where(offset) +
                     "unsure: " + percent_encoded(component.substr(0, 60), visible) +
                     " was read as " + std::string(found.row->name) + " (" +
                     std::to_string(static_cast<int>(found.confidence * 100)) + "%)";
  if (found.rival != nullptr) text += ", but may be " + std::string(found.rival->name);
  report_.messages.push_back(std::move(text));
}

void notes::too_long(std::uint64_t offset) {
  if (!is_kept(report_.too_long)) return;
  report_.messages.push_back(where(offset) + "a component is too long (over " +
                             std::to_string(url::longest_component) +
                             " bytes), and was left as it is");
}

void notes::overflow(std::uint64_t offset, std::string_view piece) {
  if (offset != overflow_end_) {
    overflow_start_ = offset;
    overflow_noted_ = false;
  }
  overflow_end_ = offset + piece.size();
  if (overflow_noted_ || tier().find_high_or(piece, '%', '\\') == piece.size()) return;
  overflow_noted_ = true;
  too_long(overflow_start_);
}

void notes::unmappable(const fault& cause) {
  if (!is_kept(report_.unmappable)) return;
  if (!report_.first_unmappable) report_.first_unmappable = cause;
  report_.messages.push_back(cause.message() + "; the URL was left as it is");
}

}  // namespace autoconv::detail
