#include "rules/rule.h"

#include <tuple>

#include "base/parallel.h"

namespace checkdocs {

void Context::each_page(const std::function<void(const File& page)>& judge) const {
  parallel_for(pages.size(), [&](size_t index) { judge(*pages[index]); });
}

void Ledger::record(Place place, std::string_view subject, Verdict verdict) {
  Judgement judgement{place, std::string(subject), std::move(verdict)};
  const std::lock_guard lock(mutex_);
  judgements_.push_back(std::move(judgement));
}

void Ledger::not_checked(std::string what, std::string why) {
  const std::lock_guard lock(mutex_);
  gaps_.push_back({std::move(what), std::move(why)});
}

std::vector<Judgement> Ledger::take_judgements() {
  const auto key = [](const Judgement& judgement) {
    return std::tie(judgement.place.file->path(), judgement.place.span, judgement.subject, judgement.verdict.outcome,
                    judgement.verdict.message);
  };
  std::vector<Judgement*> order;
  order.reserve(judgements_.size());
  for (auto& judgement : judgements_) order.push_back(&judgement);
  std::sort(order.begin(), order.end(), [&](const Judgement* a, const Judgement* b) { return key(*a) < key(*b); });

  std::vector<Judgement> sorted;
  sorted.reserve(order.size());
  for (Judgement* judgement : order) {
    if (sorted.empty() || key(sorted.back()) != key(*judgement)) sorted.push_back(std::move(*judgement));
  }
  judgements_.clear();
  return sorted;
}

std::vector<Gap> Ledger::take_gaps() {
  std::sort(gaps_.begin(), gaps_.end(),
            [](const Gap& a, const Gap& b) { return std::tie(a.what, a.why) < std::tie(b.what, b.why); });
  return std::exchange(gaps_, {});
}

}  // namespace checkdocs
