#include "graph/export.h"

#include "base/parallel.h"
#include "base/path.h"
#include "code/literals.h"
#include "graph/environment.h"
#include "graph/graph_builder.h"
#include "graph/ops.h"
#include "graph/resolver/cpp_names.h"
#include "graph/resolver/python_names.h"

namespace checkdocs {
namespace {

std::string id_of(const Symbol& symbol) {
  switch (symbol.kind) {
    case Symbol::Kind::module:
      return "module::" + symbol.name;
    case Symbol::Kind::type:
      return "class::" + symbol.name;
    default:
      return "function::" + symbol.name;
  }
}

class Exporter {
 public:
  explicit Exporter(const Codebase& code) : code_(code), resolver_(code.view<Resolver>()) {}

  GraphData run() {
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
      graph_.add_edge(add_file(*read.place.file), variable, "reads_env");
    }
    return graph_.build();
  }

 private:
  const std::string& add_file(const File& file) {
    const std::string module = resolver_.module_of(file);
    return module.empty() ? graph_.add_node("file::" + file.path(), name_of(file.path()), "file", {&file, {}})
                          : graph_.add_node("module::" + module, module, "module", {&file, {}});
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

  void add_imports(const File& file, const std::string& importer) {
    PythonNames names(code_);
    const Definition& top = file.facts(read_definitions).top;
    const auto add = [&](std::string_view module) {
      const Resolution imported = names.import_from(file, module);
      if (imported.found()) graph_.add_edge(importer, id_of(imported.symbols.front()), "imports");
      return imported.found() && imported.symbols.front().kind == Symbol::Kind::module;
    };
    for (const std::string& module : top.star_imports) add(module);
    for (const Definition& member : top.members) {
      if (member.kind != Definition::Kind::import) continue;
      if (!member.node.is("import_statement")) {
        if (!add(member.target)) add(member.node.field("module_name").text());
        continue;
      }
      for (const Node item : member.node.children()) add((item.field("name") ? item.field("name") : item).text());
    }
  }

  void add_python_file(const File& file) {
    const std::string& id = add_file(file);
    const std::string module = resolver_.module_of(file);
    graph_.add_edge("module::" + std::string(before_last(module, ".")), id, "contains");
    add_imports(file, id);
    for (const Definition& member : file.facts(read_definitions).top.members) {
      if (member.kind != Definition::Kind::type && member.kind != Definition::Kind::function) continue;
      const Symbol symbol = symbol_of(member, file, module, Language::python);
      add_symbol(symbol, id, "defines");
      add_bases(symbol);
    }
  }

  void add_cpp_file(const File& file) {
    const std::string& id = add_file(file);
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
        graph_.add_edge(id, add_file(*file), "bound_in");
        for (const Definition& member : part->members) {
          const bool is_node = member.kind == Definition::Kind::type || member.kind == Definition::Kind::function;
          if (is_node) add_bound_member(owner, *file, member);
        }
      }
    }
  }

  void add_ops() {
    for (const Op& op : code_.view<Ops>().all()) {
      if (op.kind == Op::Kind::binding || !op.place) continue;
      const std::string type = op.is_kernel() ? "kernel" : "op";
      const std::string& id = graph_.add_node(type + "::" + op.name, op.name, type, op.place);
      graph_.add_edge(add_file(*op.place.file), id, op.is_kernel() ? "defines" : "registers");
      for (const Op::Implementation& implementation : op.implementations) {
        if (implementation.place) graph_.add_edge(add_file(*implementation.place.file), id, "implements");
      }
    }
  }

  const Codebase& code_;
  const Resolver& resolver_;
  GraphBuilder graph_;
};

}  // namespace

GraphData export_graph(const Docs& docs) {
  GraphData graph = Exporter(docs.code()).run();
  graph.source_commit = docs.code().source().revision.value_or("");
  return graph;
}

}  // namespace checkdocs
