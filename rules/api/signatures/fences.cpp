// A fence that shows the `def` or the declaration of one of our functions.
#include "base/regex.h"
#include "code/definitions.h"
#include "code/literals.h"
#include "graph/resolver/answers.h"
#include "graph/word_index.h"
#include "rules/api/signatures/parameter_lists.h"

namespace checkdocs::rules {
namespace {

struct ShownDefinition {
  std::string_view name;
  std::string_view type;  // the class that it is indented under
  std::string_view arguments;
  bool has_body = false;
  std::string_view rest;       // of the fence, from the `)` on
  std::string_view decorator;  // the nearest, of a function outside a class
};

// Whether more than a docstring, comments and an ellipsis follows the `)`.
bool starts_body(std::string_view rest, size_t indent) {
  static const Regex filler(R"re(^[^\n]*(?:\s+|#[^\n]*|\.\.\.|"""(?s:.*?)"""|'''(?s:.*?)''')*)re");
  static const Regex next_definition(R"(^(?:@|def |async def |class |$))");
  const auto filled = filler.find(rest)[0];
  const auto next = rest.substr(filled.size());
  return !next_definition.is_in(next) || (!next.empty() && after_last(filled, "\n").size() > indent);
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
    const auto line_above = trim(after_last(trim_right(code.substr(0, span_in(code, match[0]).begin)), "\n"));
    shown.push_back({match[3], type, code.substr(open + 1, close - open - 1),
                     starts_body(near.substr(close), match[1].size()), near.substr(close),
                     type.empty() && line_above.starts_with('@') ? before(line_above.substr(1), "(") : ""});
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

// Whether a function that is shown with a body has a line of ours, and so is no namesake that the page makes up.
bool shares_a_line(std::string_view rest, const Definition& ours) {
  constexpr size_t shortest_line = 12;
  const auto body = ours.node.field("body").text();
  for (const auto line : split_lines(after(before(before(rest, "\ndef "), "\n    def "), "\n"))) {
    const auto words = trim(line, " \t\"'");
    if (words.size() >= shortest_line && contains(body, words)) return true;
  }
  return false;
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
    // The reader's function is named after our method, or registers itself as a handler or a hook.
    if (shown.has_body && shown.type.empty() && one.parent) return;
    if (shown.has_body && !shares_a_line(shown.rest, *one.definition)) return;
    if (!shown.decorator.empty() &&
        !is_one_of(last_name(shown.decorator), {"overload", "staticmethod", "classmethod"}) &&
        !one.definition->has_decorator(last_name(shown.decorator)))
      return;
    signatures.push_back({one.definition->parameters, one.place, one.definition});
    auto& parameters = signatures.back().parameters;
    if (!parameters.empty() && is_one_of(parameters.front().name, {"self", "cls"}))
      parameters.erase(parameters.begin());
  }
  auto written = parse_python_parameters(shown.arguments);
  if (!written || signatures.empty() || !judge.is_about_the_present(fence)) return;
  // Whoever writes a callback chooses its names.
  const auto& real = signatures.front().parameters;
  const bool may_be_renamed = shown.has_body || (written->size() == real.size() && !real.empty() &&
                                                 !is_alike(written->back().name, real.back().name));
  if (!shares_a_name(*written, signatures) && (may_be_renamed || !is_introduced(key, fence, judge.page.document())))
    return;
  shift_spans(*written, 0, fence.text.range_of(shown.arguments).begin);
  // With a body or an ellipsis it retells the code, and is free to simplify.
  const auto formality = shown.has_body || find_parameter(*written, "") ? Formality::sketch : Formality::declaration;
  judge.record(compare_python(*written, signatures, formality, judge.resolver()), name, fence.text,
               fence.text.range_of(shown.name), false);
}

struct CppFence {
  const Block& fence;
  const PageJudge& judge;

  // What a name is in the product, if it is there.
  Resolution ours(std::string_view name) const {
    Resolution answer = judge.resolver().resolve(name, {.language = Language::cpp});
    return answer.found() && answer.symbols.front().place.file->role() == Role::product ? answer : Resolution();
  }

  static bool is_prototype(const Definition& shown) {
    return shown.kind == Definition::Kind::function && shown.has_parameters && !shown.node.is("function_definition") &&
           !shown.type.empty() && names_all(shown.parameters);
  }

  // `name` is the function's, with as much of its owner as tells it from its namesakes.
  void compare(const Definition& shown, const Resolution& function, std::string_view name) const {
    if (!function.found()) return;
    const auto signatures = cpp_overloads(function.symbols.front(), name, judge.context);
    if (!shares_a_name(shown.parameters, signatures) || !judge.is_about_the_present(fence)) return;
    judge.record(compare_cpp(shown.parameters, signatures, Formality::sketch, judge.resolver()), name, fence.text,
                 shown.name_span, false);
  }

  // A class of the same name is ours if ours has most of the methods shown.
  void judge_class(const Definition& shown) const {
    const auto is_method = [&](const Definition& member) {
      return member.kind == Definition::Kind::function && member.name != shown.name;
    };
    if (std::ranges::none_of(shown.members, is_prototype)) return;
    const Resolution type = ours(shown.name);
    if (type.symbols.size() != 1 || type.symbols.front().kind != Symbol::Kind::type) return;
    const auto in_ours = [&](const Definition& member) {
      return judge.resolver().member(type.symbols.front(), member.name);
    };
    const auto shared = std::ranges::count_if(
        shown.members, [&](auto& member) { return is_method(member) && in_ours(member).found(); });
    if (shared * 2 <= std::ranges::count_if(shown.members, is_method)) return;
    if (shared < 2 && !is_introduced(shown.name, fence, judge.page.document())) return;
    for (const Definition& member : shown.members) {
      if (is_prototype(member)) compare(member, in_ours(member), fmt::format("{}::{}", shown.name, member.name));
    }
  }

  // `holder` is the fence, a namespace in it, or the `Class` of `void Class::method(int a);`.
  void judge_members(const Definition& holder) const {
    for (const Definition& shown : holder.members) {
      if (shown.kind == Definition::Kind::name_space) judge_members(shown);
      if (shown.kind == Definition::Kind::type) judge_class(shown);
      if (!is_prototype(shown)) continue;
      const std::string name = qualify(holder.name, shown.name, Language::cpp);
      if (!holder.name.empty() ||
          (is_distinctive(name, judge.context) && is_introduced(name, fence, judge.page.document()))) {
        compare(shown, ours(name), name);
      }
    }
  }
};

void judge_cpp_fence(const Block& fence, const PageJudge& judge) {
  static const Regex prototype(R"((?m)^[\w:<>,*& ]*[\w>*&][ *&]+[\w:]+\(\s*[\w:<>]+[ *&]+\w[^;{]*\)[\w =]*;)");
  if (!prototype.is_in(fence.text.view())) return;
  const Tree tree(Language::cpp, fence.text.view());
  CppFence{fence, judge}.judge_members(read_definitions(tree).top);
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
