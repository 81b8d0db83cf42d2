// The formats are those of git's `gitformat-pack` manual page.
#include "source/packs.h"

#include <fcntl.h>
#include <libdeflate.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <ranges>
#include <utility>

#include "source/deltas.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

constexpr size_t longest_chain = 4096;  // git's own limit
// Fresh memory costs a small repository more than it saves, so generations grow only as they fill up.
constexpr size_t first_generation_bytes = size_t{8} << 20;
constexpr size_t most_growth_bytes = size_t{24} << 20;
constexpr size_t most_delta_bytes = size_t{8} << 20;  // that a patchwork may view

// A file's bytes; none if it cannot be mapped. Git never changes a pack in place.
class Mapping {
 public:
  explicit Mapping(const fs::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return;
    struct stat status {};
    void* start =
        fstat(file, &status) == 0 ? mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    if (start != MAP_FAILED) bytes_ = {static_cast<const char*>(start), static_cast<size_t>(status.st_size)};
    close(file);
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() {
    if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
  }

  // Shorter or empty where the file ends too soon.
  std::string_view at(uint64_t offset, size_t size = std::string_view::npos) const {
    return offset < bytes_.size() ? bytes_.substr(offset, size) : std::string_view();
  }

 private:
  std::string_view bytes_;
};

uint64_t big_endian(std::string_view bytes) {
  uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

uint64_t take_distance(std::string_view& rest) {
  unsigned byte = take_byte(rest);
  uint64_t distance = byte & 0x7F;
  while ((byte & 0x80) && distance >> 48 == 0) {
    byte = take_byte(rest);
    distance = (distance + 1) << 7 | (byte & 0x7F);
  }
  return distance;
}

struct PackEntry {
  const char* start = nullptr;
  int type = 0;
  uint64_t size = 0;
  uint64_t base = 0;  // of a delta: the offset of the entry that it changes
  std::string_view stream;

  bool is_delta() const { return type == GIT_OBJECT_OFS_DELTA || type == GIT_OBJECT_REF_DELTA; }

  // Nothing unless the stream is whole, and its size and checksum are right.
  std::optional<std::string> inflate() const {
    thread_local const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater || stream.empty() || size > largest_object) return std::nullopt;
    std::string bytes(size, '\0');
    size_t used = 0;
    const auto result =
        libdeflate_zlib_decompress_ex(inflater.get(), stream.data(), stream.size(), bytes.data(), size, &used, nullptr);
    return result == LIBDEFLATE_SUCCESS ? std::optional(std::move(bytes)) : std::nullopt;
  }
};

}  // namespace

class Packs::Pack {
 public:
  explicit Pack(const fs::path& index) : index_(index), data_(fs::path(index).replace_extension(".pack")) {}

  // An index ends with its pack's checksum and its own.
  bool is_whole() const {
    const size_t index_size = index_.at(0).size();
    const size_t data_size = data_.at(0).size();
    return index_.at(0, header.size()) == header && data_.at(0, 4) == "PACK" &&
           index_.at(index_size - 2 * id_size, id_size) == data_.at(data_size - id_size);
  }

  // Zero if the pack lacks it.
  uint64_t offset_of(std::string_view id) const {
    const auto first = static_cast<unsigned char>(id[0]);
    const uint64_t count = ids_up_to(255);
    const auto id_at = [&](uint64_t number) { return index_.at(ids + number * id_size, id_size); };
    uint64_t low = first == 0 ? 0 : ids_up_to(first - 1);
    for (uint64_t high = ids_up_to(first); low < high;) {
      const uint64_t middle = (low + high) / 2;
      id_at(middle) < id ? low = middle + 1 : high = middle;
    }
    if (low >= count || id_at(low) != id) return 0;
    const uint64_t offsets = ids + count * (id_size + 4);
    const uint64_t offset = big_endian(index_.at(offsets + 4 * low, 4));
    return offset >> 31 ? big_endian(index_.at(offsets + 4 * count + 8 * (offset & 0x7FFFFFFF), 8)) : offset;
  }

  // With no stream if there is none.
  PackEntry entry_at(uint64_t offset) const {
    auto rest = offset == 0 ? std::string_view() : data_.at(offset);
    PackEntry entry{rest.data()};
    const unsigned first = take_byte(rest);
    entry.type = static_cast<int>(first >> 4 & 7);
    entry.size = (first & 0x0F) | (first & 0x80 ? take_size(rest) << 4 : 0);
    if (entry.type == GIT_OBJECT_OFS_DELTA) entry.base = offset - std::min(offset, take_distance(rest));
    if (entry.type == GIT_OBJECT_REF_DELTA && rest.size() >= id_size) {
      entry.base = offset_of(rest.substr(0, id_size));
      rest.remove_prefix(id_size);
    }
    entry.stream = rest;
    return entry;
  }

 private:
  static constexpr std::string_view header{"\377tOc\0\0\0\2", 8};
  static constexpr size_t id_size = GIT_OID_RAWSZ;
  static constexpr size_t ids = header.size() + size_t{4} * 256;

  uint64_t ids_up_to(size_t first_byte) const { return big_endian(index_.at(header.size() + 4 * first_byte, 4)); }

  Mapping index_;
  Mapping data_;
};

Packs::Packs(const std::vector<std::string>& stores) {
  for (const auto& store : stores) {
    std::error_code failure;
    for (fs::directory_iterator file(store + "/pack", failure); !failure && file != fs::directory_iterator();
         file.increment(failure)) {
      if (file->path().extension() != ".idx") continue;
      if (auto pack = std::make_unique<Pack>(file->path()); pack->is_whole()) packs_.push_back(std::move(pack));
    }
  }
}

Packs::~Packs() = default;

std::optional<std::string> Packs::read(const git_oid& id, git_object_t type) const {
  for (const auto& pack : packs_) {
    const uint64_t offset = pack->offset_of({reinterpret_cast<const char*>(id.id), GIT_OID_RAWSZ});
    if (offset != 0) return read(*pack, offset, type);
  }
  return std::nullopt;
}

std::optional<std::string> Packs::read(const Pack& pack, uint64_t offset, git_object_t type) const {
  std::vector<PackEntry> deltas;
  PackEntry entry = pack.entry_at(offset);
  std::shared_ptr<const Object> object;
  for (; !(object = recall(entry.start)) && entry.is_delta(); entry = pack.entry_at(entry.base)) {
    if (deltas.size() == longest_chain) return std::nullopt;
    deltas.push_back(entry);
  }
  if ((object ? object->type : entry.type) != type) return std::nullopt;
  if (!object) {
    auto bytes = entry.inflate();
    if (!bytes || deltas.empty()) return bytes;
    object = remember(entry.start, {type, std::move(*bytes)});
  }
  Patchwork result(object->bytes);
  std::deque<std::string> inflated;
  size_t delta_bytes = 0;
  for (const PackEntry& step : deltas | std::views::reverse) {
    auto delta = step.inflate();
    delta_bytes += step.size;
    if (!delta || !result.apply(inflated.emplace_back(std::move(*delta)))) return std::nullopt;
    if (!result.is_ragged() && delta_bytes < most_delta_bytes && &step != &deltas.front()) continue;
    object = remember(step.start, {type, result.bytes()});
    result = Patchwork(object->bytes);
    inflated.clear();
    delta_bytes = 0;
  }
  return object->bytes;
}

std::shared_ptr<const Packs::Object> Packs::recall(const char* entry) const {
  const std::lock_guard lock(mutex_);
  if (const auto found = newer_.find(entry); found != newer_.end()) return found->second;
  auto aged = older_.extract(entry);
  if (!aged) return nullptr;
  newer_bytes_ += aged.mapped()->bytes.size();
  return newer_.insert(std::move(aged)).position->second;
}

std::shared_ptr<const Packs::Object> Packs::remember(const char* entry, Object object) const {
  auto kept = std::make_shared<const Object>(std::move(object));
  Generation dropped;  // after the lock is released
  const std::lock_guard lock(mutex_);
  if (newer_bytes_ > first_generation_bytes + growth_bytes_) {
    dropped = std::exchange(older_, std::exchange(newer_, {}));
    growth_bytes_ = std::min(most_growth_bytes, growth_bytes_ + std::exchange(newer_bytes_, 0) / 8);
  }
  newer_bytes_ += kept->bytes.size();
  newer_.emplace(entry, kept);
  return kept;
}

}  // namespace checkdocs
