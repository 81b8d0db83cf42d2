#include "graph/examples/free_names.h"

#include "base/regex.h"
#include "base/spelling.h"
#include "graph/examples/example_reader.h"
#include "graph/names/scopes.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

// Comparing names is quadratic, and no page that a person reads comes near this.
constexpr size_t most_pairs = 1000000;

}  // namespace

bool is_python_builtin(std::string_view name) {
  static const Regex builtin(
      "abs|aiter|all|anext|any|ascii|bin|bool|breakpoint|bytearray|bytes|callable|chr|classmethod|compile|complex|"
      "delattr|dict|dir|display|divmod|enumerate|eval|exec|exit|filter|float|format|frozenset|getattr|globals|hasattr|"
      "hash|help|hex|id|input|int|isinstance|issubclass|iter|len|list|locals|map|max|memoryview|min|next|object|oct|"
      "open|ord|pow|print|property|quit|range|repr|reversed|round|set|setattr|slice|sorted|staticmethod|str|sum|super|"
      "tuple|type|vars|zip|Ellipsis|NotImplemented|KeyboardInterrupt|SystemExit|GeneratorExit|Stop(Async)?Iteration|"
      "(Base)?Exception(Group)?|(Deprecation|Future|Runtime|User)?Warning|(Arithmetic|Assertion|Attribute|BrokenPipe|"
      "Connection|EOF|FileExists|FileNotFound|IO|Import|Index|Key|Lookup|Memory|ModuleNotFound|Name|NotImplemented|OS|"
      "Overflow|Permission|Recursion|Runtime|Syntax|Timeout|Type|Unicode(Decode|Encode)?|Value|ZeroDivision)Error|"
      R"(__\w+__|_)");
  return builtin.is_all_of(name);
}

FreeNames::FreeNames(const Docs& docs) : docs_(docs) {
  static const Regex import(R"(\bfrom ([\w.]+) import (\([^)]*\)|[\w, ]+))");
  static const Regex word(R"(\w+)");
  for (const File* page : docs.pages()) {
    for (const auto& block : page->document().blocks) {
      if (block.kind != Block::Kind::code) continue;
      for (const Match& statement : import.find_all(block.text.view())) {
        for (const Match& name : word.find_all(statement[2])) {
          auto& modules = imported_from_[std::string(name[0])];
          if (!holds(modules, statement[1])) modules.emplace_back(statement[1]);
        }
      }
    }
  }
}

bool FreeNames::is_our_package(std::string_view name) const {
  const Resolution module = docs_.code().view<Resolver>().import(name);
  return module.found() && std::all_of(module.symbols.begin(), module.symbols.end(), [](const Symbol& symbol) {
           return !symbol.place || symbol.place.file->role() == Role::product;
         });
}

const Meaning& FreeNames::meaning_of(std::string_view name) const {
  return meanings_.get(name, [&] { return guess(name); });
}

Meaning FreeNames::guess(std::string_view name) const {
  if (is_python_builtin(name)) return {};
  const auto& resolver = docs_.code().view<Resolver>();
  if (is_our_package(name)) {
    // A lone module's name, such as `config`, is as likely a variable's.
    Resolution package = resolver.import(name);
    const Place place = package.symbols.front().place;
    const bool is_package = place && contains(place.file->path(), "__init__.");
    return {std::move(package), is_package ? Footing::shown : Footing::guessed};
  }
  if (const std::string* module = lookup(docs_.view<Scopes>().aliases(), name)) {
    if (!is_our_package(before(*module, "."))) return {};
    return {resolver.import(*module), after_last(*module, ".") == name ? Footing::guessed : Footing::shown};
  }
  const auto* modules = lookup(imported_from_, name);
  if (!modules) return {sole_bearer(docs_.code(), name, Language::python), Footing::guessed};
  Resolution agreed;
  for (const auto& module : *modules) {
    Resolution one = member_of_any(resolver, resolver.import(module), name);
    if (!is_all(one, Symbol::Kind::type) && !is_all(one, Symbol::Kind::function)) return {};
    if (agreed.found() && agreed.symbols.front().name != one.symbols.front().name) return {};
    agreed = std::move(one);
  }
  return {std::move(agreed), Footing::guessed};
}

void NameTally::bind(std::string_view name, Place place, BlockId block, Binder binder) {
  bound_.push_back({std::string(name), place, block, binder});
}

void NameTally::note_import(std::string_view name, const Symbol& module) {
  if (!bound_.empty() && bound_.back().text == name) bound_.back().module = module;
}

void NameTally::use(std::string_view name) { used_.emplace(name); }

void NameTally::use_free(std::string_view name, Place place, BlockId block) {
  if (!is_python_builtin(name)) free_.push_back({std::string(name), place, block});
}

const NameTally::Name* NameTally::near_miss_of(const Name& free) const {
  for (const Name& bound : bound_) {
    // `user` and `User`, or `user` and `users`, are two things.
    if (bound.text.front() != free.text.front() || bound.text + "s" == free.text || free.text + "s" == bound.text)
      continue;
    if (bound.block > free.block) continue;
    if (bound.binder == Binder::variable && (bound.block != free.block || used_.contains(bound.text))) continue;
    if (is_slip_of(free.text, bound.text)) return &bound;
  }
  return nullptr;
}

// Docs often import only what is new to the reader. So the list must show that it was meant to be whole: it has a
// namesake that nothing uses, or it is long and the block lacks nothing else.
const NameTally::Name* NameTally::sibling_of(const Name& free, const Resolver& resolver, bool is_only_gap) const {
  constexpr size_t long_list = 3;
  size_t listed = 0;
  for (const Name& bound : bound_) {
    if (bound.block != free.block || !bound.module) continue;
    const Resolution member = resolver.member(*bound.module, free.text);
    if (!is_all(member, Symbol::Kind::type) && !is_all(member, Symbol::Kind::function)) continue;
    if (!used_.contains(bound.text) && shared_parts(bound.text, free.text) >= 0.5) return &bound;
    if (++listed >= long_list && is_only_gap) return &bound;
  }
  return nullptr;
}

std::vector<UnboundName> NameTally::unbound(const Codebase& code, const StringSet& own_names) const {
  if (free_.size() * std::max(bound_.size(), free_.size()) > most_pairs) return {};
  StringSet known = own_names;
  for (const Name& name : bound_) known.insert(name.text);
  std::vector<Name> gaps;
  std::copy_if(free_.begin(), free_.end(), std::back_inserter(gaps),
               [&](const Name& name) { return !known.contains(name.text); });

  std::vector<UnboundName> unbound;
  for (const Name& gap : gaps) {
    const bool is_only_gap = std::none_of(gaps.begin(), gaps.end(), [&](const Name& other) {
      return other.block == gap.block && other.text != gap.text;
    });
    if (const Name* near = code.view<WordIndex>().is_alive(gap.text) ? nullptr : near_miss_of(gap)) {
      unbound.push_back({gap.place, gap.text, near->place});
    } else if (const Name* sibling = sibling_of(gap, code.view<Resolver>(), is_only_gap)) {
      // One import mends every use.
      if (known.insert(gap.text).second)
        unbound.push_back({gap.place, gap.text, sibling->place, sibling->module->name});
    }
  }
  return unbound;
}

}  // namespace checkdocs
