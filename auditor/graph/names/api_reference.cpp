#include "graph/names/api_reference.h"

#include "base/regex.h"
#include "code/declarators.h"
#include "graph/names/scopes.h"
#include "graph/resolver/cpp_names.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

constexpr Language python = Language::python;

// The full names that Sphinx would try for an entry, the likeliest first.
std::vector<std::string> full_names(std::string_view name, const Scope& scope) {
  std::vector<std::string> names;
  const bool is_dotted = contains(name, '.');
  if (!scope.type.empty()) {
    const bool repeats_class = after_last(before_last(name, "."), ".") == after_last(scope.type, ".");
    const std::string member = qualify(scope.type, repeats_class ? after_last(name, ".") : name, python);
    const bool is_absolute = !scope.module.empty() && before(scope.type, ".") == before(scope.module, ".");
    names.push_back(is_absolute ? member : qualify(scope.module, member, python));
    if (names.back() != member && contains(scope.type, '.')) names.push_back(member);
  }
  if (!scope.module.empty()) names.push_back(qualify(scope.module, name, python));
  if (is_dotted || names.empty()) names.emplace_back(name);
  return names;
}

}  // namespace

Resolution ApiReference::owner_named(const std::string& owner) const {
  const auto& resolver = docs_.code().view<Resolver>();
  Resolution answer = resolver.import(owner);
  if (!answer.found()) answer = resolver.resolve(owner, {.language = python});
  std::erase_if(answer.symbols, [](const Symbol& symbol) {
    return symbol.kind != Symbol::Kind::module && symbol.kind != Symbol::Kind::type;
  });
  return answer.symbols.empty() ? Resolution() : answer;
}

void ApiReference::link_python(LinkedEntry& linked) const {
  const auto& resolver = docs_.code().view<Resolver>();
  const auto name = linked.entry->name();
  if (linked.entry->kind == "module") {
    linked.resolution = resolver.import(name);
    if (Resolution attribute = resolver.resolve(name); linked.resolution.absent() && !attribute.absent()) {
      linked.resolution = std::move(attribute);
    }
    linked.is_exact = true;
    return;
  }
  Scope scope = docs_.view<Scopes>().at(*linked.page, linked.block(), python);
  if (const Excerpt* module = linked.block().option("module")) scope.module = trim(module->view());
  const auto names = full_names(name, scope);
  for (const std::string& full : names) {
    Resolution answer = resolver.resolve(full, {.language = python, .aliases = full == name ? scope.aliases : nullptr});
    // A name that starts at one of our packages is not relative to the current module.
    const bool is_rooted = answer.owner.place && !answer.by_suffix;
    if (!answer.found() && &full != &names.front() && (full != name || !is_rooted)) continue;
    linked.is_exact = contains(full, '.') && !answer.by_suffix;
    linked.owner = before_last(full, ".");
    linked.resolution = std::move(answer);
    if (linked.resolution.found()) return;
  }
  // The first part of a dotted name may be another project's package.
  const auto first = before(name, ".");
  if (first != name && linked.resolution.missing == first &&
      (is_lower(first.front()) || docs_.code().view<WordIndex>().is_alive(first))) {
    linked.resolution = doubted(std::move(linked.resolution), "it may be another project's name");
  }
}

void ApiReference::link_cpp(LinkedEntry& linked) const {
  if (is_one_of(linked.entry->kind, {"group", "file"})) return;
  const auto& resolver = docs_.code().view<Resolver>();
  const std::string name = without_template_arguments(linked.entry->name());
  const bool is_global = linked.entry->form == ApiEntry::Form::generated || linked.entry->kind == "macro";
  const Scope scope = is_global ? Scope{.language = Language::cpp}
                                : docs_.view<Scopes>().at(*linked.page, linked.block(), Language::cpp);
  linked.owner = qualify(scope.module, scope.type, Language::cpp);
  const std::string full = qualify(linked.owner, name, Language::cpp);
  linked.resolution = resolver.resolve(full, {.language = Language::cpp});
  linked.is_exact = contains(full, "::") && !linked.resolution.by_suffix;
  if (linked.resolution.found() || full == name || !contains(name, "::")) return;
  if (Resolution absolute = resolver.resolve(name, scope); !absolute.absent()) linked.resolution = std::move(absolute);
}

std::string ApiReference::class_in_heading(const LinkedEntry& linked) const {
  static const Regex title(R"((?:[Cc]lass +|The +)?((?:\w+\.)*[A-Z]\w*)(?: ?\(.*\))?(?: +(?:class|[Oo]bjects?))?)");
  const Document& document = linked.page->document();
  for (const Block* heading = document.at(linked.block().section); heading; heading = document.at(heading->section)) {
    const std::string name(title.match(trim(heading->text.view()))[1]);
    const Resolution type = name.empty() ? Resolution() : owner_named(name);
    if (type.symbols.size() == 1 && type.symbols.front().kind == Symbol::Kind::type) return name;
  }
  return {};
}

void ApiReference::link_informal(LinkedEntry& linked) const {
  const auto& resolver = docs_.code().view<Resolver>();
  const auto name = linked.entry->name();
  const std::string type = contains(name, '.') ? "" : class_in_heading(linked);
  if (!type.empty()) {
    Resolution owner = owner_named(type);
    linked.resolution = name == "__init__" ? std::move(owner) : resolver.member(owner.symbols.front(), name);
    linked.is_exact = linked.resolution.found();
    linked.owner = linked.is_exact ? type : "";
  }
  if (linked.is_exact || linked.entry->is_member) return;
  linked.resolution = resolver.resolve(name, docs_.view<Scopes>().at(*linked.page, linked.block(), python));
  // The class of a variable, as in `app.run`, is a guess.
  linked.is_exact = contains(name, '.') && !(linked.resolution.by_suffix && is_lower(name.front()) &&
                                             linked.resolution.found() && linked.resolution.symbols.front().parent);
}

const std::vector<LinkedEntry>& ApiReference::entries_of(const File& page) const {
  return entries_.get(page.path(), [&] {
    std::vector<LinkedEntry> entries;
    for (const ApiEntry& entry : page.facts(read_api_entries).all) {
      LinkedEntry& linked = entries.emplace_back(LinkedEntry{&entry, &page});
      if (!entry.is_marked_up() && entry.language != Language::cpp) {
        link_informal(linked);
        continue;
      }
      if (entry.language != Language::cpp) link_python(linked);
      const bool may_be_cpp = entry.language == Language::other && !contains(entry.name(), '.');
      if (entry.language == Language::cpp || (may_be_cpp && !linked.resolution.found())) link_cpp(linked);
    }
    return entries;
  });
}

bool shows_signature(const ApiEntry& entry) {
  if (entry.is_marked_up() || entry.language == Language::cpp) return true;
  const auto written =
      entry.argument_range ? parse_python_parameters(entry.text.view(*entry.argument_range)) : std::nullopt;
  if (!written || written->empty()) return false;
  return entry.form == ApiEntry::Form::heading || entry.is_member || entry.text.view().starts_with("def ") ||
         contains(entry.text.view(), "->") || std::any_of(written->begin(), written->end(), [](const Parameter& one) {
           return !one.type.empty() || (one.is_optional && one.default_value.empty());
         });
}

std::vector<Symbol> cpp_declarations(const Symbol& one, std::string_view name, const Codebase& code) {
  return CppNames(code).declarations_of(one, without_template_arguments(name));
}

}  // namespace checkdocs
