// The little that makes libgit2 safe to use from C++. Only this layer's source files include it.
#pragma once

#include <git2.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace checkdocs {

template <typename T, void (*Free)(T*)>
struct GitDeleter {
  void operator()(T* handle) const { Free(handle); }
};
template <typename T, void (*Free)(T*)>
using GitHandle = std::unique_ptr<T, GitDeleter<T, Free>>;

// Calls a libgit2 function whose first parameter is its result. Null if it fails.
template <auto Free, typename T, typename... Parameters, typename... Arguments>
GitHandle<T, Free> acquire(int (*function)(T**, Parameters...), Arguments... arguments) {
  T* handle = nullptr;
  return GitHandle<T, Free>(function(&handle, arguments...) == 0 ? handle : nullptr);
}

// Call it before any other use of the library.
void start_libgit();
// Why this thread's last call failed.
std::string libgit_error();

std::string to_hex(const git_oid& id);
std::optional<git_oid> to_oid(std::string_view hex);
// The id that git would give these bytes.
std::string blob_id(std::string_view bytes);

}  // namespace checkdocs
