// A plain binary format for the cache. It is read only by the binary that wrote it, so byte order and padding are the
// machine's.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace checkdocs {

class ByteWriter {
 public:
  void number(uint64_t value) { bytes_.append(reinterpret_cast<const char*>(&value), sizeof value); }
  void text(std::string_view value) {
    number(value.size());
    bytes_ += value;
  }
  template <typename T>
  void array(const std::vector<T>& items) {
    static_assert(std::has_unique_object_representations_v<T>);
    text({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)});
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// Past the end, everything is zero or empty.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }
  uint64_t number() {
    uint64_t value = 0;
    if (const auto bytes = take(sizeof value); !bytes.empty()) std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }
  std::string_view text() { return take(number()); }
  template <typename T>
  std::vector<T> array() {
    const auto bytes = text();
    std::vector<T> items(bytes.size() / sizeof(T));
    if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
    return items;
  }

 private:
  std::string_view take(uint64_t size) {
    const auto taken = size <= rest_.size() ? rest_.substr(0, size) : std::string_view();
    rest_.remove_prefix(size <= rest_.size() ? size : rest_.size());
    return taken;
  }

  std::string_view rest_;
};

}  // namespace checkdocs
