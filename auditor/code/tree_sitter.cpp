#include <tree_sitter/api.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>

#include "base/bytes.h"
#include "base/cache.h"
#include "base/limits.h"
#include "base/strings.h"
#include "code/cpp_macros.h"
#include "code/parsers.h"

extern "C" {
const TSLanguage* tree_sitter_python();
const TSLanguage* tree_sitter_cuda();
const TSLanguage* tree_sitter_bash();
}

namespace checkdocs {
namespace {

constexpr size_t smallest_cached = 2048;  // a shorter text is parsed sooner than its tree is fetched

struct Grammar {
  const TSLanguage* language;
  Tree::Names names;

  explicit Grammar(const TSLanguage* grammar) : language(grammar) {
    for (uint32_t symbol = 0; symbol < ts_language_symbol_count(language); ++symbol) {
      names.kinds.emplace_back(ts_language_symbol_name(language, static_cast<TSSymbol>(symbol)));
    }
    names.kinds.emplace_back("ERROR");
    names.fields.emplace_back();
    for (uint32_t field = 1; field <= ts_language_field_count(language); ++field) {
      names.fields.emplace_back(ts_language_field_name_for_id(language, static_cast<TSFieldId>(field)));
    }
  }
};

const Grammar& grammar_of(Language language) {
  static const Grammar python(tree_sitter_python());
  static const Grammar cpp(tree_sitter_cuda());  // the C++ grammar plus CUDA
  static const Grammar shell(tree_sitter_bash());
  return language == Language::python ? python : language == Language::cpp ? cpp : shell;
}

// What tree-sitter has asked for in this thread's parse, whether or not it has freed it since.
thread_local size_t allocated_bytes = 0;

size_t counted(size_t size) {
  allocated_bytes += size;
  return size;
}

void count_allocations() {
  static std::once_flag installed;
  std::call_once(installed, [] {
    const auto allocate = [](size_t size) { return std::malloc(counted(size)); };
    const auto allocate_zeroed = [](size_t count, size_t size) { return std::calloc(1, counted(count * size)); };
    const auto reallocate = [](void* block, size_t size) { return std::realloc(block, counted(size)); };
    ts_set_allocator(allocate, allocate_zeroed, reallocate, std::free);
  });
  allocated_bytes = 0;
}

// Some inputs make the parser slow, some make its lexer reread without ever reporting progress, and some make each
// recovery from an error copy all that was skipped before. All three are counted.
struct Budget {
  std::string_view text;
  size_t bytes_left = 64 * text.size() + 65536;                // real files need under 4 times their size
  size_t ticks_left = 20000;                                   // real files need under 5,700
  static constexpr size_t most_allocated = size_t{256} << 20;  // real files need under 70 MiB

  bool spent() const { return bytes_left == 0 || ticks_left == 0 || allocated_bytes > most_allocated; }

  static const char* read(void* payload, uint32_t offset, TSPoint /*point*/, uint32_t* length) {
    auto& budget = *static_cast<Budget*>(payload);
    const auto chunk = budget.text.substr(std::min<size_t>(offset, budget.text.size()), budget.spent() ? 0 : 256);
    budget.bytes_left -= std::min(budget.bytes_left, chunk.size());
    *length = static_cast<uint32_t>(chunk.size());
    return chunk.data();
  }

  static bool tick(TSParseState* state) {
    auto& budget = *static_cast<Budget*>(state->payload);
    if (budget.ticks_left > 0) --budget.ticks_left;
    return budget.spent();
  }
};

using ParsedTree = std::unique_ptr<TSTree, decltype(&ts_tree_delete)>;

ParsedTree parse(const Grammar& grammar, std::string_view text) {
  count_allocations();
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), grammar.language);
  Budget budget{text};
  ParsedTree tree(
      ts_parser_parse_with_options(parser.get(), nullptr, {&budget, Budget::read, TSInputEncodingUTF8, nullptr},
                                   {&budget, Budget::tick}),
      ts_tree_delete);
  if (budget.spent()) tree.reset();
  return tree;
}

Syntax flatten(const TSTree& tree, const Tree::Names& names) {
  std::vector<Tree::Slot> slots;
  std::vector<Span> comments;
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(&tree));
  std::vector<uint32_t> open;
  do {
    const TSNode node = ts_tree_cursor_current_node(&cursor);
    const auto symbol = static_cast<uint16_t>(std::min<size_t>(ts_node_symbol(node), names.kinds.size() - 1));
    const TSFieldId field = ts_tree_cursor_current_field_id(&cursor);
    if (names.kinds[symbol] == "comment") {
      comments.push_back({ts_node_start_byte(node), ts_node_end_byte(node)});
    } else if ((ts_node_is_named(node) || field != 0) && names.kinds[symbol] != "line_continuation") {
      const auto index = static_cast<uint32_t>(slots.size());
      slots.push_back({ts_node_start_byte(node), ts_node_end_byte(node), open.empty() ? 0 : open.back(), index + 1,
                       symbol, static_cast<uint8_t>(field), ts_node_has_error(node)});
      if (open.size() < limits::nesting && names.kinds[symbol] != "string_content" &&
          ts_tree_cursor_goto_first_child(&cursor)) {
        open.push_back(index);
        continue;
      }
    }
    while (!open.empty() && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      ts_tree_cursor_goto_parent(&cursor);
      slots[open.back()].after = static_cast<uint32_t>(slots.size());
      open.pop_back();
    }
  } while (!open.empty());
  ts_tree_cursor_delete(&cursor);
  slots.shrink_to_fit();
  return {&names, std::move(slots), std::move(comments)};
}

}  // namespace

std::optional<Syntax> parse_with_grammar(Language language, std::string_view text) {
  const Grammar& grammar = grammar_of(language);
  const std::string kind = "tree " + std::to_string(static_cast<int>(language));
  const bool is_worth_keeping = text.size() >= smallest_cached && Cache::shared().is_open();
  if (const auto stored = is_worth_keeping ? Cache::shared().get(kind, text) : std::nullopt) {
    ByteReader reader(*stored);
    return Syntax{&grammar.names, reader.array<Tree::Slot>(), reader.array<Span>()};
  }
  const auto tree = language == Language::cpp ? parse(grammar, blank_attribute_macros(text)) : parse(grammar, text);
  if (!tree) return std::nullopt;
  Syntax syntax = flatten(*tree, grammar.names);
  if (is_worth_keeping) {
    ByteWriter writer;
    writer.array(syntax.slots);
    writer.array(syntax.comments);
    Cache::shared().put(kind, text, writer.bytes());
  }
  return syntax;
}

}  // namespace checkdocs
