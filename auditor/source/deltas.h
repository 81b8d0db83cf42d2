// Git's delta format, and the numbers that it shares with packs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace checkdocs {

// A larger object is left to libgit2.
inline constexpr size_t largest_object = size_t{16} << 20;

// Zero past the end.
unsigned take_byte(std::string_view& rest);
// Seven bits a byte, lowest first.
uint64_t take_size(std::string_view& rest);

// An object as views of a base and of the deltas that were applied to it. A long chain of small changes to a large
// object then costs one copy, and not one for each link.
class Patchwork {
 public:
  explicit Patchwork(std::string_view base) { add(base); }

  // False if the delta is damaged, or is for another base.
  bool apply(std::string_view delta);
  // Whether its pieces are so many that a copy would be cheaper to go on with.
  bool is_ragged() const { return pieces_.size() * 1024 > size_; }
  std::string bytes() const;

 private:
  struct Piece {
    size_t start;
    std::string_view bytes;
  };

  void add(std::string_view bytes);
  void add_part_of(const Patchwork& whole, size_t from, size_t count);

  std::vector<Piece> pieces_;
  size_t size_ = 0;
};

}  // namespace checkdocs
