#include "graph/names/scopes.h"

#include <map>

#include "base/regex.h"
#include "code/declarators.h"

namespace checkdocs {
namespace {

// Where a page changes its current module or namespace.
struct ScopeChanges {
  struct Change {
    BlockId block;
    Language language;
    std::string name;
  };
  std::vector<Change> changes;
};

ScopeChanges read_scope_changes(const Document& document) {
  ScopeChanges page;
  std::vector<std::string> namespaces{""};
  for (const Block& block : document.blocks) {
    if (block.kind != Block::Kind::directive) continue;
    std::string name(trim(block.argument.view()));
    if (is_one_of(name, {"None", "NULL", "nullptr", "0"})) name.clear();
    if (is_one_of(without_prefix(block.name, "py:"), {"module", "currentmodule", "automodule"})) {
      page.changes.push_back({document.id_of(block), Language::python, name});
    }
    if (!block.name.starts_with("cpp:namespace")) continue;
    if (block.name == "cpp:namespace") namespaces = {name};
    if (block.name == "cpp:namespace-push") {
      namespaces.push_back(namespaces.back().empty() ? name : namespaces.back() + "::" + name);
    }
    if (block.name == "cpp:namespace-pop" && namespaces.size() > 1) namespaces.pop_back();
    page.changes.push_back({document.id_of(block), Language::cpp, without_template_arguments(namespaces.back())});
  }
  return page;
}

// The class that a directive is the entry of, as it spells it.
std::string class_of_entry(const Block& block, Language language) {
  if (block.kind != Block::Kind::directive) return {};
  if (language != Language::cpp) {
    const bool is_class =
        is_one_of(without_prefix(block.name, "py:"), {"class", "exception", "autoclass", "autoexception"});
    return is_class ? std::string(trim(block.argument.view().substr(0, block.argument.view().find_first_of("([\n"))))
                    : "";
  }
  if (!is_one_of(block.name,
                 {"cpp:class", "cpp:struct", "cpp:union", "cpp:enum", "cpp:enum-class", "cpp:enum-struct"})) {
    return {};
  }
  static const Regex bases(R"((?s)([^:]):(?:[^:].*|$))");
  const auto text = block.argument.view();
  const Match match = bases.find(text);
  return class_of_type(match ? text.substr(0, block.argument.range_of(match[1]).end) : text);
}

struct PageAliases {
  std::vector<std::pair<std::string, std::string>> pairs;  // the short name, and what it stands for
};

PageAliases read_aliases(const Document& document) {
  static const Regex import(R"((?m)^[>. \t]*(?:from ([\w.]+) )?import ([\w.]+) as (\w+))");
  static const Regex name_space(R"(namespace (\w+) = ([\w:]+);)");
  PageAliases page;
  for (const Block& block : document.blocks) {
    if (block.kind != Block::Kind::code) continue;
    for (const Match& match : import.find_all(block.text.view())) {
      page.pairs.emplace_back(match[3], std::string(match[1]) + (match[1].empty() ? "" : ".") + std::string(match[2]));
    }
    for (const Match& match : name_space.find_all(block.text.view())) page.pairs.emplace_back(match[1], match[2]);
  }
  return page;
}

}  // namespace

Scopes::Scopes(const Docs& docs) {
  std::map<std::string, std::map<std::string, size_t>> counts;
  for (const File* page : docs.pages()) {
    for (const auto& [alias, meaning] : page->facts(read_aliases).pairs) ++counts[alias][meaning];
  }
  for (const auto& [alias, meanings] : counts) {
    size_t total = 0;
    for (const auto& [meaning, count] : meanings) total += count;
    for (const auto& [meaning, count] : meanings) {
      if (count * 5 >= total * 4) aliases_[alias] = meaning;
    }
  }
}

Scope Scopes::at(const File& page, const Block& block, Language language) const {
  const Document& document = page.document();
  std::string modules[2];
  for (const auto& change : page.facts(read_scope_changes).changes) {
    if (change.block < document.id_of(block)) modules[change.language == Language::cpp ? 1 : 0] = change.name;
  }
  const bool is_cpp =
      language == Language::cpp || (language == Language::other && modules[0].empty() && !modules[1].empty());
  Scope scope{.language = language, .module = modules[is_cpp ? 1 : 0], .aliases = &aliases_};
  for (const Block* outer = document.at(block.parent); outer; outer = document.at(outer->parent)) {
    const std::string type = class_of_entry(*outer, is_cpp ? Language::cpp : Language::python);
    if (!type.empty()) scope.type = scope.type.empty() ? type : type + (is_cpp ? "::" : ".") + scope.type;
  }
  return scope;
}

}  // namespace checkdocs
