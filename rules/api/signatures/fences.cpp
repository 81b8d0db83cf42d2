// A fence that shows the `def` of one of our functions.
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

bool starts_body(std::string_view rest) {
  static const Regex nothing(R"(^[^\n]*?(?:: *\.\.\.)? *(?:#.*)?(?:\n\s*(?:\.\.\.|"""|'''|def |class |@|#|$)|$))");
  return !nothing.is_in(rest);
}

// By their lines, since a bare signature does not parse.
std::vector<ShownDefinition> shown_definitions(std::string_view code) {
  static const Regex header(R"((?m)^( *)(?:async )?(def|class) (\w+)(\(?))");
  std::vector<ShownDefinition> shown;
  std::string_view type;
  for (const Match& match : header.find_all(code)) {
    if (match[1].empty()) type = match[2] == "class" ? match[3] : "";
    const auto open = static_cast<size_t>(match[4].data() - code.data());
    const size_t close = match[2] == "def" && !match[4].empty() ? closing_bracket(code, open) : npos;
    if (close == npos || (type.empty() && !match[1].empty()) || match[1].size() > 4) continue;
    shown.push_back({match[3], type, code.substr(open + 1, close - open - 1), starts_body(code.substr(close))});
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
  const size_t offset = fence.text.range_of(shown.arguments).begin;
  for (Parameter& parameter : *written) parameter.span = {parameter.span.begin + offset, parameter.span.end + offset};
  judge.record(compare_python(*written, signatures, Formality::declaration, judge.resolver()), name, fence.text,
               fence.text.range_of(shown.name), false);
}

}  // namespace

void judge_fenced_definitions(const PageJudge& judge) {
  if (judge.page.language() == Language::notebook) return;
  for (const Block& block : judge.page.document().blocks) {
    if (block.kind != Block::Kind::code || !contains(block.text.view(), "def ")) continue;
    if (!block.name.empty() && language_of_fence(block.name) != Language::python) continue;
    for (const ShownDefinition& shown : shown_definitions(block.text.view())) judge_definition(shown, block, judge);
  }
}

}  // namespace checkdocs::rules
