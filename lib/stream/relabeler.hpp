#pragma once

#include <autoconv/encoding.hpp>

#include <string>

#include "convert/pipeline.hpp"

namespace autoconv::detail {

/// Makes a document's declarations name the target as the text streams by. It holds back only
/// what follows a "charset" or "coding", up to the end of that tag or line.
class relabeler final : public text_editor {
 public:
  explicit relabeler(encoding target) : target_(target) {}
  bool edit(std::string_view text, bool last, const sink& emit) override;

 private:
  [[nodiscard]] std::size_t end_of_construct(bool complete) const;
  void rewrite(std::size_t end, const sink& emit);
  void release(std::size_t end, const sink& emit);

  encoding target_;
  std::string head_;
  std::size_t released_ = 0;  ///< What has gone out.
  std::size_t searched_ = 0;  ///< Where to look for the next keyword.
  bool holding_ = false;
  int rewrites_left_ = 64;  ///< Each reads the head again, so their number is bounded.
};

}  // namespace autoconv::detail
