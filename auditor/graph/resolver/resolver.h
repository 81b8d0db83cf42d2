#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "code/parameters.h"
#include "graph/codebase.h"

namespace checkdocs {

struct Definition;  // code/definitions.h: its parameters, bases, value and docstring

// Something of ours that has a name.
struct Symbol {
  enum class Kind { module, name_space, type, function, variable, macro };

  Kind kind = Kind::variable;
  Language language = Language::python;    // in which the name is used: a bound C++ class is Python's
  std::string name;                        // qualified, as where it is defined
  Place place;                             // of its name; a module's is the start of its file
  const Definition* definition = nullptr;  // null for a folder and for a namespace
  const Definition* parent = nullptr;      // the class that declares it, if one does
};

struct Resolution {
  enum class Answer {
    found,
    absent,   // its owner is ours, is closed, and lacks it
    unknown,  // another project's name, an open owner, a file that did not parse
  };

  Answer answer = Answer::unknown;
  std::vector<Symbol> symbols;  // found: each overload or conditional definition
  Symbol owner;                 // absent, or unknown because this owner is open
  std::string missing;          // the part of the name that the owner lacks
  std::string why;              // unknown: in words for `explain`
  bool by_suffix = false;       // the first part was taken for the last part of a module's or class's name

  bool found() const { return answer == Answer::found; }
  bool absent() const { return answer == Answer::absent; }
};

// Where a name is written.
struct Scope {
  Language language = Language::other;  // other: tell by the name's spelling, or try both
  std::string module;                   // Sphinx's `currentmodule` or `cpp:namespace`
  std::string type;                     // the class whose entry encloses the name
  bool is_suffix = false;               // a role's leading dot
  // What a name's first part may stand for, as `np` does for `numpy`. graph/scopes.h fills in the docs' own.
  const StringMap<std::string>* aliases = nullptr;
};

// One way to call something.
struct Signature {
  std::vector<Parameter> parameters;  // without `self` or `cls`
  Place place;                        // of the name in the declaration that gives them
  const Definition* definition = nullptr;
  bool had_self = false;  // a plain method: a call through its class passes one more argument
};

// The one place that says whether a name exists. It parses only the files that a question needs.
class Resolver {
 public:
  explicit Resolver(const Codebase& code) : code_(code) {}

  // `pkg.module.name`, `Class.member`, `module.name` by a module's last parts, `ns::name`, or a lone identifier, which
  // has no owner and so is never absent. Where several owners share a name, any may have the member.
  Resolution resolve(std::string_view name, const Scope& scope = {}) const;
  Resolution member(const Symbol& owner, std::string_view name) const;
  // Whether a file defines, imports or binds a name at its top level.
  Resolution in_file(const File& file, std::string_view name) const;
  // The names that an owner has, inherited and re-exported ones included; sorted.
  std::vector<std::string> member_names(const Symbol& owner) const;

  // The module that `import name` gives. Unlike `resolve`, it needs the whole name, and sees no attributes.
  Resolution import(std::string_view name) const;
  // A Python file's dotted name; empty for any other file.
  std::string module_of(const File& file) const;
  // A name as the code of a Python or C++ file means it, in the body of `near`: a base, an annotation, a default.
  Resolution as_seen_by(const Symbol& near, std::string_view name) const;

  // Every way to call a function, class or macro: overloads, inherited and generated constructors, bindings. None if
  // we cannot be sure, as when a decorator, a metaclass or another project's base may change them.
  std::vector<Signature> signatures(const Symbol& callable) const;
  std::vector<Signature> signatures(const Resolution& callable) const;  // none if any of its symbols has none
  // The class of a variable, of a property or of a function's result, where the code plainly says; else unknown.
  Resolution type_of(const Symbol& symbol) const;

 private:
  const Codebase& code_;
  LazyMap<Resolution> lone_names_;
};

}  // namespace checkdocs
