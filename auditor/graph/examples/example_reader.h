// The parts of `read_examples`.
#pragma once

#include <memory>

#include "graph/examples/examples.h"
#include "prose/snippets.h"

namespace checkdocs {

// One snippet, parsed, in its file.
struct ParsedSnippet {
  const File& file;
  const Snippet& snippet;
  Node root;
  BlockId block = no_block;
  BlockId section = no_block;
  bool is_claim = true;  // else it only binds names
  bool is_prose = false;

  Place place_of(Span span) const { return {&file, snippet.code.source(span)}; }
  // Whether the code at a node is offered as working.
  bool asserts(Node node) const;
  // A member of an object of unknown class, if its name is too long for chance and our code never spells it.
  void note_stray_member(Node name, const Codebase& code, ExampleUses& uses) const;
  // A lone name that no code has, if it is a slip for one that ours defines.
  void note_mistyped(Node name, const Codebase& code, ExampleUses& uses) const;
  CallUse call_at(Node function, Node arguments, Resolution callee, Footing footing) const;
};

// Follows names through a file's snippets, which it takes in reading order, and adds what they use to `ExampleUses`.
class ExampleReader {
 public:
  virtual ~ExampleReader() = default;
  virtual void read(const ParsedSnippet& parsed) = 0;
  virtual void finish() {}
};

std::unique_ptr<ExampleReader> python_reader(const Docs& docs, const File& file, ExampleUses& uses);
std::unique_ptr<ExampleReader> cpp_reader(const Docs& docs, ExampleUses& uses);

// The keywords that a paragraph gives to a callable in words: "pass `a=1` to `f`", "`f` takes an `a` argument".
void read_keyword_sentences(const Docs& docs, const File& page, const Block& block, ExampleUses& uses);

// A member of whichever of several symbols has it; absent only if all lack it.
Resolution member_of_any(const Resolver& resolver, const Resolution& owners, std::string_view name);

// Whether all that was found is of one kind.
bool is_all(const Resolution& resolution, Symbol::Kind kind);

// The one class or function of the product that a name of several words can mean; else unknown.
Resolution sole_bearer(const Codebase& code, std::string_view name, Language language);

}  // namespace checkdocs
