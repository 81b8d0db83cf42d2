#include "base/excerpt.h"

#include <algorithm>

namespace checkdocs {

void Excerpt::append(std::string_view text, size_t source) { append(text, Span{source, source + text.size()}); }

void Excerpt::append(std::string_view text, Span source) {
  // An empty excerpt keeps one empty piece, to remember its place.
  if (text_.empty()) pieces_.clear();
  if (text.empty() && !pieces_.empty()) return;
  const bool continues = !pieces_.empty() && text.size() == source.size() &&
                         pieces_.back().source_end == source.begin &&
                         text_.size() - pieces_.back().at == pieces_.back().source_end - pieces_.back().source_begin;
  if (!continues) pieces_.push_back({static_cast<uint32_t>(text_.size()), static_cast<uint32_t>(source.begin), 0});
  pieces_.back().source_end = static_cast<uint32_t>(source.end);
  text_ += text;
}

void Excerpt::append(const Excerpt& other) {
  for (size_t index = 0; index < other.pieces_.size(); ++index) {
    const Piece& piece = other.pieces_[index];
    append(other.view(other.range_of_piece(index)), Span{piece.source_begin, piece.source_end});
  }
}

Span Excerpt::range_of(std::string_view part) const {
  if (part.data() == nullptr) return {};
  const auto begin = static_cast<size_t>(part.data() - text_.data());
  return {begin, begin + part.size()};
}

size_t Excerpt::piece_at(size_t offset) const {
  const auto next = std::upper_bound(pieces_.begin(), pieces_.end(), offset,
                                     [](size_t at, const Piece& piece) { return at < piece.at; });
  return static_cast<size_t>(next - pieces_.begin()) - 1;
}

Span Excerpt::range_of_piece(size_t index) const {
  return {pieces_[index].at, index + 1 < pieces_.size() ? pieces_[index + 1].at : text_.size()};
}

Span Excerpt::source_in_piece(size_t index, Span range) const {
  const Span whole = range_of_piece(index);
  const Span source{pieces_[index].source_begin, pieces_[index].source_end};
  if (whole.size() != source.size()) return {range.begin == whole.end ? source.end : source.begin, source.end};
  return {source.begin + std::max(range.begin, whole.begin) - whole.begin,
          source.begin + std::min(range.end, whole.end) - whole.begin};
}

Span Excerpt::source(Span range) const {
  if (pieces_.empty()) return {};
  range = {std::min(range.begin, size()), std::min(range.end, size())};
  const size_t begin = source_in_piece(piece_at(range.begin), range).begin;
  if (range.end <= range.begin) return {begin, begin};
  return {begin, std::max(begin, source_in_piece(piece_at(range.end - 1), range).end)};
}

Excerpt Excerpt::slice(Span range) const {
  range = {std::min(range.begin, size()), std::min(range.end, size())};
  if (range.end <= range.begin) return {"", source(range).begin};
  Excerpt result;
  for (size_t index = piece_at(range.begin); index < pieces_.size() && pieces_[index].at < range.end; ++index) {
    const Span whole = range_of_piece(index);
    result.append(view({std::max(range.begin, whole.begin), std::min(range.end, whole.end)}),
                  source_in_piece(index, range));
  }
  return result;
}

}  // namespace checkdocs
