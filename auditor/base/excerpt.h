#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace checkdocs {

// Text that was cut from a file, perhaps in pieces and with markup or indentation removed, and that still knows where
// each of its bytes came from. Parsers work on excerpts, so a table cell, a notebook cell or a docstring is parsed like
// a whole file and its positions stay exact.
class Excerpt {
 public:
  Excerpt() = default;
  // Text that stands, byte for byte, at `source` in the file.
  Excerpt(std::string_view text, size_t source) { append(text, source); }

  void append(std::string_view text, size_t source);
  // Text that stands for something spelled otherwise: an entity, an escape, a line end.
  void append(std::string_view text, Span source);
  void append(const Excerpt& other);

  const std::string& text() const { return text_; }
  std::string_view view() const { return text_; }
  std::string_view view(Span range) const { return view().substr(range.begin, range.size()); }
  bool empty() const { return text_.empty(); }
  size_t size() const { return text_.size(); }

  // A `range` counts bytes of `text()`; a `part` is a view into it.
  Span range_of(std::string_view part) const;
  Excerpt slice(Span range) const;
  Excerpt slice(std::string_view part) const { return slice(range_of(part)); }
  Span source(Span range) const;
  Span source(std::string_view part) const { return source(range_of(part)); }
  Span source() const { return source(Span{0, size()}); }

 private:
  struct Piece {
    uint32_t at;  // in `text_`; it runs to the next piece
    uint32_t source_begin;
    uint32_t source_end;
  };
  size_t piece_at(size_t offset) const;
  Span range_of_piece(size_t index) const;
  Span source_in_piece(size_t index, Span range) const;

  std::string text_;
  std::vector<Piece> pieces_;
};

}  // namespace checkdocs
