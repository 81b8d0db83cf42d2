// What the examples in a file ask of the code, with each name followed to what it stands for.
#pragma once

#include <string>
#include <vector>

#include "code/calls.h"
#include "code/slips.h"
#include "graph/docs.h"
#include "graph/resolver/resolver.h"

namespace checkdocs {

// How sure we are of what an expression stands for; the later, the less.
enum class Footing {
  shown,     // the example imports or constructs it
  implied,   // our package, or its usual alias, which the page does not import
  declared,  // by an annotation, so it may be of a subclass
  carried,   // a variable from another section, whose name may have been reused
  guessed,   // the page never binds it, but we have one thing of that name
  namesake,  // a member of an unknown object, which may be named like one of ours
};

// An import, an attribute or a qualified name.
struct NameUse {
  Place place;
  std::string written;
  Resolution resolution;
  Footing footing = Footing::shown;
};

struct CallUse {
  Place place;  // of the callee
  std::string written;
  Resolution callee;
  Call call;  // its spans are the file's
  Footing footing = Footing::shown;
  bool is_through_class = false;  // a method may then be passed its object
  bool is_statement = false;      // nothing is done with its result
  bool is_prose = false;
  bool is_sketched = false;  // an argument is a name that nothing binds, and may stand for several
};

// A name that a page uses and never binds, although it plainly means to.
struct UnboundName {
  enum class Kind {
    misspelt,   // the page binds a near miss of it
    lookalike,  // the docs have a near miss of it, which they take from elsewhere
    mixed_up,   // its block binds a name like it, and never uses that
    shortened,  // its block binds a longer form of it
    left_out,   // of the block's imports
    // The code around it shows what is amiss.
    too_early,          // its function assigns it only afterwards
    attribute,          // its class has it, so it needs `self.`
    no_parameter,       // it is `self`, or a decorator passes it
    unnamed_exception,  // its handler has no `as`
    mistyped,           // for a name of the code's or of Python's
  };

  Kind kind = Kind::misspelt;
  Place place;
  std::string written;
  Place akin;          // that near miss, or one of those imports
  std::string remedy;  // the right spelling; or the module that has a name which is left out, unless that is one
};

// A call of a function or class that the example itself defines.
struct OwnCall {
  Place place;
  Call call;
  std::vector<Parameter> parameters;
  Place definition;
};

// An import from a package that is not ours, of what one of ours has.
struct StrayImport {
  Place module;
  std::string package;  // of ours
};

struct ExampleUses {
  std::vector<NameUse> names;
  std::vector<CallUse> calls;
  std::vector<OwnCall> own_calls;
  std::vector<UnboundName> unbound;
  std::vector<StrayImport> stray_imports;
  std::vector<Place> includes;  // the path between the quotes or brackets
  std::vector<Place> packages;  // imported, and known neither to us nor to our code
  std::vector<Slip> slips;      // their spans are the file's
  StringSet own_names;          // that the examples define or assign
  StringSet own_members;        // those of them that are no mere variables
};

// Of a page's code and prose, of an example script, or of the docstrings or Doxygen comments in any other file. It
// leaves out what is past, planned or wrong on purpose.
ExampleUses read_examples(const Docs& docs, const File& file);
// Whether a file that is no page may have any.
bool is_source_with_examples(const File& file, const Codebase& code);

// A program that is there to be read and copied. A benchmark is not one.
bool is_example_script(const File& file);

// A long C++ program is compiled along with the project, and following it would parse most of the headers. So only its
// includes are read.
inline constexpr size_t longest_cpp_script = 8192;
bool is_too_long_to_follow(const File& script);

}  // namespace checkdocs
