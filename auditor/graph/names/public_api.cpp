#include "graph/names/public_api.h"

#include <map>
#include <set>

#include "base/path.h"
#include "base/regex.h"
#include "graph/resolver/answers.h"
#include "graph/resolver/python_names.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

// Whenever it is called, which for a class is through its constructor. A warning under a condition is of an argument.
bool warns_of_its_end(const Definition& definition) {
  static const Regex warning(R"((?i)deprecat|RemovedIn\w+Warning|FutureWarning)");
  if (definition.kind == Definition::Kind::variable)
    return definition.value && warning.is_in(before(definition.value.text(), "("));
  if (definition.is_bound)
    return definition.kind == Definition::Kind::function && warning.is_in(definition.node.text());
  const Definition* called = definition.kind == Definition::Kind::type ? definition.member("__init__") : &definition;
  if (!called || !warning.is_in(called->node.text())) return called && called->has_decorator("deprecated");
  const Node function = called->node.field("definition") ? called->node.field("definition") : called->node;
  for (const Node statement : function.field("body").children()) {
    const bool is_call = statement.is("expression_statement") && statement.child(0).is("call");
    if (is_call && warning.is_in(statement.text())) return true;
  }
  return called->has_decorator("deprecated");
}

bool is_discouraged(const Symbol& symbol) {
  static const Regex cue(
      R"((?i)\bdeprecated\b|\binternal(ly)?\b|:meta private:|\bdo not use\b|backwards?.compat|\ban? helper\b|\blegacy\b|)"
      R"(\bfor\s+testing\s+purposes\b|\bunder\s+development\b|:private:|\bstill\s+experimental\b|\bplaceholder\s+\w+\s+that\b|)"
      R"(\bnot\s+(yet\s+)?(part\s+of\s+the\s+|a\s+)?public\b|\bnot\s+(intended|meant|supposed)\s+(to\s+be|for)\b)");
  static const Regex note(
      R"((?m)^ {0,8}\.\. deprecated::|\bis an alias\b|\bundocumented\b|\b(is|are)\s+not\s+stable\b|\A\s*(\w+ ){0,2}[Aa]lias (of|for|to)\b|\bkept\s+(only\s+)?for\s+backward|)"
      R"(\b(is|are)\s+experimental\s+and\b|\bconsidered\s+a\s+preview\b|\bshould(n't|\s+not)\s+be\s+(used|called|instantiated)\s+directly\b)");
  const Definition& definition = *symbol.definition;
  const auto doc = symbol.place.file->text().slice(definition.doc);
  // What it says of its parameters is not said of it.
  static const Regex parameters(R"((?m)^\s*((Arg(ument)?s|Parameters):?\s*$|:param\b|[@\\]t?param\b))");
  const Match section = parameters.find(doc.substr(0, 300));
  const auto summary = doc.substr(0, section ? section[0].data() - doc.data() : 300);
  return cue.is_in(summary) || note.is_in(doc) || cue.is_in(join(definition.decorators, " ")) ||
         warns_of_its_end(definition);
}

// A subclass or value that exists only under some condition stands in for another, on one platform or with one
// dependency. So does a value that only repeats another name.
bool is_stand_in(const Symbol& symbol) {
  const Definition& definition = *symbol.definition;
  if (definition.kind == Definition::Kind::variable && !definition.is_bound && !symbol.parent) {
    return !dotted_name(definition.value).empty() || definition.node.enclosing("if_statement") ||
           definition.node.enclosing("try_statement");
  }
  return definition.kind == Definition::Kind::type && !definition.is_bound && !definition.bases.empty() &&
         definition.node.enclosing("if_statement");
}

// Another program calls these by name.
bool is_entry_point(std::string_view name) { return name == "main" || name.ends_with("load_ipython_extension"); }

// A module's variables are its state, unless they are constants.
bool is_presented(const Symbol& symbol) {
  const Definition& definition = *symbol.definition;
  return definition.kind != Definition::Kind::variable || definition.is_bound ||
         upper(definition.name) == definition.name;
}

// A class's inherited members are its bases' to document.
std::vector<std::string> own_names(const Symbol& owner, const Resolver& resolver) {
  if (owner.kind != Symbol::Kind::type || owner.definition->is_bound) return resolver.member_names(owner);
  std::set<std::string> names;
  for (const Definition& member : owner.definition->members) names.insert(member.name);
  return {names.begin(), names.end()};
}

bool is_inherited(const Symbol& type, const std::string& name, const Codebase& code) {
  PythonNames names(code);
  const auto entries = names.lineage_of(type).entries;
  return std::any_of(entries.begin() + 1, entries.end(),
                     [&](const Lineage::Entry& base) { return !names.own_members(base.type, name).empty(); });
}

bool is_offered(const Symbol& owner, const std::string& name, const Symbol& member, const Codebase& code) {
  const Definition& holder = *owner.definition;
  if (holder.is_bound) return true;
  if (owner.kind == Symbol::Kind::type) return member.parent == &holder && !is_inherited(owner, name, code);
  const File& file = *owner.place.file;
  if (!holder.name.empty()) return holder.member(name) != nullptr;
  const Definitions& module = file.facts(read_definitions);
  if (module.exported && !module.exports_are_computed) return holds(*module.exported, name);
  if (member.place.file == &file) return is_presented(member);
  // A package re-exports what it imports from below itself. A star also brings what that module imported.
  if (stem_of(file.path()) != "__init__") return false;
  if (!member.definition->is_bound && !is_within(member.place.file->path(), folder_of(file.path()))) return false;
  return holder.member(name) || is_presented(member);
}

bool is_declared(const Symbol& owner, const std::string& name, const Symbol& member) {
  if (member.definition->is_bound) return true;
  if (owner.kind == Symbol::Kind::type) return false;
  const auto lists_it = [&](const File& file) {
    const auto& exported = file.facts(read_definitions).exported;
    return exported && holds(*exported, name);
  };
  const File& file = *owner.place.file;
  return lists_it(file) ||
         (member.place.file != &file && (owner.definition->member(name) || lists_it(*member.place.file)));
}

// Outside its own definition and the imports that hand it on.
bool uses(const File& file, const PublicMember& member) {
  const Span own = &file == member.symbol.place.file ? member.symbol.definition->node.span() : Span();
  for (const Node node : file.tree().root().descendants()) {
    if (node.text() != member.name || !node.is("identifier") || own.contains(node.span())) continue;
    if (node.field_name() != "name" && !node.enclosing("import_from_statement")) return true;
  }
  return false;
}

// By the comment on its line, or the nearest ones above it with no blank line between.
bool is_under_disclaimer(const Place& place) {
  static const Regex disclaimer(
      R"((?i)#.*\b(deprecated|(backwards?|bwd?)[\s-]*compat\w*|compatibility|legacy|shims?|undocumented|private|)"
      R"(internals?|not\s+(part\s+of\s+the\s+)?public|experimental)\b)");
  constexpr size_t reach = 30;
  const Text& text = place.file->text();
  if (disclaimer.is_in(text.line(place.line()))) return true;
  bool has_met_comment = false;
  for (size_t number = place.line() - 1; number > 0 && number + reach > place.line(); --number) {
    const auto line = trim(text.line(number));
    const bool is_comment = line.starts_with('#');
    if (line.empty() || (has_met_comment && !is_comment)) break;
    if (is_comment && disclaimer.is_in(line)) return true;
    has_met_comment = is_comment;
  }
  return false;
}

// One of each name: the first of its overloads that has a comment.
void add_header_members(const Definition& space, const std::string& scope, const File& header,
                        std::map<std::string, PublicMember>& members) {
  static const Regex inward(
      R"((?i)^_|_$|^operator|(^|_)(details?|impl|internals?|private|priv|helpers?|base)(_|$)|\W)");
  static const Regex doxygen(R"(\A\s*(/\*[*!]\s|//[/!]\s))");
  for (const Definition& member : space.members) {
    if (member.name.empty() || inward.is_in(member.name) || member.is_forward || member.keyword == "enum") continue;
    if (member.kind == Definition::Kind::name_space)
      add_header_members(member, qualify(scope, member.name, Language::cpp), header, members);
    if (member.kind != Definition::Kind::function && member.kind != Definition::Kind::type) continue;
    const PublicMember offered{member.name, symbol_of(member, header, scope, Language::cpp),
                               doxygen.is_in(header.text().slice(member.doc))};
    const auto [known, is_new] = members.emplace(member.name, offered);
    if (known->second.symbol.definition->doc.empty() && !member.doc.empty()) known->second = offered;
  }
}

std::vector<PublicMember> header_members(const File& header) {
  std::map<std::string, PublicMember> by_name;
  add_header_members(header.facts(read_definitions).top, "", header, by_name);
  std::vector<PublicMember> members;
  for (auto& [name, member] : by_name) {
    // A macro before a declaration can run its words together.
    if (!is_discouraged(member.symbol) && find_word(header.text().view(), name) != npos)
      members.push_back(std::move(member));
  }
  return members;
}

}  // namespace

std::vector<PublicMember> public_members(const Symbol& owner, const Codebase& code) {
  if (owner.language == Language::cpp && owner.kind == Symbol::Kind::module) return header_members(*owner.place.file);
  std::vector<PublicMember> members;
  if (!owner.definition || owner.language != Language::python) return members;
  const auto& resolver = code.view<Resolver>();
  for (std::string& name : own_names(owner, resolver)) {
    if (name.starts_with('_') || is_entry_point(name)) continue;
    auto symbols = resolver.member(owner, name).symbols;
    // Overloads come before the function itself, which has the docstring.
    std::ranges::stable_partition(
        symbols, [](const Symbol& one) { return !one.definition || !one.definition->has_decorator("overload"); });
    for (Symbol& member : symbols) {
      if (member.kind == Symbol::Kind::module || member.definition->kind == Definition::Kind::import) continue;
      if (is_offered(owner, name, member, code) && !is_discouraged(member) && !is_stand_in(member)) {
        const bool declared = is_declared(owner, name, member);
        members.push_back({std::move(name), std::move(member), declared, owner.place.file});
      }
      break;
    }
  }
  return members;
}

std::vector<PublicMember> own_members(const File& file, const Codebase& code) {
  if (file.language() == Language::cpp) return header_members(file);
  const auto& resolver = code.view<Resolver>();
  const Resolution module = resolver.import(resolver.module_of(file));
  auto members = module.found() ? public_members(module.symbols.front(), code) : std::vector<PublicMember>();
  std::erase_if(members, [&](const PublicMember& member) {
    return member.file() != &file || member.symbol.kind == Symbol::Kind::variable;
  });
  return members;
}

std::vector<InheritedMembers> inherited_members(const Symbol& type, const Codebase& code) {
  std::vector<InheritedMembers> inherited;
  if (type.kind != Symbol::Kind::type || !type.definition || type.language != Language::python) return inherited;
  for (const Lineage::Entry& base : PythonNames(code).lineage_of(type).entries) {
    if (base.type.definition == type.definition) continue;
    auto members = public_members(base.type, code);
    std::erase_if(members, [&](const PublicMember& member) { return type.definition->member(member.name); });
    inherited.push_back({base.type.definition, std::move(members)});
  }
  return inherited;
}

bool is_auxiliary(const PublicMember& member) {
  static const Regex abstract(R"(^Abstract[A-Z]|(^|[a-z])Base[A-Z]|[a-z](Base|Protocol|Like)$|Mixin$)");
  const Definition& definition = *member.symbol.definition;
  if (definition.kind == Definition::Kind::variable) {
    // In lower case, an exported value is a function that a factory made, or another name for one.
    return !definition.is_bound && (!member.is_declared || lower(member.name) != member.name);
  }
  if (member.symbol.kind != Symbol::Kind::type) return definition.has_decorator("abstractmethod");
  static const Regex summary(R"((?i)\A\s*[^\n]{0,60}\b(base class|abstract|interface|metaclass)\b)");
  const auto is_formal = [](const auto& base) {
    return is_one_of(after_last(base, "."), {"ABC", "Protocol", "TypedDict"});
  };
  return abstract.is_in(member.name) || std::ranges::any_of(definition.bases, is_formal) ||
         definition.metaclass.ends_with("ABCMeta") ||
         summary.is_in(member.symbol.place.file->text().slice(definition.doc));
}

bool is_exception(const PublicMember& member) {
  return std::ranges::any_of(member.symbol.definition->bases, [](const std::string& base) {
    return base.ends_with("Error") || base.ends_with("Exception") || base.ends_with("Warning");
  });
}

bool has_docstring(const PublicMember& member) {
  return !is_blank(member.file()->text().slice(member.symbol.definition->doc));
}

bool is_toolshed(const File& file) {
  static const Regex name("util|helper|compat|common|misc|internal");
  return name.is_in(name_of(file.path()));
}

bool is_set_aside(const PublicMember& member) {
  static const Regex in_body(R"((?im)^\s*(#|//).*\b(undocumented|not\s+(yet\s+)?(public|documented))\b)");
  if (in_body.is_in(member.symbol.definition->node.text().substr(0, 600)) || is_under_disclaimer(member.symbol.place))
    return true;
  if (!member.exporter || !member.is_declared || member.symbol.definition->is_bound) return false;
  static const Regex export_line(R"(\s*(from \S+ import .*|(["']?\w+["']?( as \w+)?,\s*)+(#.*)?))");
  const Text& text = member.exporter->text();
  for (size_t at = find_word(text.view(), member.name); at != npos; at = find_word(text.view(), member.name, at + 1)) {
    if (export_line.is_all_of(text.line(text.line_of(at))) && is_under_disclaimer({member.exporter, {at, at}}))
      return true;
  }
  return false;
}

bool has_full_docstring(const Symbol& symbol) {
  static const Regex section(
      R"((?m)^\s*((Arg(ument)?s|Parameters|Attributes|Returns|Yields|Examples?|Usage|See [Aa]lso):*\s*$|:(param|returns?)\b|>>> |```|)"
      R"(\.\. code-block::)|[@\\](param|returns?|code)\b)");
  return section.is_in(symbol.place.file->text().slice(symbol.definition->doc));
}

bool is_announced(const Symbol& symbol) {
  static const Regex version(R"((?m)^\s*(\.\. version-?added::|:::\{versionadded\}|(New|Added) in (version |v)?\d))");
  return version.is_in(symbol.place.file->text().slice(symbol.definition->doc));
}

Place use_in(Role role, const PublicMember& member, const Codebase& code) {
  for (const File* file : code.view<WordIndex>().files_with(member.name, use::token)) {
    const size_t at = file->role() == role ? find_word(file->text().view(), member.name) : npos;
    if (at != npos) return {file, {at, at + member.name.size()}};
  }
  return {};
}

bool is_only_for_users(const PublicMember& member, const Codebase& code) {
  if (member.symbol.definition->is_bound || member.symbol.language == Language::cpp) return false;
  return std::ranges::none_of(code.view<WordIndex>().files_with(member.name, use::token), [&](const File* file) {
    if (file->role() != Role::product || file->language() != Language::python || file->path().ends_with(".pyi"))
      return false;
    // Only these are parsed already; any other file has the name in order to use it.
    const bool may_only_offer_it = file == member.symbol.place.file || stem_of(file->path()) == "__init__";
    return !may_only_offer_it || uses(*file, member);
  });
}

}  // namespace checkdocs
