#include "engine/silencing.h"

#include "base/path.h"
#include "engine/findings.h"
#include "engine/suppression.h"
#include "prose/document.h"
#include "rules/table.h"
#include "source/uncommitted.h"

namespace checkdocs {
namespace {

using Kind = Block::Kind;

struct Insertion {
  size_t offset;
  std::string text;
  bool is_whole_file = false;
};

// Empty if the format has none.
std::string comment_in(const File& file, std::string_view words) {
  switch (file.language()) {
    case Language::markdown:
      return fmt::format("<!-- {} -->", words);
    case Language::rst:
      return fmt::format(".. {}", words);
    case Language::cpp:
      return fmt::format("// {}", words);
    case Language::python:
    case Language::shell:
    case Language::cmake:
    case Language::make:
    case Language::toml:
    case Language::yaml:
      return suffix_of(file.path()) == ".json" ? "" : fmt::format("# {}", words);
    default:
      return "";
  }
}

// From the innermost block outwards: at the end of a line of Markdown prose, or else above a block that starts a line.
std::vector<Insertion> places_in_doc(const File& file, size_t offset, const std::string& comment) {
  const Text& text = file.text();
  const bool is_markdown = file.language() == Language::markdown;
  const Span line = text.line_span(text.line_of(offset));
  const bool ends_in_break = text.slice(line).ends_with("  ") || text.slice(line).ends_with('\\');
  std::vector<Insertion> places;
  const auto& blocks = file.document().blocks;
  for (auto block = blocks.rbegin(); block != blocks.rend(); ++block) {
    if (!block->span.contains(offset)) continue;
    if (is_markdown && !ends_in_break && (block->kind == Kind::paragraph || block->kind == Kind::cell)) {
      const auto row = trim_right(text.slice(line));
      const bool is_fenced_row = block->kind == Kind::cell && row.ends_with('|');
      places.push_back(is_fenced_row ? Insertion{line.begin + row.size() - 1, comment + " "}
                                     : Insertion{line.end, " " + comment});
    }
    const size_t start = text.line_span(text.line_of(block->span.begin)).begin;
    const auto lead = text.slice({start, block->span.begin});
    const bool is_part = block->kind == Kind::cell || block->kind == Kind::row || block->kind == Kind::item ||
                         block->kind == Kind::front_matter;
    if (is_part || !trim(lead, is_markdown ? " \t>" : " \t").empty()) continue;
    // RST would read a block that is indented further as the comment's body.
    const auto indent = text.view().substr(start, text.view().find_first_not_of(" \t", start) - start);
    places.push_back(
        {start, is_markdown ? fmt::format("{}{}\n", lead, comment) : fmt::format("{}{}\n\n", indent, comment)});
  }
  if (places.empty() && is_markdown) places.push_back({line.begin, "\n" + comment + "\n"});
  return places;
}

// The reader of suppressions is the judge of where one may stand.
bool silences(const Project& project, const File& file, const Insertion& insertion, size_t offset, const Rule& rule) {
  std::string text(file.text().view());
  text.insert(insertion.offset, insertion.text);
  const auto snapshot = with_buffers(project.source, {{file.path(), text}}).snapshot;
  const File edited(*find_entry(*snapshot, file.path()), snapshot, file.role());
  const size_t moved = offset + (insertion.offset <= offset ? insertion.text.size() : 0);
  return is_suppressed(edited, edited.text().line_of(moved), rule);
}

}  // namespace

std::optional<Silencer> silencer_for(const Project& project, const Finding& finding) {
  const File* file = project.files->find(finding.location.file);
  const Rule* rule = find_rule(finding.rule);
  if (!file || !rule || comment_in(*file, "").empty()) return std::nullopt;
  const auto comment = [&](std::string_view verb) {
    return comment_in(*file, fmt::format("check-docs: {}[{}]", verb, finding.rule));
  };

  const Text& text = file->text();
  const size_t offset = text.offset(finding.location.begin);
  const Span line = text.line_span(finding.location.begin.line);
  std::vector<Insertion> places;
  if (is_doc(file->language())) {
    places = places_in_doc(*file, offset, comment("ignore"));
  } else if (!text.slice(line).ends_with('\\')) {
    places.push_back({line.end, "  " + comment("ignore")});
  }
  const std::string gap = text.view().ends_with('\n') ? "\n" : "\n\n";
  places.push_back({text.view().size(), gap + comment("ignore-file") + "\n", true});

  for (auto& place : places) {
    if (!silences(project, *file, place, offset, *rule)) continue;
    return Silencer{{locate({file, {place.offset, place.offset}}), std::move(place.text)}, place.is_whole_file};
  }
  return std::nullopt;
}

}  // namespace checkdocs
