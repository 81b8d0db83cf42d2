// PythonNames: classes, their bases and their members.
#include <fmt/format.h>

#include "base/regex.h"
#include "code/literals.h"
#include "graph/resolver/python_names.h"

namespace checkdocs {
namespace {

struct Lineages {
  explicit Lineages(const Codebase& /*code*/) {}
  LazyMap<Lineage> of_class;
};

bool is_enum_base(std::string_view name) { return is_one_of(name, {"Enum", "Flag"}); }

// Whether a base that is not ours surely lacks a member.
bool base_lacks(std::string_view base, std::string_view name) {
  if (is_plain_base(base)) return true;
  if (is_enum_base(base)) return !name.starts_with('_') && name != "name" && name != "value";
  if (base == "NamedTuple") return !name.starts_with('_') && name != "count" && name != "index";
  if (is_one_of(base, {"Exception", "BaseException", "RuntimeError", "ValueError", "TypeError", "KeyError",
                       "LookupError", "NotImplementedError", "Warning", "UserWarning", "DeprecationWarning"})) {
    return !is_one_of(name, {"args", "with_traceback", "add_note"});
  }
  if (is_one_of(base, {"dict", "Dict", "Mapping", "MutableMapping", "TypedDict"})) {
    return !is_one_of(name, {"clear", "copy", "fromkeys", "get", "items", "keys", "pop", "popitem", "setdefault",
                             "update", "values"});
  }
  if (is_one_of(base, {"Iterable", "Iterator", "AsyncIterable", "AsyncIterator", "AbstractContextManager",
                       "AbstractAsyncContextManager"}))
    return true;
  // Those of `int` and `str` are never in capitals.
  return is_one_of(base, {"IntEnum", "IntFlag", "StrEnum", "int", "str"}) && is_upper(name.front());
}

std::string why_class_is_open(const Definition& type) {
  if (!type.metaclass.empty() && !is_one_of(last_name(type.metaclass), {"ABCMeta", "type"}))
    return "it has a metaclass";
  for (const std::string& decorator : type.decorators) {
    if (!is_one_of(last_name(decorator), {"dataclass", "final", "total_ordering", "runtime_checkable", "unique"})) {
      return fmt::format("it is decorated with `{}`", decorator);
    }
  }
  const Definition* hook = type.member("__init_subclass__");
  static const Regex passes_class(R"([\w\]]\((?:\w+, )*cls[,)])");
  if (hook && passes_class.is_in(hook->node.field("body").text())) return "its `__init_subclass__` hands the class on";
  return type.why_open;
}

// `T` of `"T"`, `Optional[T]` and `T | None`.
std::string_view plain_annotation(std::string_view type) {
  static const Regex pattern(R"(["']?(?:(?:\w+\.)?(?:Optional|Final|ClassVar)\[["']?)?([\w.]+)(?:\[.*\])?["']?\]?)"
                             R"((?: \| None)?["']?)");
  return pattern.match(type)[1];
}

}  // namespace

bool is_plain_base(std::string_view name) { return is_one_of(name, {"object", "ABC", "Generic", "Protocol"}); }

void PythonNames::add_lineage(const Symbol& type, std::vector<Lineage::Entry>& entries) {
  const Trail::Step step(trail_, type.definition, "()");
  if (step.is_blocked()) return entries.push_back({.external = type.name});
  entries.push_back({.type = type});
  for (const std::string& base : type.definition->bases) {
    std::vector<Symbol> symbols;
    if (!type.definition->is_bound) {
      symbols = as_seen_by(type, base).symbols;
    } else if (const BoundOwner* bound = extensions().binding_of(base)) {
      symbols = {bound->symbol};
    }
    // In `class A(A)` the base is an earlier import; a submodule of the class's name is no base either.
    std::erase_if(symbols, [&](const Symbol& one) {
      return one.definition == type.definition || one.kind == Symbol::Kind::module;
    });
    if (symbols.size() == 1 && symbols.front().kind == Symbol::Kind::type) {
      add_lineage(symbols.front(), entries);
    } else {
      entries.push_back({.external = std::string(last_name(base)) + (symbols.size() > 1 ? " (conditional)" : "")});
    }
  }
}

Lineage PythonNames::lineage_of(const Symbol& type) {
  if (is_tracing_lineage_) return trace_lineage(type);
  const std::string key = fmt::format("{} {} {}", type.name, type.place.file->path(), type.place.span.begin);
  return code_.view<Lineages>().of_class.get(key, [&] {
    PythonNames tracer(code_);
    tracer.is_tracing_lineage_ = true;
    return tracer.trace_lineage(type);
  });
}

Lineage PythonNames::trace_lineage(const Symbol& type) {
  std::vector<Lineage::Entry> all;
  add_lineage(type, all);
  // A shared base comes after all that derive from it.
  Lineage lineage;
  std::set<const Definition*> seen;
  for (auto entry = all.rbegin(); entry != all.rend(); ++entry) {
    if (!entry->external.empty() || seen.insert(entry->type.definition).second) lineage.entries.push_back(*entry);
  }
  std::reverse(lineage.entries.begin(), lineage.entries.end());
  return lineage;
}

Resolution PythonNames::class_member(const Symbol& type, std::string_view name) {
  const Trail::Step step(trail_, type.definition, name);
  if (step.is_blocked() || name.empty()) return undecided("its bases are circular");
  if (auto own = own_members(type, name); !own.empty()) return found_as(std::move(own));
  const Lineage lineage = lineage_of(type);
  for (const auto& entry : lineage.entries) {
    if (auto inherited = own_members(entry.type, name); !inherited.empty()) return found_as(std::move(inherited));
  }
  const std::string read = fmt::format("self.{}", name);
  std::string why_open;
  for (const auto& [base, external] : lineage.entries) {
    if (!why_open.empty()) break;
    if (!external.empty()) {
      if (!base_lacks(external, name)) why_open = fmt::format("its base `{}` is not ours", external);
      continue;
    }
    const BoundOwner* bound = bound_owner(base);
    if (auto why = bound ? bound->why_open : why_class_is_open(*base.definition); !why.empty()) why_open = why;
    if (bound && base.definition->keyword == "enum" && !base_lacks("Enum", name)) why_open = "it is an enum";
    if (!bound && find_word(base.definition->node.text(), read) != npos) why_open = "its methods use this name";
    if (why_open.empty() && base.definition != type.definition && !unless_added_elsewhere(base, name).absent()) {
      why_open = fmt::format("this name may be set on `{}`", base.name);
    }
  }
  return why_open.empty() ? unless_added_elsewhere(type, name) : open_owner(type, name, why_open);
}

Resolution PythonNames::type_of(const Symbol& symbol) {
  const Definition* definition = symbol.definition;
  if (symbol.kind == Symbol::Kind::type) return found_as({symbol});
  if (!definition || definition->is_bound) return undecided("its type is not written down");
  std::string name(plain_annotation(definition->type));
  if (definition->type.empty() && definition->value.is("call")) name = dotted_name(definition->value.field("function"));
  if (name == "Self" && symbol.parent) name = symbol.parent->name;
  // A decorator such as `contextmanager` changes the result, and so does `async`.
  const auto is_plain = [](const std::string& decorator) {
    return is_one_of(last_name(decorator), {"property", "cached_property", "classmethod", "staticmethod"});
  };
  if (name.empty() || definition->node.text().starts_with("async") ||
      !std::all_of(definition->decorators.begin(), definition->decorators.end(), is_plain)) {
    return undecided("its type is not written down");
  }
  Resolution type = as_seen_by(symbol, name);
  std::erase_if(type.symbols, [](const Symbol& one) { return one.kind == Symbol::Kind::module; });
  const bool is_class = type.symbols.size() == 1 && type.symbols.front().kind == Symbol::Kind::type;
  if (is_class && symbol.parent && symbol.kind == Symbol::Kind::variable &&
      class_member(type.symbols.front(), "__get__").found()) {
    return undecided(fmt::format("`{}` is a descriptor, and may give anything", name));
  }
  return is_class ? type : undecided(fmt::format("`{}` is not one of our classes", name));
}

}  // namespace checkdocs
