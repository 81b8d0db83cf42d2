#include "graph/resolver/cpp_names.h"

#include <fmt/format.h>

#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "code/cpp_macros.h"
#include "code/declarators.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

constexpr Language cpp = Language::cpp;

// How many files one question may parse.
constexpr size_t search_limit = 24;
constexpr size_t overload_limit = 64;

bool is_forward(const Symbol& symbol) { return symbol.definition && symbol.definition->is_forward; }
bool is_owner(const Symbol& symbol) {
  return symbol.kind == Symbol::Kind::type || symbol.kind == Symbol::Kind::name_space;
}

// An inline namespace has the name of the one around it.
bool lies_in(const Symbol& symbol, std::string_view owner, std::string_view name) {
  if (symbol.kind == Symbol::Kind::name_space && after_last(symbol.name, "::") != name) return symbol.name == owner;
  return before_last(symbol.name, "::") == owner;
}

// Whether `inner` is `outer` or lies inside it.
bool is_inside(std::string_view inner, std::string_view outer) {
  return outer.empty() || inner == outer || (inner.starts_with(outer) && inner.substr(outer.size()).starts_with("::"));
}

bool is_template_parameter(const Definition& definition, std::string_view name) {
  for (Node node = definition.node.enclosing("template_declaration"); node;
       node = node.enclosing("template_declaration")) {
    for (const Node parameter : node.field("parameters").children()) {
      if (find_word(before(parameter.text(), "="), before(name, "::")) != npos) return true;
    }
  }
  return false;
}

bool is_unread(const File& file, std::string_view name) {
  const Definitions& definitions = file.facts(read_definitions);
  return !definitions.top.why_open.empty() ||
         std::any_of(definitions.unread.begin(), definitions.unread.end(),
                     [&](Span span) { return find_word(file.text().slice(span), name) != npos; });
}

// Only as a function or a class: as another's parameter type, it hides no declaration of its own.
bool may_declare_unread(const File& file, std::string_view name) {
  if (!is_unread(file, name)) return false;
  const Regex declaration(fmt::format(R"([\w>*&]\s+[*&]*{0}\s*\(|\b(struct|class|enum)\s+{0}\b)", Regex::escape(name)));
  const Definitions& definitions = file.facts(read_definitions);
  return !definitions.top.why_open.empty() ||
         std::any_of(definitions.unread.begin(), definitions.unread.end(),
                     [&](Span span) { return declaration.is_in(file.text().slice(span)); });
}

// The curiously recurring template, whose docs give it the members that every derived class has.
bool is_curious_base(const Definition& type) {
  static const Regex sign(R"(\b[Dd]erived(_t|_type|_cast)?\b)");
  static const Regex comment(R"((?s)//[^\n]*|/\*.*?\*/)");
  return sign.is_in(type.node.text()) && sign.is_in(comment.replace_all(type.node.text(), " "));
}

// Whether a base from the standard library surely lacks a member.
bool standard_base_lacks(std::string_view base, std::string_view name) {
  static const Regex exception(R"(std::(?:exception|bad_\w+|\w+_error|invalid_argument|out_of_range))");
  if (base == "std::enable_shared_from_this") return !name.ends_with("_from_this");
  return exception.is_all_of(base) && !is_one_of(name, {"what", "code"});
}

// A template of C++ may declare a name. CMake may hand it one, but not from a description or a message.
bool may_generate(const File& file, std::string_view name) {
  static const Regex sentence(R"("[^"\n;${}<>]* [^"\n;${}<>]* [^"\n;${}<>]* [^"\n;${}<>]*")");
  if (file.language() == Language::cmake) return find_word(sentence.replace_all(file.text().view(), " "), name) != npos;
  const auto suffix = suffix_of(file.path());
  if (suffix == ".in")
    return language_of_path(stem_of(file.path())) == Language::cpp || contains(file.text().view(), "#include");
  return is_one_of(suffix, {".jinja", ".j2", ".def", ".inc"});
}

void drop_forward_declarations(std::vector<Symbol>& symbols) {
  if (!std::all_of(symbols.begin(), symbols.end(), is_forward)) std::erase_if(symbols, is_forward);
}

struct Specialisations {
  StringSet names;
};

Specialisations read_specialisations(const File& file) {
  static const Regex head(R"(\b(?:struct|class)\s+(?:\w+::)*(\w+)\s*<)");
  Specialisations found;
  for (const Match& match : head.find_all(file.text().view())) found.names.emplace(match[1]);
  return found;
}

}  // namespace

// Reads the likeliest files until one declares the name. Files whose path has the last part of `hint` go first.
template <typename Accept>
CppNames::Search CppNames::search(std::string_view name, std::string_view hint, const Accept& accept) const {
  const auto& candidates = index_.candidates(name);
  auto files = candidates.files;
  Search result{.is_complete = files.size() <= search_limit};
  if (!result.is_complete) {
    const std::string folder = "/" + replace_all(hint, "::", "/") + "/";
    std::stable_partition(files.begin(), files.begin() + candidates.likely,
                          [&](const File* file) { return contains(file->path(), folder); });
    files.resize(std::clamp<size_t>(candidates.likely, 4, search_limit));
  }
  for (const File* file : files) {
    const auto* symbols = lookup(index_.symbols_of(*file), name);
    if (symbols) std::copy_if(symbols->begin(), symbols->end(), std::back_inserter(result.symbols), accept);
    if (!std::all_of(result.symbols.begin(), result.symbols.end(), is_forward)) break;
  }
  drop_forward_declarations(result.symbols);
  return result;
}

std::vector<Symbol> CppNames::anywhere(std::string_view name) const {
  return search(name, "", [](const Symbol&) { return true; }).symbols;
}

std::vector<Symbol> CppNames::declarations_of(const Symbol& one, std::string_view tail) const {
  const auto name = after_last(tail, "::");
  const bool is_in_class = one.parent && name != tail;
  std::vector<const File*> files{one.place.file};
  if (!is_in_class) {
    files = index_.candidates(name).files;
    std::erase_if(files, [&](const File* file) {
      return file != one.place.file && (file->role() != Role::product || !is_header(*file));
    });
  }
  if (files.size() > overload_limit) return {};
  parallel_for(files.size(), [&](size_t at) { index_.symbols_of(*files[at]); });
  const std::string ending = "::" + std::string(tail);
  std::vector<Symbol> declarations;
  for (const File* file : files) {
    if (may_declare_unread(*file, name) && (!is_in_class || !one.parent->why_open.empty())) return {};
    const auto* symbols = lookup(index_.symbols_of(*file), name);
    if (!symbols) continue;
    std::copy_if(symbols->begin(), symbols->end(), std::back_inserter(declarations),
                 [&](const Symbol& symbol) { return symbol.name == tail || symbol.name.ends_with(ending); });
  }
  return declarations;
}

// `using a::b` and `namespace a = b` give way to what they name, if that is ours.
std::vector<Symbol> CppNames::meanings_of(std::vector<Symbol> symbols) {
  std::vector<Symbol> meanings;
  for (Symbol& symbol : symbols) {
    const Trail::Step step(trail_, symbol.definition, "using");
    const bool is_import = symbol.definition && symbol.definition->kind == Definition::Kind::import;
    auto named =
        is_import && !step.is_blocked() ? as_seen_by(symbol, symbol.definition->target).symbols : std::vector<Symbol>();
    if (named.empty()) meanings.push_back(std::move(symbol));
    std::move(named.begin(), named.end(), std::back_inserter(meanings));
  }
  return meanings;
}

std::vector<Symbol> CppNames::unqualified(std::string_view name, std::string_view scope, const File* first) {
  const auto is_visible = [&](const Symbol& symbol) {
    return is_inside(scope, before_last(symbol.name, "::")) && lies_in(symbol, before_last(symbol.name, "::"), name);
  };
  std::vector<Symbol> symbols;
  if (const auto* near = first ? lookup(index_.symbols_of(*first), name) : nullptr) {
    std::copy_if(near->begin(), near->end(), std::back_inserter(symbols), is_visible);
    std::erase_if(symbols, is_forward);
  }
  if (symbols.empty()) symbols = search(name, scope, is_visible).symbols;
  // The innermost hides the others, and a constructor does not hide its class.
  if (std::any_of(symbols.begin(), symbols.end(), is_owner)) std::erase_if(symbols, std::not_fn(is_owner));
  size_t longest = 0;
  for (const Symbol& symbol : symbols) longest = std::max(longest, symbol.name.size());
  std::erase_if(symbols, [&](const Symbol& symbol) { return symbol.name.size() < longest; });
  return meanings_of(std::move(symbols));
}

Resolution CppNames::follow(Resolution start, std::string_view rest) {
  if (rest.empty()) return start;
  return walk(std::move(start), split(rest, "::"),
              [&](const Symbol& owner, std::string_view part) { return member(owner, part); });
}

Resolution CppNames::as_seen_by(const Symbol& near, std::string_view name) {
  const std::string plain = class_of_type(name);
  const auto first = before(without_prefix(plain, "::"), "::");
  if (first.empty() || first == "std" || (near.definition && is_template_parameter(*near.definition, first))) {
    return undecided("it is not one of this repository's names");
  }
  auto symbols = unqualified(first, plain.starts_with("::") ? "" : near.name, near.place.file);
  std::erase_if(symbols, [&](const Symbol& one) {
    return one.definition && one.definition == near.definition && one.definition->kind != Definition::Kind::type;
  });
  if (symbols.empty()) return undecided("it is not one of this repository's names");
  return follow(found_as(std::move(symbols)), after(without_prefix(plain, "::"), "::"));
}

Resolution CppNames::resolve(std::string_view name, std::string_view scope) {
  name = without_prefix(name, "::");
  const auto first = before(name, "::");
  const auto rest = after(name, "::");
  if (first == "std") return undecided("it is in the standard library");
  Resolution exact;
  if (auto symbols = unqualified(first, scope, nullptr); !symbols.empty()) {
    const bool is_root = symbols.front().kind == Symbol::Kind::name_space;
    exact = follow(found_as(std::move(symbols)), rest);
    if (exact.found() || is_root) return exact;
  }
  // Any owner of that name may be meant, so look for the member first.
  const std::string tail = "::" + std::string(name);
  auto members = search(after_last(name, "::"), before_last(name, "::"),
                        [&](const Symbol& symbol) { return symbol.name.ends_with(tail); });
  Resolution answer = members.symbols.empty() ? Resolution() : found_as(meanings_of(std::move(members.symbols)));
  if (!answer.found() && !rest.empty()) {
    std::vector<Symbol> owners;
    const auto collect = [&](const Symbol& symbol) {
      if (is_owner(symbol) && !is_forward(symbol)) owners.push_back(symbol);
      return false;
    };
    const bool is_complete = search(first, "", collect).is_complete && members.is_complete;
    const bool is_product = std::any_of(owners.begin(), owners.end(),
                                        [](const Symbol& owner) { return owner.place.file->role() == Role::product; });
    answer = owners.empty() ? undecided("it is not one of this repository's names") : follow(found_as(owners), rest);
    if (!is_complete || !is_product) answer = doubted(std::move(answer), "another owner may have that name");
  }
  answer.by_suffix = !exact.absent();
  return answer;
}

std::string CppNames::why_may_exist(const Symbol& space, std::string_view name) const {
  if (!index_.is_ours(before(space.name, "::"))) return "it may be another project's namespace";
  const std::string spelled = qualify(after_last(space.name, "::"), name, cpp);
  for (const File* file : code_.view<WordIndex>().files_with(name)) {
    if (file->role() == Role::example) continue;  // it may be as stale as the docs
    const auto text = file->text().view();
    if (may_generate(*file, name) || find_word(text, spelled) != npos) {
      return fmt::format("{} has this name", file->path());
    }
  }
  const auto defining = code_.view<WordIndex>().files_with(name, use::definition);
  for (const File* file : index_.candidates(name).files) {
    if (is_unread(*file, name)) return fmt::format("a macro in {} may define it", file->path());
    const auto* namesakes = lookup(index_.symbols_of(*file), name);
    if (!namesakes && file->tree().root().has_error() && holds(defining, file)) {
      return fmt::format("{} could not be read whole", file->path());
    }
    if (!namesakes) continue;
    for (const Symbol& other : *namesakes) {
      const auto home = before_last(other.name, "::");
      if (other.parent || home.empty()) continue;
      if (!is_identifier(before(home, "::")) || is_macro_name(before(home, "::"))) {
        return fmt::format("{} has it in a namespace that a macro names", file->path());
      }
      for (const File* user : index_.candidates(after_last(home, "::")).files) {
        if (user->role() == Role::product && is_header(*user) && contains(user->text().view(), "using namespace")) {
          return fmt::format("{} has a `using namespace`", user->path());
        }
      }
    }
  }
  return {};
}

Resolution CppNames::namespace_member(const Symbol& space, std::string_view name) {
  auto found = search(name, space.name, [&](const Symbol& symbol) { return lies_in(symbol, space.name, name); });
  if (!found.symbols.empty()) return found_as(meanings_of(std::move(found.symbols)));
  if (!found.is_complete) return open_owner(space, name, "too many files have this word");
  const std::string why = why_may_exist(space, name);
  return why.empty() ? absent_from(space, name) : open_owner(space, name, why);
}

std::vector<Symbol> CppNames::classes_of(const Symbol& type) {
  const Trail::Step step(trail_, type.definition, "=");
  if (step.is_blocked() || type.kind != Symbol::Kind::type || is_forward(type)) return {};
  if (type.definition->kind == Definition::Kind::type) return {type};
  std::vector<Symbol> classes;
  for (const Symbol& target : as_seen_by(type, type.definition->target).symbols) {
    auto more = classes_of(target);
    if (more.empty()) return {};
    std::move(more.begin(), more.end(), std::back_inserter(classes));
  }
  return classes;
}

Resolution CppNames::class_member(const Symbol& type, std::string_view name) {
  const Trail::Step step(trail_, type.definition, name);
  if (step.is_blocked()) return undecided("its bases are circular");
  const auto is_member = [&](const Symbol& symbol) { return lies_in(symbol, type.name, name); };
  std::vector<Symbol> own;
  if (const auto* near = lookup(index_.symbols_of(*type.place.file), name)) {
    std::copy_if(near->begin(), near->end(), std::back_inserter(own), is_member);
  }
  drop_forward_declarations(own);
  if (!own.empty()) return found_as(meanings_of(std::move(own)));

  std::vector<Resolution> answers{absent_from(type, name)};
  const Definition& definition = *type.definition;
  if (!definition.why_open.empty()) answers.push_back(open_owner(type, name, definition.why_open));
  if (name == definition.name || name.starts_with('~') || name.starts_with("operator")) {
    answers.push_back(open_owner(type, name, "the compiler supplies special members"));
  }
  if (definition.is_template && is_curious_base(definition)) {
    answers.push_back(open_owner(type, name, "it stands for the class that derives from it"));
  }
  for (const std::string& base : definition.bases) {
    const Resolution bases = as_seen_by(type, base);
    if (!bases.found() && !standard_base_lacks(base, name))
      answers.push_back(open_owner(type, name, fmt::format("its base `{}` is not ours", base)));
    for (const Symbol& symbol : bases.symbols) answers.push_back(member(symbol, name));
  }
  Resolution answer = either(std::move(answers));
  // Whichever base is open, it is this class that was asked.
  if (!answer.found() && answer.owner.place) answer.owner = type;
  if (!answer.absent()) return answer;
  if (find_word(definition.node.text(), name) != npos && definition.node.has_error()) {
    return open_owner(type, name, "it has code that we cannot read");
  }
  return variant_member(type, name);
}

// A specialisation, or a variant for another platform, may be in any file.
Resolution CppNames::variant_member(const Symbol& type, std::string_view name) const {
  const std::string& short_name = type.definition->name;
  const auto& users = index_.candidates(name).files;
  size_t read = 0;
  for (const File* file : code_.view<WordIndex>().files_with(short_name, use::token)) {
    const bool has_word = holds(users, file);
    if (type.definition->is_template && !users.empty() &&
        file->facts(read_specialisations).names.contains(short_name)) {
      return open_owner(type, name, fmt::format("{} specialises it", file->path()));
    }
    if (!has_word || file->role() != Role::product) continue;
    if (++read > search_limit) return open_owner(type, name, "too many files have this word");
    const auto* others = lookup(index_.symbols_of(*file), name);
    for (const Symbol& other : others ? *others : std::vector<Symbol>()) {
      if (lies_in(other, type.name, name)) return found_as({other});
    }
  }
  return absent_from(type, name);
}

Resolution CppNames::member(const Symbol& owner, std::string_view name) {
  if (owner.kind == Symbol::Kind::name_space) return namespace_member(owner, name);
  std::vector<Resolution> answers;
  for (const Symbol& type : classes_of(owner)) answers.push_back(class_member(type, name));
  return answers.empty() ? undecided(fmt::format("we do not know the members of `{}`", owner.name))
                         : either(std::move(answers));
}

Resolution CppNames::in_file(const File& file, std::string_view name) const {
  if (const auto* symbols = lookup(index_.symbols_of(file), name)) return found_as(*symbols);
  const Symbol owner{Symbol::Kind::module, cpp, file.path(), {&file, {}}};
  const bool has_word = holds(code_.view<WordIndex>().files_with(name), &file) || file.is_unreadable();
  return has_word ? open_owner(owner, name, "it has this word") : absent_from(owner, name);
}

void CppNames::add_member_names(const Symbol& owner, std::set<std::string>& names) {
  const Trail::Step step(trail_, owner.definition, "*");
  if (step.is_blocked()) return;
  const auto add_from = [&](const File& file, const std::string& holder) {
    for (const auto& [name, symbols] : index_.symbols_of(file)) {
      if (lies_in(symbols.front(), holder, name) || lies_in(symbols.back(), holder, name)) names.insert(name);
    }
  };
  if (owner.kind == Symbol::Kind::name_space) {
    add_from(*owner.place.file, owner.name);
    const auto& files = index_.candidates(after_last(owner.name, "::")).files;
    for (const File* file : std::span(files).first(std::min(files.size(), search_limit))) add_from(*file, owner.name);
  }
  for (const Symbol& type : classes_of(owner)) {
    add_from(*type.place.file, type.name);
    for (const std::string& base : type.definition->bases) {
      for (const Symbol& symbol : as_seen_by(type, base).symbols) add_member_names(symbol, names);
    }
  }
}

}  // namespace checkdocs
