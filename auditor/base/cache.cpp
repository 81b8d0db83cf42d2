#include "base/cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <vector>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/bytes.h"
#include "base/path.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

// Each is trimmed by itself, so that a run which wrote little lists little.
constexpr uint32_t shards = 16;
constexpr time_t day = 86400;

uint64_t hash(std::string_view bytes, uint64_t seed = 0) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

// Any rebuild or reinstall changes it.
std::optional<uint64_t> identify_binary() {
  struct stat status {};
  if (stat("/proc/self/exe", &status) != 0) return std::nullopt;
  return hash(fmt::format("{} {} {} {}", status.st_size, status.st_ino, status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
}

struct Descriptor {
  int number;

  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }
};

bool write_new_file(const std::string& path, std::string_view bytes) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  return file.number >= 0 && write(file.number, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size());
}

void trim_shard(const std::string& folder, uint64_t capacity) {
  struct Stored {
    std::pair<time_t, long> used;
    uint64_t size;
    std::string path;
  };
  std::vector<Stored> entries;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure); !failure && entry != fs::directory_iterator();
       entry.increment(failure)) {
    struct stat status {};
    if (lstat(entry->path().c_str(), &status) != 0) continue;
    entries.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                       static_cast<uint64_t>(std::max(status.st_size, status.st_blocks * 512)),
                       entry->path()});
  }
  std::sort(entries.begin(), entries.end(), [](const Stored& a, const Stored& b) { return a.used > b.used; });
  uint64_t kept = 0;
  for (const auto& entry : entries) {
    kept += entry.size;
    if (kept > capacity) unlink(entry.path.c_str());
  }
}

}  // namespace

std::string seal_entry(std::string_view name, std::string_view value) {
  ByteWriter checksum;
  checksum.number(hash(value, hash(name)));
  return std::string(value) + checksum.bytes();
}

std::optional<std::string> unseal_entry(std::string_view name, std::string bytes) {
  if (bytes.size() < sizeof(uint64_t)) return std::nullopt;
  const size_t size = bytes.size() - sizeof(uint64_t);
  const uint64_t checksum = ByteReader(std::string_view(bytes).substr(size)).number();
  bytes.resize(size);
  return checksum == hash(bytes, hash(name)) ? std::optional(std::move(bytes)) : std::nullopt;
}

Cache& Cache::shared() {
  static Cache cache;
  return cache;
}

void Cache::open(std::string folder, uint64_t capacity) {
  const auto build = identify_binary();
  folder_ = build ? std::move(folder) : "";
  build_ = build.value_or(0);
  capacity_ = capacity;
}

std::string Cache::path_of(std::string_view kind, std::string_view key) const {
  const XXH128_hash_t name = XXH3_128bits_withSeed(key.data(), key.size(), hash(kind, build_));
  return fmt::format("{}/{:x}/{:016x}{:016x}", folder_, name.low64 % shards, name.high64, name.low64);
}

std::optional<std::string> Cache::get(std::string_view kind, std::string_view key) const {
  if (!is_open()) return std::nullopt;
  const std::string path = path_of(kind, key);
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (file.number < 0 || fstat(file.number, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  if (static_cast<uint64_t>(status.st_size) > capacity_ / shards) return std::nullopt;
  std::string bytes(status.st_size, '\0');
  if (read(file.number, bytes.data(), bytes.size()) != status.st_size) return std::nullopt;
  if (status.st_mtime + day < std::time(nullptr)) futimens(file.number, nullptr);
  return unseal_entry(name_of(path), std::move(bytes));
}

void Cache::put(std::string_view kind, std::string_view key, std::string_view value) {
  if (!is_open() || value.size() >= capacity_ / shards) return;
  const std::string path = path_of(kind, key);
  const auto shard = folder_of(path);
  const uint32_t shard_bit = 1U << std::stoul(std::string(name_of(shard)), nullptr, 16);
  if (!(touched_shards_ & shard_bit)) {
    std::error_code ignored;
    fs::create_directories(shard, ignored);
    touched_shards_ |= shard_bit;
  }
  const std::string draft = fmt::format("{}.{}.{}", path, getpid(), written_++);
  if (!write_new_file(draft, seal_entry(name_of(path), value)) || rename(draft.c_str(), path.c_str()) != 0)
    unlink(draft.c_str());
}

void Cache::trim() {
  const uint32_t touched = touched_shards_.exchange(0);
  for (uint32_t shard = 0; shard < shards; ++shard) {
    if (touched & (1U << shard)) trim_shard(fmt::format("{}/{:x}", folder_, shard), capacity_ / shards);
  }
}

}  // namespace checkdocs
