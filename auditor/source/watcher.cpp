#include "source/watcher.h"

#include <poll.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <fstream>

#include "base/error.h"
#include "base/path.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

namespace fs = std::filesystem;

constexpr int pause_ms = 30;
constexpr int blind_interval_ms = 2000;
constexpr std::chrono::milliseconds longest_burst{500};

#ifdef __linux__
int open_events() { return inotify_init1(IN_NONBLOCK | IN_CLOEXEC); }
int add_watch(int events, const std::string& folder) {
  return inotify_add_watch(events, folder.c_str(),
                           IN_CREATE | IN_DELETE | IN_MODIFY | IN_ATTRIB | IN_MOVE | IN_MOVE_SELF | IN_ONLYDIR);
}
void remove_watch(int events, int watch) { inotify_rm_watch(events, watch); }
#else
int open_events() { return -1; }
int add_watch(int /*events*/, const std::string& /*folder*/) { return -1; }
void remove_watch(int /*events*/, int /*watch*/) {}
#endif

// A linked work tree or a submodule has a file that names it.
fs::path git_folder_of(const fs::path& root) {
  std::string line;
  std::error_code ignored;
  if (fs::is_regular_file(root / ".git", ignored)) std::getline(std::ifstream(root / ".git"), line);
  return root / (line.starts_with("gitdir:") ? trim(after(line, ":")) : ".git");
}

}  // namespace

Watcher::Watcher(std::function<void()> on_change) : on_change_(std::move(on_change)) {
  if (pipe(stop_pipe_.data()) != 0) throw Error("cannot watch for changes: too many open files");
  events_ = open_events();
  thread_ = std::thread([this] { run(); });
}

Watcher::~Watcher() {
  close(stop_pipe_[1]);
  thread_.join();
  close(stop_pipe_[0]);
  if (events_ >= 0) close(events_);
}

bool Watcher::cover(const std::vector<std::string>& folders) {
  std::set<int> watches;
  bool is_blind = events_ < 0 || folders.empty();
  for (const auto& folder : folders) {
    if (const int watch = add_watch(events_, folder); watch >= 0) {
      watches.insert(watch);
    } else if (errno == ENOSPC || errno == ENOMEM) {
      is_blind = true;
    }
  }
  is_blind_ = is_blind;
  for (const int watch : watches_) {
    if (!watches.contains(watch)) remove_watch(events_, watch);
  }
  watches_.swap(watches);
  return !std::ranges::includes(watches, watches_);
}

Watcher::Wake Watcher::wait(int milliseconds) const {
  std::array<pollfd, 2> sources{{{stop_pipe_[0], POLLIN, 0}, {events_, POLLIN, 0}}};
  if (poll(sources.data(), sources.size(), milliseconds) <= 0) return Wake::silence;
  if (sources[0].revents != 0) return Wake::stop;
  // Which file it was does not matter: the tree is listed again, which also makes up for any lost event.
  std::array<char, size_t{64} << 10> events{};
  return read(events_, events.data(), events.size()) > 0 ? Wake::change : Wake::silence;
}

void Watcher::run() const {
  for (Wake wake = Wake::silence; wake != Wake::stop;) {
    wake = wait(blind_interval_ms);
    if (wake == Wake::silence && !is_blind_) continue;
    const auto deadline = std::chrono::steady_clock::now() + longest_burst;
    while (wake == Wake::change && std::chrono::steady_clock::now() < deadline) wake = wait(pause_ms);
    if (wake != Wake::stop) on_change_();
  }
}

std::vector<std::string> folders_to_watch(const std::string& root,
                                          const std::function<bool(const std::string&)>& enters) {
  if (root.empty()) return {};
  const fs::path git = git_folder_of(root);
  std::vector<std::string> folders{git, git / "logs", git / "info", git / "refs/heads"};
  for (std::vector<std::string> pending{""}; !pending.empty();) {
    const std::string folder = std::move(pending.back());
    pending.pop_back();
    folders.push_back(fs::path(root) / folder);
    std::error_code failure;
    std::error_code ignored;
    for (fs::directory_iterator item(folders.back(), failure); !failure && item != fs::directory_iterator();
         item.increment(failure)) {
      if (item->is_symlink(ignored) || !item->is_directory(ignored) || item->path().filename() == ".git") continue;
      if (auto path = join_path(folder, item->path().filename().native()); enters(path))
        pending.push_back(std::move(path));
    }
  }
  return folders;
}

}  // namespace checkdocs
