#include "graph/examples/examples.h"

#include <optional>
#include <unordered_set>
#include <utility>

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/tokens.h"
#include "graph/examples/example_reader.h"
#include "graph/examples/mistyped_names.h"
#include "graph/names/api_reference.h"
#include "graph/project/provenance.h"
#include "graph/site/destinations.h"
#include "graph/word_index.h"
#include "prose/stance.h"

namespace checkdocs {
namespace {

void add_own_names(std::string_view code, ExampleUses& uses) {
  static const Regex definition(
      R"((?:\b(?:def|class|struct|enum|using|namespace|typename) +|#define +|setattr\([^,\n]+, *["'])(\w+)|\.(\w+) ?=[^=])");
  static const Regex variable(R"((?m)^[ \t>.]*(\w+)(?:: \w.*)? = )");
  for (const Match& match : definition.find_all(code)) {
    const auto name = match[match[1].empty() ? 2 : 1];
    uses.own_members.emplace(name);
    uses.own_names.emplace(name);
  }
  for (const Match& match : variable.find_all(code)) uses.own_names.emplace(match[1]);
}

void add_includes(const File& file, const Excerpt& code, ExampleUses& uses) {
  static const Regex include(R"((?m)^[ \t]*#[ \t]*include[ \t]*[<"]([\w./+-]+)[>"])");
  for (const Match& match : include.find_all(code.view())) {
    if (contains(match[1], "...") || is_marked_as_failing(code.view(), code.range_of(match[1]).begin)) continue;
    uses.includes.push_back({&file, code.source(match[1])});
  }
}

// Without a label, only what no other language or pseudo-code would write.
bool is_believable(const Slip& slip, const Snippet& snippet) {
  static const Regex python(
      R"((?m)^\s*((from \S+ )?import |def \w+\(|(for|if|with) .*:$)|\blambda \w+: |^\w+ = \w+\.[\w.]+\()");
  static const Regex definition(R"(\b(def|class) +$)");
  const auto code = snippet.code.view();
  // A session's statement may go on, without a prompt, in what we took for output.
  if (snippet.form == Snippet::Form::prompted) {
    const bool is_left_open =
        slip.kind == Slip::Kind::missing_bracket && slip.wrong.empty() && is_blank(code.substr(slip.wrong.end));
    return !is_left_open || !snippet.may_go_on;
  }
  if (snippet.form == Snippet::Form::labelled) return true;
  if (snippet.language == Language::cpp) return slip.kind != Slip::Kind::missing_semicolon;
  // As Meson, Swift and JavaScript do.
  if (slip.kind == Slip::Kind::colon_for_keyword || slip.kind == Slip::Kind::garbled_import) return false;
  // An outline lists a class's methods without `def`.
  if (slip.kind == Slip::Kind::missing_colon)
    return definition.is_in(code.substr(0, slip.word.begin)) && (contains(code, "def ") || contains(code, " = "));
  return python.is_in(code);
}

struct Dialect {
  bool has_python_2 = false;
  bool speaks_of_syntax = false;
};

Dialect read_dialect(const File& file) {
  static const Regex python_2(R"((?i)python ?2\b)");
  static const Regex syntax(R"((?i)(syntax|indentation) ?error|(invalid|illegal|valid) (syntax|python)|pseudo)");
  return {python_2.is_in(file.text().view()), syntax.is_in(file.text().view())};
}

void add_slips(const File& file, const Snippet& snippet, std::vector<Slip> slips, ExampleUses& uses) {
  const Excerpt& code = snippet.code;
  for (Slip& slip : slips) {
    if (!is_believable(slip, snippet) || is_marked_as_failing(code.view(), slip.word.begin)) continue;
    if (slip.is_python_2() && file.facts(read_dialect).has_python_2) continue;
    slip.word = code.source(slip.word);
    if (slip.wrong.empty() && !slip.right.empty() && slip.wrong.begin > 0) {
      const size_t end = code.source(Span{slip.wrong.begin - 1, slip.wrong.begin}).end;
      slip.wrong = {end, end};
    } else if (!slip.wrong.empty()) {
      slip.wrong = code.source(slip.wrong);
    }
    uses.slips.push_back(std::move(slip));
  }
}

// A slip would hide the other faults of its statement.
Snippet mended(Snippet snippet, const std::vector<Slip>& slips) {
  const Excerpt code = std::exchange(snippet.code, {});
  size_t done = 0;
  for (const Slip& slip : slips) {
    if (!slip.is_sure() || slip.kind == Slip::Kind::hyphen_in_module || slip.wrong.begin < done) continue;
    snippet.code.append(code.slice(Span{done, slip.wrong.begin}));
    snippet.code.append(slip.right, code.source(slip.wrong));
    done = slip.wrong.end;
  }
  snippet.code.append(code.slice(Span{done, code.size()}));
  return snippet;
}

// Following the names of a comment's example parses many headers, and nearly all are plainly there.
bool has_strange_name(std::string_view cpp, const Codebase& code) {
  static const Regex member(R"((?:::|\.|->)([A-Za-z_]\w*))");
  return std::ranges::any_of(member.find_all(cpp),
                             [&](const Match& name) { return !code.view<WordIndex>().is_alive(name[1]); });
}

bool is_doxygen_page(const File& file) { return file.path().ends_with(".dox"); }

bool has_docstrings(const File& file) { return file.language() == Language::python || file.path().ends_with(".pyx"); }

// Its docstrings are copies, and are mended where they come from.
bool is_generated_stub(const File& file) {
  static const Regex notice(R"((?im)^#.*(auto-?generated|generated by|do not edit))");
  constexpr size_t head = 400;
  return file.path().ends_with(".pyi") && notice.is_in(file.text().view().substr(0, head));
}

struct CommentedExamples {
  explicit CommentedExamples(const Codebase& code) {
    for (const File* file : code.view<WordIndex>().files_with("endcode", use::comment)) files.insert(file);
  }
  std::unordered_set<const File*> files;
};

class FileReader {
 public:
  FileReader(const Docs& docs, const File& file) : docs_(docs), file_(file) {}

  ExampleUses page() && {
    const Document& document = file_.document();
    if (is_record_page(file_.path(), document) || is_specimen(file_)) return {};
    for (const auto& block : document.blocks) {
      if (block.kind == Block::Kind::code) add_own_names(block.text.view(), uses_);
    }
    const Stances& stances = file_.facts(read_stances);
    for (const auto& block : document.blocks) {
      const BlockId id = document.id_of(block);
      for (const Snippet& snippet : snippets_of(document, block)) {
        read(snippet, id, block.section, stances.of_block[id] == Stance::present);
      }
      if (block.kind == Block::Kind::paragraph || block.kind == Block::Kind::cell) read_prose(block, stances);
    }
    python_->finish();
    cpp_->finish();
    return std::move(uses_);
  }

  ExampleUses script() && {
    const Snippet whole{.language = file_.language(), .code = Excerpt(file_.text().view(), 0)};
    if (whole.language == Language::cpp) add_includes(file_, whole.code, uses_);
    if (!is_too_long_to_follow(file_)) {
      add_own_names(whole.code.view(), uses_);
      read({file_, whole, file_.tree().root()}, file_.tree());
      // A file that imports nothing shows nothing of ours, and may be input for a tool that reads code.
      if (whole.language == Language::python && file_.tree().root().has_error() &&
          contains(whole.code.view(), "import "))
        add_slips(file_, whole, find_python_slips(whole.code.view(), true), uses_);
    }
    return std::move(uses_);
  }

  ExampleUses docstrings() && {
    Lexer lexer(Language::python, file_.text().view());
    Token last;
    for (Token token; (token = lexer.next()); last = token) {
      const bool stands_alone = token.starts_line || (last.starts_line && last.text == "r");
      if (token.kind != Token::Kind::string || !stands_alone || !contains(token.text, '\n') ||
          !may_hold_snippets(token.text))
        continue;
      const Excerpt docstring(token.text, file_.text().span_of(token.text).begin);
      add_own_names(token.text, uses_);
      python_ = python_reader(docs_, file_, uses_);
      // Its snippets are one example, with prose between them.
      for (const Snippet& snippet : snippets_in_docstring(docstring)) read(snippet, 0, no_block, true);
      python_->finish();
    }
    return std::move(uses_);
  }

  ExampleUses doxygen() && {
    const bool is_page = is_doxygen_page(file_);
    if (is_page && is_record_page(file_.path(), file_.document())) return {};
    const auto snippets = snippets_in_doxygen(Excerpt(file_.text().view(), 0));
    for (const Snippet& snippet : snippets) add_own_names(snippet.code.view(), uses_);
    for (BlockId block = 0; block < snippets.size(); ++block) {
      const Snippet& snippet = snippets[block];
      if (is_page || snippet.language != Language::cpp || has_strange_name(snippet.code.view(), docs_.code())) {
        read(snippet, block, block, true);
      } else if (!snippet.is_shown_to_fail) {
        add_slips(file_, snippet, find_cpp_slips(snippet.code.view()), uses_);
        add_includes(file_, snippet.code, uses_);
      }
    }
    if (is_page) cpp_->finish();
    return std::move(uses_);
  }

 private:
  void read(const Snippet& snippet, BlockId block, BlockId section, bool is_present) {
    const bool is_claim = is_present && !snippet.is_shown_to_fail;
    if (snippet.language == Language::toml || snippet.language == Language::yaml) {
      const auto find_slips = snippet.language == Language::toml ? find_toml_slips : find_json_slips;
      if (is_claim) add_slips(file_, snippet, find_slips(snippet.code.view()), uses_);
      return;
    }
    const bool is_labelled = snippet.form != Snippet::Form::unlabelled;
    auto slips = snippet.language == Language::python ? find_python_slips(snippet.code.view(), is_labelled)
                                                      : std::vector<Slip>();
    // Code of the past, or that is shown to fail, is still meant to parse.
    if (!slips.empty() && !is_claim && file_.facts(read_dialect).speaks_of_syntax) slips.clear();
    for (Slip& slip : slips) slip.is_doubtful |= !is_claim || !is_labelled;
    std::erase_if(slips, [&](const Slip& slip) { return !is_believable(slip, snippet); });
    const auto whole = slips.empty() ? std::nullopt : std::optional(mended(snippet, slips));
    add_slips(file_, snippet, std::move(slips), uses_);
    const Tree tree(snippet.language, (whole ? *whole : snippet).code.view());
    read({file_, whole ? *whole : snippet, tree.root(), block, section, is_claim}, tree);
    // What is shown to fail does so further down.
    if (is_present && snippet.language == Language::cpp) add_includes(file_, snippet.code, uses_);
  }

  void read(const ParsedSnippet& parsed, const Tree& tree) {
    const bool is_python = parsed.snippet.language == Language::python;
    (is_python ? python_ : cpp_)->read(parsed);
    if (!parsed.is_claim) return;
    add_slips(file_, parsed.snippet, is_python ? find_python_misuses(tree) : find_cpp_slips(tree.text()), uses_);
  }

  // Those are `signature-mismatch`'s.
  bool is_signature(const Block& block, Span span) const {
    const auto& entries = file_.facts(read_api_entries).all;
    const auto here = std::ranges::equal_range(entries, file_.document().id_of(block), {}, &ApiEntry::block);
    return std::ranges::any_of(
        here, [&](const ApiEntry& entry) { return entry.text.source().overlaps(span) && shows_signature(entry); });
  }

  void read_prose(const Block& block, const Stances& stances) {
    static const Regex call(R"((?s)[A-Za-z_][\w.]*\(.*\w ?=.*\))");
    // Each mark costs a pass over its sentence, and so many are data, not prose.
    constexpr size_t most_marks = 256;
    if (block.inlines.size() > most_marks) return;
    const Document& document = file_.document();
    for (const auto& mark : block.inlines) {
      if (mark.kind != Inline::Kind::code || !call.is_all_of(block.text.view(mark.range))) continue;
      if (stance_at(stances, document, block, mark.range.begin) != Stance::present) continue;
      const Snippet snippet{.code = block.text.slice(mark.range)};
      if (is_signature(block, snippet.code.source())) continue;
      const Tree tree(Language::python, snippet.code.view());
      if (tree.root().has_error()) continue;
      python_->read({file_, snippet, tree.root(), document.id_of(block), block.section, true, true});
    }
    read_keyword_sentences(docs_, file_, block, uses_);
  }

  const Docs& docs_;
  const File& file_;
  ExampleUses uses_;
  std::unique_ptr<ExampleReader> python_ = python_reader(docs_, file_, uses_);
  std::unique_ptr<ExampleReader> cpp_ = cpp_reader(docs_, uses_);
};

}  // namespace

bool ParsedSnippet::asserts(Node node) const {
  const auto code = snippet.code.view();
  return is_claim && !is_marked_as_failing(code, node.span().begin) && !is_marked_as_failing(code, node.span().end);
}

void ParsedSnippet::note_stray_member(Node name, const Codebase& code, ExampleUses& uses) const {
  constexpr size_t words_of_a_rare_name = 3;
  constexpr size_t letters_of_a_rare_name = 10;
  const std::string text(name.text());
  const bool is_rare = text.size() >= letters_of_a_rare_name || name_parts(text).size() >= words_of_a_rare_name;
  if (is_prose || !is_rare || code.view<WordIndex>().is_alive(text)) return;
  if (asserts(name)) uses.names.push_back({place_of(name.span()), text, {.missing = text}, Footing::namesake});
}

void ParsedSnippet::note_mistyped(Node name, const Codebase& code, ExampleUses& uses) const {
  if (is_prose || uses.own_names.contains(name.text())) return;
  const auto meant = definition_like(name.text(), file, code);
  if (meant.empty() || !asserts(name)) return;
  uses.unbound.push_back({UnboundName::Kind::mistyped, place_of(name.span()), std::string(name.text()),
                          code.view<WordIndex>().place_of(meant), std::string(meant)});
}

CallUse ParsedSnippet::call_at(Node function, Node arguments, Resolution callee, Footing footing) const {
  // Of `a(1).b`, only `b` is a name.
  const Node last = function.field(function.is("attribute") ? "attribute" : "field");
  const Node name = last && function.text().find_first_of("([\n") != npos ? last : function;
  CallUse use{place_of(name.span()), std::string(name.text()), std::move(callee), read_call(arguments), footing};
  for (auto& argument : use.call.arguments) argument.span = snippet.code.source(argument.span);
  use.is_prose = is_prose;
  use.is_statement = snippet.language == Language::python && snippet.form != Snippet::Form::prompted &&
                     arguments.parent().parent().is("expression_statement");
  return use;
}

Resolution member_of_any(const Resolver& resolver, const Resolution& owners, std::string_view name) {
  std::optional<Resolution> answer;
  for (const Symbol& owner : owners.symbols) {
    const bool has_members = owner.kind == Symbol::Kind::module || owner.kind == Symbol::Kind::type;
    Resolution member = has_members ? resolver.member(owner, name) : Resolution();
    if (member.found()) return member;
    if (!answer || !member.absent()) answer = std::move(member);
  }
  return answer.value_or(Resolution());
}

bool is_all(const Resolution& resolution, Symbol::Kind kind) {
  return resolution.found() && std::all_of(resolution.symbols.begin(), resolution.symbols.end(),
                                           [&](const Symbol& symbol) { return symbol.kind == kind; });
}

Resolution sole_bearer(const Codebase& code, std::string_view name, Language language) {
  if (name_parts(name).size() < 2 || !code.view<WordIndex>().is_alive(name)) return {};
  Resolution found = code.view<Resolver>().resolve(name, {.language = language});
  const bool is_sole = std::all_of(found.symbols.begin(), found.symbols.end(), [&](const Symbol& symbol) {
    return !symbol.parent && symbol.name == found.symbols.front().name && symbol.place &&
           symbol.place.file->role() == Role::product;
  });
  return is_sole && (is_all(found, Symbol::Kind::type) || is_all(found, Symbol::Kind::function)) ? found : Resolution();
}

bool is_example_script(const File& file) {
  static const Regex folder(R"((?i)(^|/)(examples?|samples|demos?|tutorials?|docs?_src)/)");
  return (file.language() == Language::python || file.language() == Language::cpp) && file.role() != Role::vendored &&
         file.role() != Role::test && folder.is_in(file.path());
}

bool is_too_long_to_follow(const File& script) {
  return script.language() == Language::cpp && script.text().view().size() > longest_cpp_script;
}

bool is_source_with_examples(const File& file, const Codebase& code) {
  if (is_example_script(file) || (is_doxygen_page(file) && file.role() != Role::vendored)) return true;
  return file.role() == Role::product && !is_generated_stub(file) &&
         (has_docstrings(file) ||
          (file.language() == Language::cpp && code.view<CommentedExamples>().files.contains(&file)));
}

ExampleUses read_examples(const Docs& docs, const File& file) {
  if (is_doc(file.language())) return FileReader(docs, file).page();
  if (is_example_script(file)) return FileReader(docs, file).script();
  if (!has_docstrings(file)) return FileReader(docs, file).doxygen();
  return may_hold_snippets(file.text().view()) ? FileReader(docs, file).docstrings() : ExampleUses();
}

}  // namespace checkdocs
