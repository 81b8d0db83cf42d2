// A fence that shows the `def` or the declaration of one of our functions.
#include "base/regex.h"
#include "code/definitions.h"
#include "graph/word_index.h"
#include "rules/api/signatures/claims.h"

namespace checkdocs::rules {
namespace {

struct ShownDefinition {
  std::string_view name;
  std::string_view type;  // the class that it is indented under
  std::string_view arguments;
  bool has_body = false;
};

// Whether more than a docstring, comments and an ellipsis follows the `)`.
bool starts_body(std::string_view rest) {
  static const Regex filler(R"re(^[^\n]*(?:\s+|#[^\n]*|\.\.\.|"""(?s:.*?)"""|'''(?s:.*?)''')*)re");
  static const Regex next_definition(R"(^(?:@|def |async def |class |$))");
  return !next_definition.is_in(rest.substr(filler.find(rest)[0].size()));
}

// By their lines, since a bare signature does not parse.
std::vector<ShownDefinition> shown_definitions(std::string_view code) {
  static const Regex header(R"((?m)^( *)(?:async )?(def|class) (\w+)(\(?))");
  constexpr size_t longest_definition = 8192;
  std::vector<ShownDefinition> shown;
  std::string_view type;
  for (const Match& match : header.find_all(code)) {
    if (match[1].empty()) type = match[2] == "class" ? match[3] : "";
    const auto open = static_cast<size_t>(match[4].data() - code.data());
    const auto near = code.substr(0, open + longest_definition);
    const size_t close = match[2] == "def" && !match[4].empty() ? closing_bracket(near, open) : npos;
    if (close == npos || (type.empty() && !match[1].empty()) || match[1].size() > 4) continue;
    shown.push_back({match[3], type, code.substr(open + 1, close - open - 1), starts_body(near.substr(close))});
  }
  return shown;
}

// Whether the words above a fence say that it shows this, and so it is not the reader's own code.
bool is_introduced(std::string_view name, const Block& fence, const Document& document) {
  const auto names_it = [&](const Block* block) {
    return block && block->is_prose() && find_word(block->text.view(), name) != npos;
  };
  BlockId id = document.id_of(fence);
  if (const Block* parent = document.at(fence.parent); parent && parent->kind == Block::Kind::directive) --id;
  return names_it(document.at(fence.section)) || names_it(document.at(id - 1));
}

void judge_definition(const ShownDefinition& shown, const Block& fence, const PageJudge& judge) {
  const auto key = shown.type.empty() ? shown.name : shown.type;
  if (!is_distinctive(key, judge.context) || !judge.context.code.view<WordIndex>().is_alive(key)) return;
  if (shown.has_body && !is_introduced(key, fence, judge.page.document())) return;
  const std::string name = shown.type.empty() ? std::string(key) : fmt::format("{}.{}", shown.type, shown.name);
  const Resolution ours = judge.resolver().resolve(name, {.language = Language::python});
  const auto is_product = [](const Symbol& one) { return one.place.file->role() == Role::product; };
  // The fence shows the `def` as it is written, whatever its decorators make of it.
  std::vector<Signature> signatures;
  for (const Symbol& one : ours.symbols) {
    if (one.kind != Symbol::Kind::function || !is_product(one) || !one.definition->has_parameters) return;
    if (shown.has_body && shown.type.empty() && one.parent) return;  // the reader's function, and our method
    signatures.push_back({one.definition->parameters, one.place, one.definition});
    auto& parameters = signatures.back().parameters;
    if (!parameters.empty() && is_one_of(parameters.front().name, {"self", "cls"}))
      parameters.erase(parameters.begin());
  }
  auto written = parse_python_parameters(shown.arguments);
  if (!written || signatures.empty() || !judge.is_about_the_present(fence)) return;
  if (shown.has_body && !shares_a_name(*written, signatures)) return;
  shift_spans(*written, 0, fence.text.range_of(shown.arguments).begin);
  judge.record(compare_python(*written, signatures, Formality::declaration, judge.resolver()), name, fence.text,
               fence.text.range_of(shown.name), false);
}

void judge_declaration(const Definition& shown, const Block& fence, const PageJudge& judge) {
  if (!shown.has_parameters || !shown.node.is("declaration") || shown.type.empty() || !names_all(shown.parameters) ||
      !is_distinctive(shown.name, judge.context) || !is_introduced(shown.name, fence, judge.page.document())) {
    return;
  }
  const Resolution ours = judge.resolver().resolve(shown.name, {.language = Language::cpp});
  if (!ours.found() || ours.symbols.front().place.file->role() != Role::product) return;
  const auto signatures = cpp_overloads(ours.symbols.front(), shown.name, judge.context);
  if (!shares_a_name(shown.parameters, signatures) || !judge.is_about_the_present(fence)) return;
  judge.record(compare_cpp(shown.parameters, signatures, false, judge.resolver()), shown.name, fence.text,
               shown.name_span, false);
}

void judge_cpp_fence(const Block& fence, const PageJudge& judge) {
  static const Regex prototype(R"((?m)^[\w:<>,*& ]+[ *&]\w+\(\s*[\w:<>]+[ *&]+\w[^;{]*\)[\w ]*;)");
  if (!prototype.is_in(fence.text.view())) return;
  const Tree tree(Language::cpp, fence.text.view());
  const Definitions snippet = read_definitions(tree);
  for (const Definition& shown : snippet.top.members) judge_declaration(shown, fence, judge);
}

}  // namespace

void judge_fenced_definitions(const PageJudge& judge) {
  if (judge.page.language() == Language::notebook) return;
  for (const Block& block : judge.page.document().blocks) {
    if (block.kind != Block::Kind::code) continue;
    const Language language = block.name.empty() ? Language::python : language_of_fence(block.name);
    if (language == Language::cpp) judge_cpp_fence(block, judge);
    if (language != Language::python || !contains(block.text.view(), "def ")) continue;
    for (const ShownDefinition& shown : shown_definitions(block.text.view())) judge_definition(shown, block, judge);
  }
}

}  // namespace checkdocs::rules
