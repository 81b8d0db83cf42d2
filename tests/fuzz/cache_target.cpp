// The cache, after its files were damaged, and the reader of the values in it.
#include <filesystem>
#include <fstream>

#include "base/bytes.h"
#include "base/cache.h"
#include "base/strings.h"
#include "tests/fuzz/targets.h"
#include "tests/support/scratch.h"

namespace checkdocs::fuzz {
namespace {

namespace fs = std::filesystem;

// The input is a script: pairs of a letter, for a kind of damage, and a byte that says where.
std::string damaged(std::string bytes, std::string_view script) {
  for (; script.size() >= 2; script.remove_prefix(2)) {
    const size_t at = bytes.size() * static_cast<unsigned char>(script[1]) / 256;
    if (script[0] == 't') bytes.resize(at);
    if (script[0] == 'e') bytes.erase(at, 1);
    if (script[0] == 'f' && at < bytes.size()) bytes[at] = static_cast<char>(~bytes[at]);
    if (script[0] == 'w') return bytes.replace(at, script.size() - 2, script.substr(2));
  }
  return bytes;
}

// Each opens the cache anew, as another run would.
void store(const std::string& folder, std::string_view value) {
  Cache cache;
  cache.open(folder);
  cache.put("kind", "key", value);
  cache.trim();
}

std::optional<std::string> load(const std::string& folder) {
  Cache cache;
  cache.open(folder);
  return cache.get("kind", "key");
}

void check_damage(std::string_view input) {
  const Scratch folder;
  store(folder.path(), input);
  require(load(folder.path()) == input, "a value is read as it was written");
  for (const auto& file : fs::recursive_directory_iterator(folder.path())) {
    if (!file.is_regular_file()) continue;
    const std::string bytes = damaged(read_file(file.path()), input);
    std::ofstream(file.path(), std::ios::binary) << bytes;
  }
  const auto value = load(folder.path());
  require(!value || *value == input, "damage can only cause a miss");
}

void check_reader(std::string_view input) {
  for (ByteReader reader(input); !reader.at_end();) {
    require(is_view_of(reader.text(), input), "a text lies in its value");
    require(reader.array<Span>().size() * sizeof(Span) <= input.size(), "an array is no larger than its value");
    reader.number();
  }
}

}  // namespace

void cache(std::string_view input) {
  check_damage(input);
  check_reader(input);
}

}  // namespace checkdocs::fuzz
