#include "source/loose_objects.h"

#include <git2/sys/odb_backend.h>
#include <zlib.h>

#include <array>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "base/limits.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_bytes = limits::file_bytes + 32;  // with the header

struct Backend : git_odb_backend {
  std::string folder;
};

// Nothing unless the stream is whole and its checksum right.
std::optional<std::string> inflate_file(std::ifstream& file) {
  z_stream stream{};
  std::array<Bytef, 1 << 14> input{};
  std::array<Bytef, 1 << 14> output{};
  std::string bytes;
  int status = inflateInit(&stream);
  while (status == Z_OK && bytes.size() <= most_bytes) {
    if (stream.avail_in == 0) {
      stream.next_in = input.data();
      stream.avail_in = file.read(reinterpret_cast<char*>(input.data()), input.size()).gcount();
    }
    stream.next_out = output.data();
    stream.avail_out = output.size();
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.append(output.data(), stream.next_out);
  }
  inflateEnd(&stream);
  return status == Z_STREAM_END ? std::optional(std::move(bytes)) : std::nullopt;
}

// A loose object is "TYPE SIZE\0" and its content.
int read_object(void** data, size_t* size, git_object_t* type, git_odb_backend* backend, const git_oid* id) {
  const std::string path = static_cast<Backend*>(backend)->folder + "/" + to_hex(*id).insert(2, "/");
  std::ifstream file(path, std::ios::binary);
  if (!file) return GIT_ENOTFOUND;
  const auto bytes = inflate_file(file);
  if (!bytes || !contains(*bytes, '\0')) return GIT_ERROR;

  const auto content = std::string_view(*bytes).substr(bytes->find('\0') + 1);
  *type = git_object_string2type(std::string(before(*bytes, " ")).c_str());
  *size = content.size();
  *data = git_odb_backend_data_alloc(backend, content.size() + 1);
  if (!*data) return GIT_ERROR;
  std::memcpy(*data, content.data(), content.size() + 1);
  return 0;
}

// An abbreviated id is put to every backend in turn, so this one has only to stop the search at a damaged file.
int refuse_damaged_matches(git_oid* /*whole_id*/, void** /*data*/, size_t* /*size*/, git_object_t* /*type*/,
                           git_odb_backend* backend, const git_oid* id, size_t digits) {
  const std::string prefix = to_hex(*id).substr(0, digits);
  std::error_code failure;
  for (fs::directory_iterator entry(static_cast<Backend*>(backend)->folder + "/" + prefix.substr(0, 2), failure);
       !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
    if (!entry->path().filename().string().starts_with(prefix.substr(2))) continue;
    if (std::ifstream file(entry->path(), std::ios::binary); !inflate_file(file)) return GIT_ERROR;
  }
  return GIT_ENOTFOUND;
}

void guard_store(git_odb* database, const std::string& folder) {
  constexpr int before_all_others = 100;
  auto backend = std::make_unique<Backend>();
  git_odb_init_backend(backend.get(), GIT_ODB_BACKEND_VERSION);
  backend->folder = folder;
  backend->read = read_object;
  backend->read_prefix = refuse_damaged_matches;
  backend->free = [](git_odb_backend* self) { delete static_cast<Backend*>(self); };
  git_odb_add_backend(database, backend.release(), before_all_others);
}

}  // namespace

std::vector<std::string> with_alternates(const std::string& folder) {
  std::vector<std::string> stores{folder};
  for (size_t index = 0; index < stores.size(); ++index) {
    std::ifstream list(stores[index] + "/info/alternates");
    for (std::string line; std::getline(list, line);) {
      if (is_blank(line) || line.starts_with('#')) continue;
      std::error_code failure;
      const std::string store = fs::canonical(fs::path(stores[index]) / trim(line), failure);
      if (!failure && !holds(stores, store)) stores.push_back(store);
    }
  }
  return stores;
}

void guard_loose_objects(git_odb* database, const std::string& folder) {
  for (const auto& store : with_alternates(folder)) guard_store(database, store);
}

}  // namespace checkdocs
