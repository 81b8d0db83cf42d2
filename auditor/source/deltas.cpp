#include "source/deltas.h"

#include <algorithm>
#include <utility>

namespace checkdocs {
namespace {

constexpr size_t most_pieces = size_t{1} << 20;

// A number that has only the bytes whose bits are set in `present`.
size_t take_sparse(std::string_view& rest, unsigned present) {
  size_t value = 0;
  for (unsigned shift = 0; present != 0; present >>= 1, shift += 8) {
    if (present & 1) value |= size_t{take_byte(rest)} << shift;
  }
  return value;
}

}  // namespace

unsigned take_byte(std::string_view& rest) {
  if (rest.empty()) return 0;
  const auto byte = static_cast<unsigned char>(rest.front());
  rest.remove_prefix(1);
  return byte;
}

uint64_t take_size(std::string_view& rest) {
  uint64_t size = 0;
  for (unsigned shift = 0, byte = 0x80; (byte & 0x80) && shift < 56; shift += 7) {
    byte = take_byte(rest);
    size |= uint64_t{byte & 0x7F} << shift;
  }
  return size;
}

bool Patchwork::apply(std::string_view delta) {
  if (take_size(delta) != size_) return false;
  const uint64_t size = take_size(delta);
  if (size > largest_object) return false;
  Patchwork result("");
  while (!delta.empty() && result.size_ <= size && result.pieces_.size() < most_pieces) {
    const unsigned order = take_byte(delta);
    if (order & 0x80) {
      const size_t from = take_sparse(delta, order & 0x0F);
      const size_t stated = take_sparse(delta, order >> 4 & 0x07);
      const size_t count = stated == 0 ? 0x10000 : stated;
      if (from + count > size_) return false;
      result.add_part_of(*this, from, count);
    } else {
      if (order == 0 || order > delta.size()) return false;
      result.add(delta.substr(0, order));
      delta.remove_prefix(order);
    }
  }
  *this = std::move(result);
  return delta.empty() && size_ == size;
}

std::string Patchwork::bytes() const {
  std::string joined;
  joined.reserve(size_);
  for (const Piece& piece : pieces_) joined += piece.bytes;
  return joined;
}

void Patchwork::add(std::string_view bytes) {
  if (!bytes.empty()) pieces_.push_back({size_, bytes});
  size_ += bytes.size();
}

void Patchwork::add_part_of(const Patchwork& whole, size_t from, size_t count) {
  for (auto piece = std::ranges::upper_bound(whole.pieces_, from, {}, &Piece::start) - 1; count > 0; ++piece) {
    const auto part = piece->bytes.substr(from - piece->start, count);
    add(part);
    from += part.size();
    count -= part.size();
  }
}

}  // namespace checkdocs
