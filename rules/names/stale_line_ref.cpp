// A reference to a line of a file that no longer shows what it was written to show.

#include "base/path.h"
#include "code/literals.h"
#include "graph/history/line_age.h"
#include "graph/history/past_text.h"
#include "graph/word_index.h"
#include "rules/names/claims.h"

namespace checkdocs::rules {
namespace {

constexpr size_t tolerance = 2;        // a reader who lands this near finds the place
constexpr size_t telling_length = 12;  // of a line that can be recognised elsewhere

// The ages of each page's lines, which depend on history and so are no facts of the page.
struct PageAges {
  explicit PageAges(const Docs& /*docs*/) {}
  LazyMap<std::vector<std::optional<size_t>>> of_page;
};

const File* find_file(const NameClaim& claim) {
  const Files& files = claim.context.code.files();
  const std::string& path = claim.mention.path;
  for (const auto folder : {std::string_view(), folder_of(claim.page.path())}) {
    if (const auto whole = resolve_path(folder, path); whole && files.find(*whole)) return files.find(*whole);
  }
  const auto tails = files.ending_with(path);
  return tails.size() == 1 ? files.find(tails.front()) : nullptr;
}

// The line that was meant, as the file had it when the reference was written, and the commit that wrote that.
std::optional<std::pair<std::string, Commit>> line_as_written(const NameClaim& claim, const File& file) {
  const Timeline& timeline = *claim.context.code.source().timeline;
  const auto& ages = claim.context.docs.view<PageAges>().of_page.get(claim.page.path(),
                                                                     [&] { return line_ages(timeline, claim.page); });
  const auto state = ages.at(claim.page.text().line_of(claim.mention.span.begin) - 1);
  const auto text = state ? past_text(timeline, *state, file.path()) : std::nullopt;
  if (!text) return std::nullopt;
  return std::pair(std::string(trim(text->line(claim.mention.lines.begin))), timeline.commit(*state));
}

std::vector<size_t> lines_equal_to(const Text& text, std::string_view wanted) {
  std::vector<size_t> lines;
  for (size_t line = 1; line <= text.line_count(); ++line) {
    if (trim(text.line(line)) == wanted) lines.push_back(line);
  }
  return lines;
}

bool is_near(size_t line, Span lines) { return line + tolerance >= lines.begin && line <= lines.end + tolerance; }

// The name that the reference is attached to, as in "`name` (`file.py:12`)", if the file defines it.
std::string_view attached_name(const NameClaim& claim, const File& file) {
  constexpr size_t longest_gap = 6;
  const Mention* previous = &claim.mention == &claim.claims.mentions().front() ? nullptr : &claim.mention - 1;
  if (!previous || previous->kind != Mention::Kind::name || previous->block != claim.mention.block ||
      previous->offset + previous->text.size() + longest_gap < claim.mention.offset) {
    return {};
  }
  const auto name = last_name(previous->text);
  return holds(claim.context.code.view<WordIndex>().files_with(name, use::definition), &file) ? name
                                                                                              : std::string_view();
}

// Whether the lines name it, or lie in the indented body below a line that does.
bool shows(const Text& text, Span lines, std::string_view name) {
  for (size_t line = lines.begin - std::min(tolerance, lines.begin - 1); line <= lines.end + tolerance; ++line) {
    if (find_word(text.line(line), name) != npos) return true;
  }
  size_t indent = npos;
  for (size_t line = lines.begin; line > 0 && indent > 0; --line) {
    const auto content = text.line(line);
    const size_t own = content.find_first_not_of(" \t");
    if (own >= indent || contains("){#", content[own])) continue;
    if (find_word(content, name) != npos) return true;
    indent = own;
  }
  return false;
}

size_t line_defining(const File& file, std::string_view name) {
  for (const Word& word : scan_words(file.language(), file.text().view())) {
    if (word.text == name) return file.text().line_of(file.text().span_of(word.text).begin);
  }
  return 1;
}

Verdict point_to(Verdict verdict, const Mention& mention, size_t line) {
  const std::string reference = fmt::format("{}:{}", mention.path, line);
  // The far end of a range may have moved by more.
  return mention.lines.empty() ? std::move(verdict).replace_with(reference)
                               : std::move(verdict).fixed_by("Start the range at " + reference);
}

std::optional<Verdict> judge(const NameClaim& claim) {
  const Mention& mention = claim.mention;
  const File* file = find_file(claim);
  if (!file || file->is_unreadable() || mention.lines.begin == 0)
    return unknown("no one file of the repository has this name");
  if (mention.form == Mention::Form::code) return unknown("among code it is likely a tool's input or output");
  if (auto excuse = claim.excuse()) return unknown(std::move(*excuse));
  if (claim.claims.is_illustration(mention)) return unknown("it is only an illustration");
  const Text& text = file->text();
  const Span lines{mention.lines.begin, std::min(mention.lines.end, text.line_count())};
  const auto at = [&](size_t line) { return Place{file, text.line_span(line)}; };
  const auto written = line_as_written(claim, *file);

  if (lines.begin > text.line_count()) {
    if (written && written->first.empty() && !contains(mention.path, '/'))
      return unknown("another file of this name may be meant");
    return drifted("`{}` is past the end of the file", mention.text)
        .because(fmt::format("{} has {}", file->path(), count_of(text.line_count(), "line")))
        .fixed_by("Name the function instead of its line");
  }
  const auto name = attached_name(claim, *file);
  if (!name.empty()) {
    if (shows(text, lines, name)) return verified(at(lines.begin), fmt::format("`{}` is there", name));
    const size_t line = line_defining(*file, name);
    return point_to(
        drifted("`{}` is not at `{}`", name, mention.text).because(fmt::format("it is on line {}", line), at(line)),
        mention, line);
  }
  if (!written) return unknown("history does not reach back to when this was written");
  const auto now = lines_equal_to(text, written->first);
  if (std::any_of(now.begin(), now.end(), [&](size_t line) { return is_near(line, lines); })) {
    return verified(at(lines.begin), "the line holds what it held when this was written");
  }
  if (now.size() != 1 || written->first.size() < telling_length)
    return unknown("the line has changed beyond recognition");
  auto verdict = drifted("`{}` no longer points at the same code", mention.text)
                     .because(fmt::format("when this was written the line held `{}`, which is now on line {}",
                                          written->first, now[0]),
                              at(now[0]));
  verdict.evidence.back().commit = written->second.id;
  return point_to(std::move(verdict), mention, now[0]);
}

void run(const Context& context, Ledger& ledger) { judge_mentions(context, ledger, Mention::Kind::line, judge); }

}  // namespace

extern const Rule stale_line_ref{"stale-line-ref", "names", Severity::warning,
                                 "A line number that the code has moved from", run};

}  // namespace checkdocs::rules
