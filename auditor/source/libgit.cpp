#include "source/libgit.h"

#include <array>
#include <mutex>

namespace checkdocs {

void start_libgit() {
  static std::once_flag started;
  std::call_once(started, [] {
    git_libgit2_init();
    // These change nothing that a reader depends on.
    std::array extensions{"partialclone", "preciousobjects", "relativeworktrees", "worktreeconfig"};
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions.data(), extensions.size());
    // Hashing each object again triples the cost of reading history, and zlib's checksum already shows damage.
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    // `Objects` has one cache for all threads.
    git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);
    // `Repository` makes this check, since libgit2 misreads `safe.directory`.
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
  });
}

std::string libgit_error() {
  const git_error* error = git_error_last();
  return error && error->message ? error->message : "unknown error";
}

std::string to_hex(const git_oid& id) {
  std::string hex(GIT_OID_HEXSZ, '0');
  git_oid_fmt(hex.data(), &id);
  return hex;
}

std::optional<git_oid> to_oid(std::string_view hex) {
  git_oid id{};
  if (hex.size() != GIT_OID_HEXSZ || git_oid_fromstrn(&id, hex.data(), hex.size()) != 0) return std::nullopt;
  return id;
}

std::string blob_id(std::string_view bytes) {
  start_libgit();
  git_oid id{};
  git_odb_hash(&id, bytes.empty() ? "" : bytes.data(), bytes.size(), GIT_OBJECT_BLOB);
  return to_hex(id);
}

}  // namespace checkdocs
