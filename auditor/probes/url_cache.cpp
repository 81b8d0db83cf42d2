#include "probes/url_cache.h"

#include <unistd.h>

#include <ctime>
#include <filesystem>
#include <fstream>

#include "base/strings.h"

namespace checkdocs {

UrlCache::UrlCache(const std::string& folder)
    : file_(folder.empty() ? "" : folder + "/urls"), now_(std::time(nullptr)) {
  constexpr int64_t lifetime = 24 * 60 * 60;
  std::ifstream stream(file_);
  uint64_t hash = 0;
  for (int64_t time = 0; stream >> hash >> time;) {
    if (time <= now_ && time > now_ - lifetime) answered_at_[hash] = time;
  }
}

bool UrlCache::has(std::string_view url) const { return answered_at_.contains(stable_hash(url)); }

void UrlCache::add(std::string_view url) { answered_at_[stable_hash(url)] = now_; }

void UrlCache::save() const {
  if (file_.empty() || answered_at_.empty()) return;
  std::error_code ignored;
  std::filesystem::create_directories(std::filesystem::path(file_).parent_path(), ignored);
  const std::string draft = file_ + "." + std::to_string(getpid());
  std::ofstream stream(draft);
  for (const auto& [hash, time] : answered_at_) stream << hash << ' ' << time << '\n';
  stream.close();
  if (stream) std::filesystem::rename(draft, file_, ignored);
  std::filesystem::remove(draft, ignored);
}

}  // namespace checkdocs
