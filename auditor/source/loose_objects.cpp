#include "source/loose_objects.h"

#include <git2/sys/odb_backend.h>
#include <zlib.h>

#include <array>
#include <cstdio>
#include <cstring>

#include "base/strings.h"

namespace checkdocs {
namespace {

constexpr size_t most_bytes = size_t{1} << 30;

struct Backend : git_odb_backend {
  std::string folder;
};

// Nothing unless the stream is whole and its checksum right.
std::optional<std::string> inflate_file(std::FILE* file) {
  z_stream stream{};
  std::array<Bytef, 1 << 14> input{};
  std::array<Bytef, 1 << 14> output{};
  std::string bytes;
  int status = inflateInit(&stream);
  while (status == Z_OK && bytes.size() <= most_bytes) {
    if (stream.avail_in == 0) {
      stream.next_in = input.data();
      stream.avail_in = std::fread(input.data(), 1, input.size(), file);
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
  std::FILE* file = std::fopen(path.c_str(), "rbe");
  if (!file) return GIT_ENOTFOUND;
  const auto bytes = inflate_file(file);
  std::fclose(file);
  if (!bytes || !contains(*bytes, '\0')) return GIT_ERROR;

  const auto content = std::string_view(*bytes).substr(bytes->find('\0') + 1);
  *type = git_object_string2type(std::string(before(*bytes, " ")).c_str());
  *size = content.size();
  *data = git_odb_backend_data_alloc(backend, content.size() + 1);
  if (!*data) return GIT_ERROR;
  std::memcpy(*data, content.data(), content.size() + 1);
  return 0;
}

}  // namespace

void guard_loose_objects(git_odb* database, const std::string& folder) {
  constexpr int before_all_others = 100;
  auto backend = std::make_unique<Backend>();
  git_odb_init_backend(backend.get(), GIT_ODB_BACKEND_VERSION);
  backend->folder = folder;
  backend->read = read_object;
  backend->free = [](git_odb_backend* self) { delete static_cast<Backend*>(self); };
  git_odb_add_backend(database, backend.release(), before_all_others);
}

}  // namespace checkdocs
