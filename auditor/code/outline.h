// A source file as reachability sees it: units of code, and the names that each refers to. Every view in it is a view
// of the file's text.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.h"
#include "code/registrations.h"

namespace checkdocs {

struct UnitReference {
  enum class Kind : uint8_t {
    name,    // as a Lexeme spells it
    string,  // a literal that might be a name
    key,     // the same, as the key of a dict
    code,    // a literal that looks like C++, for a compiler at run time
  };

  std::string_view text;
  Kind kind = Kind::name;
  // It stands where a test's device or dtype is chosen: in a decorator, outside functions, or assigned to such a name.
  bool is_setting = false;
};

// A name that is put together at run time or by the preprocessor.
struct ComputedName {
  std::string_view owner;  // what `getattr` asks; empty if that is not known
  std::string glob;
};

// Why a test shows nothing, whatever the machine.
enum class Voiding : uint8_t { none, skipped, expected_to_fail };

using UnitId = uint32_t;
inline constexpr UnitId no_unit = static_cast<UnitId>(-1);

struct Unit {
  enum class Kind : uint8_t {
    function,
    type,
    variable,   // and a macro or an alias
    statement,  // it runs when the file is loaded; it has a name if it changes that object
    script,     // under `if __name__ == "__main__"`
    test_case,  // of GoogleTest or Catch2
  };
  enum class Kernel : uint8_t { none, cuda, sycl, triton };
  struct Decorator {
    std::string_view name;
    Span span;
  };

  Kind kind = Kind::function;
  Kernel kernel = Kernel::none;
  Voiding voiding = Voiding::none;
  bool is_exported = false;  // callers outside the repository know it: `extern "C"`, or it is in PyTorch's namespace
  UnitId parent = no_unit;
  std::string_view name;
  std::string_view owner;  // the class of a C++ method defined outside it; a test case's suite
  Span span;               // all of it
  std::vector<Decorator> decorators;
  std::vector<std::string_view> bases;
  std::vector<UnitReference> references;  // without those of the units inside it; most repeats are left out
  std::vector<ComputedName> computed_names;
};

struct Outline {
  struct Import {
    std::string_view local;  // "*" for a star import
    std::string_view name;
    std::string_view module;  // empty, or with a dot first, if it is relative
  };
  struct Alias {
    std::string_view name;
    std::string_view name_space;  // of `name = torch.ops.name_space`
  };

  std::vector<Unit> units;  // a parent before its children
  std::vector<Import> imports;
  std::vector<Alias> op_aliases;
  std::vector<Registration> registrations;  // of C++
  Voiding voiding = Voiding::none;          // of every test in the file
  bool is_reliable = true;                  // false if its brackets do not match
};

Outline outline_python(std::string_view text);
Outline outline_cpp(std::string_view text);

// Adds references to units, and leaves out most repeats at the cost of one comparison each.
class ReferenceWriter {
 public:
  explicit ReferenceWriter(Outline& outline) : outline_(outline) {}
  void add(UnitId unit, UnitReference reference);
  void add_literal(UnitId unit, std::string_view content, bool is_setting);

 private:
  struct Seen {
    UnitId unit = no_unit;
    UnitReference reference;
  };
  Outline& outline_;
  std::array<Seen, 512> seen_;
};

}  // namespace checkdocs
