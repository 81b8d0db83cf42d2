#pragma once

#include <dlfcn.h>

#include <initializer_list>

namespace checkdocs {

// A shared library that is loaded on demand, so that the binary runs without it. It stays loaded.
class Library {
 public:
  // Takes the first of these files that is installed.
  Library(std::initializer_list<const char*> files) {
    for (const char* file : files) {
      if (!handle_) handle_ = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    }
  }

  // Null if the library or the function is missing.
  template <typename Function>
  Function* find(const char* name) const {
    return handle_ ? reinterpret_cast<Function*>(dlsym(handle_, name)) : nullptr;
  }

 private:
  void* handle_ = nullptr;
};

}  // namespace checkdocs
