#include "rules/links/objects.h"

#include "base/parallel.h"
#include "base/regex.h"
#include "graph/examples/free_names.h"
#include "graph/names/docstring_text.h"
#include "graph/names/scopes.h"
#include "graph/resolver/modules.h"
#include "graph/resolver/resolver.h"
#include "graph/site/generated.h"
#include "graph/site/inclusions.h"
#include "graph/word_index.h"
#include "prose/api_entries.h"
#include "prose/stance.h"

namespace checkdocs::rules {
namespace {

std::string dotted(std::string_view owner, std::string_view name) {
  return owner.empty() ? std::string(name) : fmt::format("{}.{}", owner, name);
}

bool is_our_package(const Codebase& code, std::string_view name) {
  return !code.files().ending_with(fmt::format("{}/__init__.py", name)).empty() &&
         code.view<Resolver>().import(name).found();
}

// The whole names under which Sphinx knows the entries of the pages. A view of the docs.
struct EntryNames {
  explicit EntryNames(const Docs& docs) {
    are_generated = std::ranges::any_of(docs.view<Sites>().all(), [](const Site& site) {
      return site.uses("autoapi") || site.uses("autodoc2") || site.uses("automodapi") || runs_apidoc(site);
    });
    for (const File* page : docs.pages()) {
      for (const ApiEntry& entry : page->facts(read_api_entries).all) {
        if (!entry.is_marked_up() || entry.language != Language::python) continue;
        const Block& block = page->document().blocks[entry.block];
        const auto name = entry.name();
        if (block.option("recursive")) are_generated = true;
        if (entry.kind == "module") {
          if (entry.form == ApiEntry::Form::generated) open_modules.emplace(name);
          continue;
        }
        const Scope scope = docs.view<Scopes>().at(*page, block, Language::python);
        const bool is_whole = entry.form == ApiEntry::Form::generated && contains(name, '.') &&
                              is_our_package(docs.code(), before(name, "."));
        const std::string whole = is_whole ? std::string(name) : dotted(scope.module, dotted(scope.type, name));
        all.insert(whole);
        // An entry that repeats its module is at fault, and not the roles that miss it.
        const bool is_repeated = !is_whole && before(name, ".") == before(scope.module, ".") && contains(name, '.');
        if (scope.type.empty() && !is_repeated && !block.option("noindex") && !block.option("no-index") &&
            !block.option("module"))
          by_last_part[std::string(after_last(whole, "."))].emplace_back(
              whole, Place{page, entry.text.source(entry.name_range)});
      }
    }
  }

  // Whether there is such an entry, or one that may bring it as a member.
  bool may_have(std::string_view name) const {
    const auto owner = before_last(name, ".");
    return all.contains(name) || all.contains(owner) || open_modules.contains(owner) ||
           open_modules.contains(before_last(owner, "."));
  }

  bool are_generated = false;  // for whole packages, on pages that we don't see
  StringSet all;
  StringSet open_modules;  // whose members autodoc lists
  StringMap<std::vector<std::pair<std::string, Place>>> by_last_part;
};

// Whether a name that finds no entry lacks the start of `whole`, or reaches its function through another module.
bool is_meant_for(const Docs& docs, const Scope& scope, std::string_view name, std::string_view whole) {
  const auto resolve = [&](std::string_view path) {
    return contains(path, '.') ? docs.code().view<Resolver>().resolve(path, {.language = Language::python})
                               : Resolution();
  };
  Resolution written = resolve(name);
  if (!written.found()) written = resolve(dotted(scope.module, name));
  if (!written.found()) return whole.ends_with(fmt::format(".{}", name));
  // autodoc also enters a class under the module that defines it.
  const Resolution entered = resolve(whole);
  return written.symbols.front().kind == Symbol::Kind::function && entered.found() &&
         entered.symbols.front().place.file == written.symbols.front().place.file &&
         !docs.view<EntryNames>().are_generated;
}

// Sphinx tries a name as it is, and in the current module and class. Nothing if we cannot tell.
std::optional<Verdict> judge_role(const Docs& docs, const File& page, const Block& block, std::string_view name) {
  const auto& entries = docs.view<EntryNames>();
  const auto* namesakes = lookup(entries.by_last_part, after_last(name, "."));
  if (!namesakes) return std::nullopt;
  const Scope scope = docs.view<Scopes>().at(page, block, Language::python);
  for (const auto& owner : {std::string(), scope.module, scope.type, dotted(scope.module, scope.type)}) {
    if (entries.may_have(dotted(owner, name))) return verified();
  }
  const auto first = before(name, ".");
  if (namesakes->size() != 1 || is_python_builtin(first) || is_standard_module(first)) return std::nullopt;
  const auto& [whole, place] = namesakes->front();
  if (!is_meant_for(docs, scope, name, whole)) return std::nullopt;
  return drifted("the role finds no `{}`, and makes no link", name)
      .because(fmt::format("its entry is `{}`, and {}", whole,
                           scope.module.empty() ? "the page sets no current module"
                                                : fmt::format("the current module is `{}`", scope.module)),
               place)
      .fixed_by(fmt::format("Write `{}`", whole));
}

bool looks_names_up_itself(const Site& site) {
  static const Regex hook("missing.reference|PythonDomain|PyXRefRole|scanpydoc|qualname|nitpick_ignore|currentmodule");
  return std::ranges::any_of(site.scripts, [](const File* script) { return hook.is_in(script->text().view()); });
}

// A role that makes no link still shows as code, and many writers are content with that. So it is a slip only in docs
// whose roles nearly all resolve. A view of the docs.
struct StrayRoles {
  explicit StrayRoles(const Docs& docs) {
    constexpr size_t rarity = 12;
    constexpr size_t most = 12;
    for (const File* page : docs.pages()) {
      const Site* site = docs.view<Sites>().of(page->path());
      if (site && site->config && site->is_sphinx() && site->builds(page->path()) &&
          docs.view<Inclusions>().homes_of(*page).size() == 1 && !is_record_page(page->path(), page->document()))
        read(docs, *page);
    }
    if (all.size() > most || all.size() * rarity > resolved) all.clear();
    std::erase_if(all, [&](const Judgement& one) {
      return looks_names_up_itself(*docs.view<Sites>().of(one.place.file->path()));
    });
  }

  void read(const Docs& docs, const File& page) {
    for (const Block& block : page.document().blocks) {
      for (const Inline& mark : block.inlines) {
        if (!is_one_of(without_prefix(mark.role, "py:"), {"class", "func", "meth", "exc"})) continue;
        const auto name = without_suffix(without_prefix(mark.target.view(), "~"), "()");
        auto verdict = name.empty() || !is_word_char(name[0]) ? std::nullopt : judge_role(docs, page, block, name);
        if (verdict && verdict->outcome == Verdict::Outcome::verified) ++resolved;
        // A method by its name alone may be that of any class, the reader's too.
        const bool has_no_owner = mark.role.ends_with("meth") && !contains(name, '.');
        if (verdict && verdict->outcome == Verdict::Outcome::drifted && !has_no_owner)
          all.push_back({{&page, mark.target.source(name)}, std::string(name), std::move(*verdict)});
      }
    }
  }

  std::vector<Judgement> all;
  size_t resolved = 0;
};

// `[words][package.Class.member]`.
void judge_identifiers(const Context& context, const File& file, bool needs_whole_names, Ledger& ledger) {
  static const Regex link(R"((?:^|[\s(*])\[(?:`?([\w.]+)`?\]\[\]|[^\[\]\n]+\]\[([\w.]+)\]))");
  if (!contains(file.text().view(), "][")) return;
  for (const Match& match : link.find_all(file.text().view())) {
    const auto name = match[match[1].empty() ? 2 : 1];
    if (!contains(name, '.')) continue;
    auto verdict = judge_whole_name(context.code, name, name);
    const auto first = before(name, ".");
    if (!verdict && needs_whole_names && contains(match[0], '`') && !first.empty() && is_upper(first.front()) &&
        !is_our_package(context.code, first) && (context.code.view<WordIndex>().uses(first) & use::definition) != 0) {
      verdict = drifted("the link to `{}` is shown as plain text", name)
                    .because("mkdocstrings finds an object by its whole name")
                    .fixed_by("Put its module before it");
    }
    if (verdict && !contains(file.text().view(), fmt::format("[{}]:", name)))
      ledger.record({&file, file.text().span_of(name)}, name, std::move(*verdict));
  }
}

}  // namespace

std::optional<Verdict> judge_whole_name(const Codebase& code, std::string_view name, std::string_view subject) {
  if (!is_our_package(code, before(name, ".")) || !std::ranges::all_of(split(name, "."), is_identifier) ||
      !is_suspect_name(name, code))
    return std::nullopt;
  const Resolution found = code.view<Resolver>().resolve(name, {.language = Language::python});
  if (!found.absent()) return std::nullopt;
  return drifted("`{}` leads to no entry", subject)
      .because(fmt::format("`{}` has no `{}`", found.owner.name, found.missing), found.owner.place)
      .fixed_by("Name an object that exists, or remove the link");
}

void judge_object_references(const Context& context, Ledger& ledger) {
  for (const Judgement& role : context.docs.view<StrayRoles>().all)
    ledger.record(role.place, role.subject, role.verdict);
  const auto& sites = context.docs.view<Sites>().all();
  const auto site = std::ranges::find_if(sites, [](const Site& one) { return one.uses("mkdocstrings"); });
  if (site == sites.end()) return;
  const auto settings = site->config->text().view();
  const bool needs_whole_names = !contains(settings, "crossrefs") && !contains(settings, "xref") && !site->is_partial;
  const auto& files = context.docs.files().all();
  parallel_for(files.size(), [&](size_t index) {
    const File& file = *files[index];
    if (!context.wants(file)) return;
    const bool is_shown = file.language() == Language::python
                              ? file.role() == Role::product
                              : site->builds(file.path()) && !is_record_page(file.path(), file.document());
    if (is_shown) judge_identifiers(context, file, needs_whole_names, ledger);
  });
}

}  // namespace checkdocs::rules
