#include <fmt/format.h>

#include "base/parallel.h"
#include "base/path.h"
#include "code/literals.h"
#include "graph/export/export_parts.h"
#include "graph/kernels/ops.h"
#include "graph/project/environment.h"
#include "graph/resolver/cpp_names.h"
#include "graph/resolver/python_names.h"

namespace checkdocs {
namespace {

class Exporter {
 public:
  Exporter(const Codebase& code, GraphBuilder& graph) : code_(code), resolver_(code.view<Resolver>()), graph_(graph) {}

  void run() {
    std::vector<const File*> files;
    std::copy_if(
        code_.files().all().begin(), code_.files().all().end(), std::back_inserter(files), [](const File* file) {
          return file->role() == Role::product && (file->language() == Language::cpp || file->path().ends_with(".py"));
        });
    parallel_for(files.size(), [&](size_t index) { files[index]->facts(read_definitions); });
    for (const File* file : files) file->language() == Language::cpp ? add_cpp_file(*file) : add_python_file(*file);
    add_bindings();
    add_ops();
    for (const VariableRead& read : code_.view<Environment>().reads()) {
      const auto& variable = graph_.add_node("envvar::" + read.name, read.name, "env_var", read.place);
      graph_.add_edge(graph_.add_file(*read.place.file), variable, "reads_env");
    }
    add_test_files();
  }

 private:
  // Any file of the tests' folders that imports something of ours.
  void add_test_files() {
    std::vector<const File*> files = code_.files().all();
    std::erase_if(files, [](const File* file) { return file->role() != Role::test || !file->path().ends_with(".py"); });
    const auto imports = parallel_map(files, [&](const File* file) { return imports_of(*file); });
    for (size_t index = 0; index < files.size(); ++index) {
      for (const auto& target : imports[index]) {
        if (graph_.nodes().contains(target)) graph_.add_edge(graph_.add_file(*files[index]), target, "imports");
      }
    }
  }

  void add_symbol(const Symbol& symbol, const std::string& holder, std::string_view relationship) {
    const Definition& definition = *symbol.definition;
    const char* type = symbol.kind == Symbol::Kind::module     ? "module"
                       : symbol.kind != Symbol::Kind::type     ? "function"
                       : definition.has_decorator("dataclass") ? "dataclass"
                                                               : "class";
    graph_.add_edge(holder, graph_.add_node(id_of(symbol), definition.name, type, symbol.place), relationship);
  }

  void add_bases(const Symbol& type) {
    for (const std::string& base : type.definition->bases) {
      const Resolution meaning = resolver_.as_seen_by(type, base);
      const bool is_ours = meaning.found() && meaning.symbols.front().kind == Symbol::Kind::type;
      const std::string target =
          is_ours ? id_of(meaning.symbols.front()) : graph_.add_node("class::" + base, last_name(base), "class");
      graph_.add_edge(id_of(type), target, "inherits_from");
    }
  }

  // Wherever they stand: an import inside a function is a dependency too.
  std::vector<std::string> imports_of(const File& file) const {
    PythonNames names(code_);
    std::vector<std::string> ids;
    const auto add = [&](const Resolution& imported) {
      const bool is_node = imported.found() && imported.symbols.front().kind != Symbol::Kind::variable;
      if (is_node) ids.push_back(id_of(imported.symbols.front()));
    };
    for (const Node statement : file.tree().root().descendants()) {
      if (!statement.is("import_statement") && !statement.is("import_from_statement")) continue;
      const Node from = statement.field("module_name");
      const Resolution module = from ? names.import_from(file, from.text()) : Resolution();
      add(module);
      for (const Node item : statement.children()) {
        if (item.field_name() != "name") continue;
        const auto name = (item.field("name") ? item.field("name") : item).text();
        if (!from) add(names.import_from(file, name));
        if (module.found()) add(resolver_.member(module.symbols.front(), name));
      }
    }
    return ids;
  }

  void add_python_type(const Symbol& type) {
    add_bases(type);
    for (const Definition& member : type.definition->members) {
      if (member.kind != Definition::Kind::type) continue;
      const Symbol nested = symbol_of(member, *type.place.file, type.name, Language::python);
      add_symbol(nested, id_of(type), "defines");
      add_python_type(nested);
    }
  }

  void add_python_file(const File& file) {
    const std::string& id = graph_.add_file(file);
    const std::string module = resolver_.module_of(file);
    graph_.add_edge("module::" + std::string(before_last(module, ".")), id, "contains");
    for (const auto& target : imports_of(file)) graph_.add_edge(id, target, "imports");
    for (const Definition& member : file.facts(read_definitions).top.members) {
      if (member.kind != Definition::Kind::type && member.kind != Definition::Kind::function) continue;
      const Symbol symbol = symbol_of(member, file, module, Language::python);
      add_symbol(symbol, id, "defines");
      if (member.kind == Definition::Kind::type) add_python_type(symbol);
    }
  }

  void add_cpp_file(const File& file) {
    const std::string& id = graph_.add_file(file);
    for (const std::string& include : file.facts(read_definitions).includes) {
      const auto beside = resolve_path(folder_of(file.path()), include);
      const auto paths = code_.files().ending_with(include);
      if (beside && code_.files().find(*beside)) {
        graph_.add_edge(id, "file::" + *beside, "includes");
      } else if (paths.size() == 1) {
        graph_.add_edge(id, "file::" + std::string(paths.front()), "includes");
      }
    }
    std::vector<Symbol> symbols;
    for (const auto& [name, namesakes] : code_.view<CppIndex>().symbols_of(file)) {
      std::copy_if(namesakes.begin(), namesakes.end(), std::back_inserter(symbols), [](const Symbol& symbol) {
        const Definition* definition = symbol.definition;
        return definition && !symbol.parent && !definition->is_forward &&
               (definition->kind == Definition::Kind::type || definition->kind == Definition::Kind::function);
      });
    }
    std::sort(symbols.begin(), symbols.end(), [](const Symbol& a, const Symbol& b) {
      return std::tie(a.place.span, a.name) < std::tie(b.place.span, b.name);
    });
    for (const Symbol& symbol : symbols) {
      add_symbol(symbol, id, "defines");
      add_bases(symbol);
    }
  }

  void add_bound_member(const BoundOwner& owner, const File& file, const Definition& member) {
    const Symbol symbol = symbol_of(member, file, owner.symbol.name, Language::python);
    add_symbol(symbol, id_of(owner.symbol), "defines");
    if (member.target.empty()) return;
    for (const Symbol& bound : CppNames(code_).resolve(member.target, "").symbols) {
      graph_.add_edge(id_of(symbol), id_of(bound), "binds");
    }
  }

  void add_bindings() {
    for (const auto& [name, owner] : code_.view<Extensions>().owners()) {
      if (owner.symbol.kind != Symbol::Kind::module) continue;
      const std::string& id = graph_.add_node(id_of(owner.symbol), name, "module", owner.symbol.place);
      graph_.add_edge("module::" + std::string(before_last(name, ".")), id, "contains");
      for (const auto& [file, part] : owner.parts) {
        graph_.add_edge(id, graph_.add_file(*file), "bound_in");
        for (const Definition& member : part->members) {
          const bool is_node = member.kind == Definition::Kind::type || member.kind == Definition::Kind::function;
          if (is_node) add_bound_member(owner, *file, member);
        }
      }
    }
  }

  void add_ops() {
    for (const Op& op : code_.view<Ops>().all()) {
      if (!op.place) continue;
      const std::string& id = graph_.add_node(id_of(op), op.name, op.is_kernel() ? "kernel" : "op", op.place);
      graph_.add_edge(graph_.add_file(*op.place.file), id, op.is_kernel() ? "defines" : "registers");
      for (const Op::Implementation& implementation : op.implementations) {
        if (implementation.place) graph_.add_edge(graph_.add_file(*implementation.place.file), id, "implements");
      }
    }
  }

  const Codebase& code_;
  const Resolver& resolver_;
  GraphBuilder& graph_;
};

}  // namespace

std::string id_of(const Op& op) {
  // Many extension modules bind a `run`.
  if (op.kind == Op::Kind::binding && op.place) return fmt::format("binding::{}::{}", op.place.file->path(), op.name);
  return (op.is_kernel() ? "kernel::" : "op::") + op.name;
}

void export_code(const Codebase& code, GraphBuilder& graph) { Exporter(code, graph).run(); }

}  // namespace checkdocs
