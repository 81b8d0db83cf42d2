#include "rules/api/api_signs.h"

#include <algorithm>
#include <array>

#include "base/path.h"
#include "base/regex.h"
#include "code/definitions.h"
#include "graph/history/arrival.h"
#include "graph/names/api_uses.h"
#include "graph/word_index.h"

namespace checkdocs::rules {
namespace {

// The order follows how often maintainers went on to give such a name its entry.
constexpr int weak = 1;
constexpr int strong = 2;
constexpr int decisive = 3;

class Scales {
 public:
  Scales(const Omission& omission, Verdict& verdict)
      : omission_(omission),
        member_(omission.member),
        symbol_(omission.member.symbol),
        siblings_(omission.siblings),
        verdict_(verdict),
        is_unused_(is_only_for_users(member_, omission.code)) {}

  // The pages are searched, and history is asked, only where their best answers would tip the scales.
  bool reach(int needed) {
    if (is_exception(member_) && !lists_exceptions()) return false;
    weigh_unlikeness();
    weigh_declaration();
    weigh_families();
    weigh_own_use();
    // Any use of its name may be a listed namesake's.
    if (!omission_.listings.has_namesake(member_)) {
      weigh_use_in_code();
      if (sum_ + decisive + weak + decisive < needed) return false;
      weigh_use_in_docs();
    }
    if (may_be_plumbing()) return false;
    if (sum_ < needed && sum_ + decisive >= needed) weigh_age();
    return sum_ >= needed;
  }

 private:
  void add(int weight, std::string sign, Place place = {}) {
    verdict_.because(std::move(sign), place);
    sum_ += weight;
  }

  // A sign that users are led to it.
  void add_showing(int weight, std::string sign, Place place) {
    add(weight, std::move(sign), place);
    is_shown_ = true;
  }

  // Many references have only the few exceptions that need explaining.
  bool lists_exceptions() const {
    Siblings exceptions = siblings_;
    for (auto* names : {&exceptions.listed, &exceptions.missing})
      std::erase_if(*names, [](const PublicMember* other) { return !is_exception(*other); });
    return exceptions.lists(2, 75);
  }

  // Projects export, describe and test their own helpers too, so that no weight of such signs tells one from the rest.
  bool may_be_plumbing() const {
    return symbol_.language == Language::python && !symbol_.definition->is_bound && !is_unused_ && !has_family_ &&
           !is_shown_;
  }

  void weigh_unlikeness() {
    const auto is_neighbour = [&](const PublicMember* other) { return other->file() == member_.file(); };
    if (!siblings_.most_listed(is_auxiliary))
      sum_ -= is_auxiliary(member_) ? decisive : siblings_.is_base_of_listed(member_) ? strong : 0;
    if (!has_docstring(member_))
      sum_ -= siblings_.most_listed(has_docstring) ? decisive : symbol_.definition->is_bound ? 0 : weak;
    if (siblings_.is_variant(member_)) sum_ -= decisive;
    if (is_toolshed(*member_.file()) && std::ranges::count_if(siblings_.listed, is_neighbour) < 2) sum_ -= weak;
  }

  void weigh_declaration() {
    if (member_.is_declared)
      add(symbol_.definition->is_bound ? decisive : strong,
          symbol_.language == Language::cpp ? "it has a Doxygen comment" : "it is exported by name");
    if (is_announced(symbol_)) add(decisive, "its docstring names the version that added it");
    if (has_full_docstring(symbol_))
      add(is_announced(symbol_) ? weak : strong, "its docstring is written for a reference");
  }

  void weigh_families() {
    const auto families = siblings_.listed_families_of(member_);
    if (families.empty()) return;
    has_family_ = true;
    const bool is_close = families.front().is_close;
    add(is_close || families.size() > 1 ? strong : weak, std::string(families.front().sign));
    if (!is_close && families.size() > 1) add(0, std::string(families[1].sign));
  }

  void weigh_own_use() {
    if (is_exception(member_)) {
      weigh_exception();
    } else if (is_unused_) {
      add(weak, "the project itself never uses it");
    } else {
      sum_ -= weight_as_plumbing();
    }
  }

  // What the project uses may be no more than the helper of its callers, unless its list takes nearly everything.
  int weight_as_plumbing() const {
    constexpr size_t a_paragraph = 200;
    if (symbol_.definition->is_bound || siblings_.lists(20, 90)) return 0;
    const bool is_full = has_full_docstring(symbol_);
    const bool is_function = symbol_.kind == Symbol::Kind::function || symbol_.language == Language::cpp;
    if (!member_.is_declared && !symbol_.parent && (is_function ? !is_announced(symbol_) : !is_full)) return strong;
    return is_full || is_announced(symbol_) || symbol_.definition->doc.size() > a_paragraph ? 0 : weak;
  }

  // Users catch what the project raises. One that nothing raises is left over, unless its kin are theirs to raise.
  void weigh_exception() {
    const auto listed = std::ranges::count_if(siblings_.listed, [](const auto* other) { return is_exception(*other); });
    if (!is_unused_) add(weak, "the project raises it, and the reference has its other exceptions");
    const auto is_offered = [&](const PublicMember* other) {
      return is_exception(*other) && is_only_for_users(*other, omission_.code);
    };
    if (is_unused_) sum_ += 2 * std::ranges::count_if(siblings_.listed, is_offered) > listed ? weak : -weak;
  }

  void weigh_use_in_code() {
    if (const Place test = use_in(Role::test, member_, omission_.code)) add(weak, "a test uses it", test);
    if (const Place example = has_distinct_name(member_) ? use_in(Role::example, member_, omission_.code) : Place())
      add_showing(strong, "an example uses it", example);
  }

  void weigh_use_in_docs() {
    const Listings& listings = omission_.listings;
    auto shown = omission_.code.view<WordIndex>().files_with(member_.name, use::comment);
    std::erase_if(shown, [&](const File* file) { return !listings.shows(*file); });
    if (const Place link = reference_in(listings.pages, member_, omission_.owner)) {
      add_showing(decisive, "the docs refer to its entry", link);
    } else if (is_explained_in(listings.references, member_, omission_.owner)) {
      sum_ -= decisive;  // prose among the entries stands in for one
    } else if (const Place use = mention_in(listings.pages, member_, omission_.owner)) {
      add_showing(strong, "the docs use it", use);
    } else if (const Place in_code = reference_in(shown, member_, omission_.owner)) {
      add(strong, "a docstring refers to its entry", in_code);
    }
    // A changelog also names the helpers that were mended.
    const bool is_offered = is_unused_ || (member_.is_declared && symbol_.language == Language::python);
    if (const Place news = is_offered ? mention_in(listings.records, member_, omission_.owner) : Place())
      add(weak, "a changelog tells users of it", news);
  }

  // Whoever added it after the list was written may not have thought of the list. Three entries stand for that.
  void weigh_age() {
    constexpr size_t lately = 300;
    const Codebase& code = omission_.code;
    if (code.source().timeline->length(2) < 2) {
      sum_ += weak;  // nothing shows that it was passed over
      return;
    }
    const Arrival name = arrival_in(*member_.file(), member_.name, code);
    const auto is_older = [&](const PublicMember* other) {
      const Listings::Entry& entry = *omission_.listings.entry_of(*other, omission_.owner);
      return arrival_in(entry.is_by_name ? *entry.place.file : *other->file(), other->name, code).state > name.state;
    };
    const auto& listed = siblings_.listed;
    const std::array sample{listed.front(), listed[listed.size() / 2], listed.back()};
    if (name.is_exact && std::ranges::count_if(sample, is_older) >= 2)
      add(name.state < lately ? decisive : strong, "it is newer than the list");
  }

  const Omission& omission_;
  const PublicMember& member_;
  const Symbol& symbol_;
  const Siblings& siblings_;
  Verdict& verdict_;
  bool is_unused_;
  bool has_family_ = false;
  bool is_shown_ = false;
  int sum_ = 0;
};

}  // namespace

bool seems_forgotten(const Omission& omission, int needed, Verdict& verdict) {
  return Scales(omission, verdict).reach(needed);
}

}  // namespace checkdocs::rules
