// Ways to make and combine the resolver's answers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "code/definitions.h"
#include "graph/resolver/resolver.h"

namespace checkdocs {

Resolution found_as(std::vector<Symbol> symbols);
Resolution absent_from(const Symbol& owner, std::string_view name);
Resolution undecided(std::string why);
Resolution open_owner(const Symbol& owner, std::string_view name, std::string_view why_open);

// The answer when any of several owners may have the name: found beats unknown, and unknown beats absent.
Resolution either(std::vector<Resolution> answers);

// An absent answer becomes unknown, for this reason; any other stays.
Resolution doubted(Resolution answer, std::string why);

std::string qualify(std::string_view owner, std::string_view name, Language language);
Symbol symbol_of(const Definition& definition, const File& file, std::string_view owner, Language language);

// Takes each of `parts` in turn as a member of what came before. `member` is (const Symbol&, std::string_view).
template <typename Parts, typename Member>
Resolution walk(Resolution start, const Parts& parts, const Member& member) {
  for (const std::string_view part : parts) {
    if (!start.found()) break;
    std::vector<Resolution> answers;
    answers.reserve(start.symbols.size());
    for (const Symbol& owner : start.symbols) answers.push_back(member(owner, part));
    start = either(std::move(answers));
  }
  return start;
}

// Ends import cycles and circular bases, and bounds the work of one question.
class Trail {
 public:
  class Step {
   public:
    Step(Trail& trail, const void* place, std::string_view name);
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { trail_.steps_.pop_back(); }

    bool is_circular() const { return is_circular_; }
    bool is_too_far() const { return trail_.steps_.size() > 64 || trail_.taken_ > 20000; }
    bool is_blocked() const { return is_circular() || is_too_far(); }

   private:
    Trail& trail_;
    bool is_circular_;
  };

 private:
  std::vector<std::pair<const void*, std::string_view>> steps_;
  size_t taken_ = 0;
};

}  // namespace checkdocs
