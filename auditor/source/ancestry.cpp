#include "source/ancestry.h"

#include <algorithm>
#include <map>

#include "base/error.h"

namespace checkdocs {
namespace {

enum Mark : unsigned { from_ours = 1, from_theirs = 2, common = from_ours | from_theirs, below_common = 4 };

// Git's own method: walk down from both sides, newest first, until all that is left lies below a common commit.
class Painter {
 public:
  explicit Painter(const Objects& objects) : objects_(objects) {}

  Fork run(const std::vector<std::string>& ours, const std::string& theirs) {
    for (const auto& id : ours) paint(id, from_ours);
    paint(theirs, from_theirs);
    const auto is_open = [](const auto& queued) { return (queued.second->marks & below_common) == 0; };
    while (std::ranges::any_of(queue_, is_open)) {
      Node* node = queue_.extract(queue_.begin()).mapped();
      node->is_visited = true;
      visited_.push_back(node);
      for (const auto& parent : node->parents()) paint(parent, node->marks_for_parents());
    }

    Fork fork;
    for (const Node* node : visited_) {
      if (node->marks == common && !fork.merge_base) fork.merge_base = node->id;
      if (node->marks == from_theirs && node->commit) fork.only_theirs.push_back(node->commit->summary);
    }
    return fork;
  }

 private:
  struct Node {
    std::string id;
    std::optional<CommitObject> commit;
    unsigned marks = 0;
    bool is_visited = false;

    std::vector<std::string> parents() const { return commit ? commit->parents : std::vector<std::string>(); }
    unsigned marks_for_parents() const { return (marks & common) == common ? marks | below_common : marks; }
  };

  // Marks run on through visited commits at once, so that equal or skewed dates cannot leave one half painted.
  void paint(const std::string& start, unsigned first_marks) {
    std::vector<std::pair<std::string, unsigned>> pending{{start, first_marks}};
    while (!pending.empty()) {
      const auto [id, marks] = std::move(pending.back());
      pending.pop_back();
      Node& node = nodes_[id];
      if (node.marks == 0) {
        node = {id, objects_.commit(id)};
        queue_.emplace(node.commit ? node.commit->time : 0, &node);
      }
      if ((node.marks | marks) == node.marks) continue;
      node.marks |= marks;
      if (!node.is_visited) continue;
      for (auto& parent : node.parents()) pending.emplace_back(std::move(parent), node.marks_for_parents());
    }
  }

  const Objects& objects_;
  StringMap<Node> nodes_;
  std::multimap<int64_t, Node*, std::greater<>> queue_;
  std::vector<const Node*> visited_;
};

}  // namespace

Fork find_fork(const Objects& objects, const std::vector<std::string>& ours, const std::string& theirs) {
  return Painter(objects).run(ours, theirs);
}

std::string require_merge_base(const Repository& repository, const Fork& fork, const std::string& their_name) {
  if (fork.merge_base && repository.objects()->commit(*fork.merge_base)) return *fork.merge_base;
  if (!repository.is_shallow()) throw Error("`{}` has no history in common with the audited revision", their_name);
  throw Error("the merge base with `{}` lies beyond this shallow clone; run `git fetch {}`", their_name,
              fork.merge_base ? "--deepen=1" : "--unshallow");
}

}  // namespace checkdocs
