#include "code/python_statements.h"

#include <string>

#include "base/regex.h"
#include "code/parsers.h"

namespace checkdocs {
namespace {

// How many atoms the first statement has, or none if its brackets or quotes are amiss.
size_t size_by_brackets(Atoms atoms) {
  std::vector<std::string_view> closers;
  for (size_t at = 0; at < atoms.size(); ++at) {
    const Atom& atom = atoms[at];
    if (at > 0 && atom.starts_line && closers.empty()) return at;
    if (atom.kind == Atom::Kind::open_string) return 0;
    if (atom.opens()) closers.push_back(closer_of(atom));
    if (!atom.closes()) continue;
    if (closers.empty() || !atom.is(closers.back())) return 0;
    closers.pop_back();
  }
  return closers.empty() ? atoms.size() : 0;
}

size_t size_by_indentation(Atoms atoms) {
  const bool leads_to_block = is_header(atoms);
  for (size_t at = 1; at < atoms.size(); ++at) {
    if (!atoms[at].starts_line) continue;
    if (atoms[at].indent <= atoms.front().indent && !atoms[at].closes()) return at;
    if (leads_to_block && atoms[at - 1].text.ends_with(':')) return at;
  }
  return atoms.size();
}

size_t size_of_first(Atoms atoms) {
  const size_t size = size_by_brackets(atoms);
  if (size == 0) return size_by_indentation(atoms);
  // What hangs below a whole statement is part of it, if it closes a bracket more than it opens.
  if (atom_at(atoms, size).indent <= atoms.front().indent || is_header(atoms) || atoms[size - 1].is(":")) return size;
  const Atoms all = atoms.first(size_by_indentation(atoms));
  const bool closes_more = std::ranges::count_if(all, &Atom::closes) > std::ranges::count_if(all, &Atom::opens);
  return closes_more ? all.size() : size;
}

std::string_view lead_for(std::string_view statement) {
  static const Regex branch(R"(^(elif|else)\b)");
  static const Regex handler(R"(^(except|finally)\b)");
  return branch.is_in(statement) ? "if a: pass\n" : handler.is_in(statement) ? "try: pass\n" : "";
}

std::string as_program(std::string_view statement) {
  const char* tail = statement.starts_with('@') ? "\nclass a: pass\n" : statement.ends_with(':') ? " pass\n" : "\n";
  return std::string(lead_for(statement)).append(statement).append(tail);
}

}  // namespace

std::vector<Atoms> python_statements(Atoms atoms) {
  // Each that is broken is read to the end of the text.
  constexpr size_t most_statements = 512;
  std::vector<Atoms> statements;
  while (!atoms.empty() && statements.size() < most_statements) {
    statements.push_back(atoms.first(size_of_first(atoms)));
    atoms = atoms.subspan(statements.back().size());
  }
  return statements;
}

bool is_header(Atoms statement) {
  return is_one_of(statement.front().text,
                   {"async", "def", "class", "if", "elif", "else", "for", "while", "with", "try", "except", "finally"});
}

size_t error_in_statement(std::string_view statement) {
  const size_t error = end_of_ordinary_python(as_program(statement));
  return error == npos ? npos : error - std::min(error, lead_for(statement).size());
}

bool grammar_accepts_statement(std::string_view statement) {
  const std::string program = as_program(statement);
  const Tree tree(Language::python, program);
  return tree.root() && !tree.root().has_error();
}

}  // namespace checkdocs
