#include "rules/links/own_roles.h"

#include "base/spelling.h"
#include "base/typos.h"
#include "graph/word_index.h"
#include "prose/document.h"
#include "prose/stance.h"

namespace checkdocs::rules {
namespace {

// Sphinx's own kinds are looked up in other ways, and judged by other rules.
bool may_be_own_kind(std::string_view name) {
  return !name.empty() && !contains(name, ':') &&
         !is_one_of(name, {"class", "data", "envvar", "option", "program", "math", "code", "index", "method",
                           "attribute", "function", "module", "exception", "type", "image", "include", "raw"});
}

struct Kind {
  StringMap<Place> entries;
  StringSet named;  // by roles
};

// A view of the docs.
struct OwnKinds {
  explicit OwnKinds(const Docs& docs) {
    for (const File* page : docs.pages()) {
      for (const Block& block : page->document().blocks) {
        if (block.kind == Block::Kind::directive && may_be_own_kind(block.name) && !block.argument.empty())
          by_name[block.name].entries.emplace(trim(before(block.argument.view(), "\n")),
                                              Place{page, block.argument.source()});
      }
    }
    std::erase_if(by_name, [](const auto& one) { return one.second.entries.size() < fewest; });
    for (const File* page : docs.pages()) {
      if (!by_name.empty()) add_roles(*page);
    }
    // Only if nearly all roles name an entry do we know how they are looked up.
    std::erase_if(by_name, [](const auto& one) {
      const Kind& kind = one.second;
      const auto found = static_cast<size_t>(
          std::ranges::count_if(kind.named, [&](const std::string& name) { return kind.entries.contains(name); }));
      return found < fewest || found * 10 < kind.named.size() * 7;
    });
  }

  void add_roles(const File& page) {
    for (const Block& block : page.document().blocks) {
      for (const Inline& mark : block.inlines) {
        const auto kind = mark.kind == Inline::Kind::role ? by_name.find(mark.role) : by_name.end();
        if (kind != by_name.end()) kind->second.named.emplace(mark.target.view());
      }
    }
  }

  static constexpr size_t fewest = 5;

  StringMap<Kind> by_name;
};

Verdict judge(const Context& context, const Kind& kind, const Inline& role) {
  const auto name = role.target.view();
  if (const Place* entry = lookup(kind.entries, name)) return verified(*entry);
  const std::string word = replace_all(name, "-", "_");
  const auto& words = context.code.view<WordIndex>();
  if (!is_identifier(word) || words.is_alive(word) || words.is_alive(lower(word)) || words.is_alive(upper(word)))
    return unknown("the build may make its entry from the code");
  // Another project's entries of this kind are spelled in their own way.
  const auto is_alike = [&](const auto& entry) {
    return shared_parts(name, entry.first) > 0.5 || is_typo_of(name, entry.first);
  };
  if (std::ranges::none_of(kind.entries, is_alike)) return unknown("it may be another project's");
  return drifted("no page has the {} `{}`", role.role, name)
      .because(fmt::format("no `{}` directive names it, and neither does the code", role.role))
      .fixed_by(fmt::format("Name a {} that exists, or remove the reference", role.role));
}

}  // namespace

void judge_own_roles(const Context& context, Ledger& ledger) {
  const auto& kinds = context.docs.view<OwnKinds>().by_name;
  if (kinds.empty()) return;
  context.each_page([&](const File& page) {
    const Document& document = page.document();
    if (is_record_page(page.path(), document)) return;
    for (const Block& block : document.blocks) {
      for (const Inline& mark : block.inlines) {
        const Kind* kind = mark.kind == Inline::Kind::role ? lookup(kinds, mark.role) : nullptr;
        if (kind && stance_at(page.facts(read_stances), document, block, mark.range.begin) == Stance::present)
          ledger.record({&page, mark.target.source()}, mark.target.view(), judge(context, *kind, mark));
      }
    }
  });
}

}  // namespace checkdocs::rules
