#pragma once

#include <autoconv/converter.hpp>

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <string>
#include <string_view>

#include "convert/codec.hpp"

namespace autoconv::detail {

/// Edits the start of a text on its way from the decoder to the encoder.
class text_editor {
 public:
  static constexpr std::size_t most_held = 2048;

  /// Takes a piece of output, and where in all the text so far that piece starts.
  using sink = std::function<void(std::string_view piece, std::size_t position)>;

  virtual ~text_editor() = default;
  /// Returns false once it holds nothing back and will change nothing more.
  virtual bool edit(std::string_view text, bool last, const sink& emit) = 0;
};

/// Decodes, edits and encodes one stream, and deals with its faults. The source encoding may change
/// along the way. After a fault has stopped it, it ignores all input.
class pipeline {
 public:
  pipeline(encoding to, const convert_options& options, std::unique_ptr<text_editor> editor = {});

  /// Ends the input in the previous encoding, if that is another.
  void read_as(encoding from);
  void write(std::string_view bytes);
  /// For whole characters of UTF-8 that the caller has validated.
  void write_valid(std::string_view text);
  /// Counts input that is not passed in, so that offsets stay true.
  void skip(std::size_t size) { offset_ += size; }
  void finish();
  void stop(const fault& cause);

  [[nodiscard]] output& out() { return out_; }
  [[nodiscard]] const fault_log& faults() const { return faults_; }
  [[nodiscard]] bool stopped() const { return faults_.stopped; }

 private:
  /// Finds the input offset of a position in the decoded text.
  using locator = std::function<std::uint64_t(std::size_t position)>;

  [[nodiscard]] bool is_direct() const { return !encoder_ && !editor_ && !bom_due_; }
  std::size_t decode(std::string_view bytes, bool last);
  decoded decode_and_forward(std::string_view bytes, bool last);
  void end_input();
  void forward(std::string_view text, bool last, const locator& locate);
  void encode(std::string_view text, std::size_t position, const locator& locate);
  void put_bom(std::string_view text);
  void replace_malformed(const decoded& result);
  void replace_unmappable(char32_t character, std::size_t position, const locator& locate);
  [[nodiscard]] bool keeps_next_fault(fault_kind kind) const;

  encoding from_;
  encoding to_;
  convert_options options_;
  std::shared_ptr<decoder> decoder_;
  std::unique_ptr<encoder> encoder_;
  std::unique_ptr<text_editor> editor_;
  struct origin {
    std::size_t start;
    locator locate;
  };
  std::list<origin> origins_;  ///< Of the text that the editor may still hold.
  std::size_t edited_ = 0;
  std::string incomplete_;
  std::uint64_t offset_ = 0;  ///< Of the first byte not yet decoded.
  bool bom_due_;
  bool encoded_any_ = false;
  fault_log faults_;
  output pivot_;
  output out_;
};

}  // namespace autoconv::detail
