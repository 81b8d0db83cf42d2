#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace checkdocs {

// The URLs that answered within the last day. Only good news is kept, so a finding is always fresh; and only hashes,
// since a URL may hold a token. Failing to read or write it is no error.
class UrlCache {
 public:
  // With an empty folder it keeps nothing.
  explicit UrlCache(const std::string& folder);

  bool has(std::string_view url) const;
  void add(std::string_view url);
  void save() const;

 private:
  std::string file_;
  int64_t now_;
  std::map<uint64_t, int64_t> answered_at_;
};

}  // namespace checkdocs
