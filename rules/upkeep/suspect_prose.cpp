// A section whose cited code has changed since the section was last edited. No rule can tell whether its words still
// hold, so this is the list for a person to read.
#include <set>

#include "base/parallel.h"
#include "code/definitions.h"
#include "graph/history/line_age.h"
#include "graph/resolver/resolver.h"
#include "prose/listings.h"
#include "prose/stance.h"
#include "rules/rule.h"

namespace checkdocs {
namespace {

struct Citation {
  std::string name;
  Place code;
  size_t changed_lines = 0;
  size_t latest_change = npos;  // a state of the timeline
};

struct Section {
  const File* page = nullptr;
  const Block* heading = nullptr;
  size_t last_edit = npos;
  std::vector<Citation> citations;
  size_t changed_lines = 0;
};

class Ages {
 public:
  explicit Ages(const Timeline& timeline) : timeline_(timeline) {}

  struct Line {
    size_t number;
    size_t state;  // that wrote it; npos if that is out of reach
  };

  // Without the blank ones.
  std::vector<Line> of(Place place) const {
    const auto& ages = files_.get(place.file->path(), [&] { return line_ages(timeline_, *place.file); });
    const size_t last = std::min(ages.size(), place.file->text().line_of(std::max<size_t>(place.span.end, 1) - 1));
    std::vector<Line> lines;
    for (size_t line = place.line(); line <= last; ++line) {
      if (!trim(place.file->text().line(line)).empty()) lines.push_back({line, ages[line - 1].value_or(npos)});
    }
    return lines;
  }

 private:
  const Timeline& timeline_;
  LazyMap<std::vector<std::optional<size_t>>> files_;
};

// The one source file, class or function of the product that a code span names.
Place cited_code(std::string_view name, const Codebase& code) {
  const auto paths = code.files().ending_with(name);
  if (const File* file = paths.size() == 1 ? code.files().find(paths.front()) : nullptr) {
    const bool is_product = is_source(file->language()) && file->role() == Role::product;
    return is_product ? Place{file, {0, file->text().view().size()}} : Place();
  }
  // A plain word is as likely to be English, or another project's.
  const bool is_specific = name.find_first_of("_.:") != npos || name.substr(1) != lower(name.substr(1));
  if (!is_specific || contains(name, ' ')) return {};
  const Resolution resolution = code.view<Resolver>().resolve(name);
  for (const Symbol& symbol : resolution.symbols) {
    const bool has_body = symbol.kind == Symbol::Kind::function || symbol.kind == Symbol::Kind::type;
    if (resolution.symbols.size() > 2 || !has_body || !symbol.definition) continue;
    if (symbol.place.file->role() == Role::product) return {symbol.place.file, symbol.definition->node.span()};
  }
  return {};
}

void add_citations(const Block& block, Section& section, const Codebase& code) {
  for (const Listed& listed : code_names(block)) {
    const Place cited = cited_code(listed.name, code);
    const auto is_same = [&](const Citation& other) {
      return other.code.file == cited.file && other.code.span == cited.span;
    };
    if (cited && std::ranges::none_of(section.citations, is_same)) {
      section.citations.push_back({std::string(listed.name), cited});
    }
  }
}

void count_changes(Section& section, Span text, const Ages& ages) {
  for (const auto line : ages.of({section.page, text})) section.last_edit = std::min(section.last_edit, line.state);
  std::set<std::pair<const File*, size_t>> counted;  // a file and a function in it may both be cited
  for (Citation& citation : section.citations) {
    for (const auto line : ages.of(citation.code)) {
      if (line.state >= section.last_edit) continue;
      ++citation.changed_lines;
      citation.latest_change = std::min(citation.latest_change, line.state);
      counted.emplace(citation.code.file, line.number);
    }
  }
  section.changed_lines = counted.size();
  std::erase_if(section.citations, [](const Citation& citation) { return citation.changed_lines == 0; });
  std::ranges::stable_sort(section.citations, std::greater(), &Citation::changed_lines);
}

std::vector<Section> suspect_sections(const File& page, const Codebase& code, const Ages& ages) {
  const Document& document = page.document();
  std::vector<Section> sections;
  if (is_record_page(page.path(), document)) return sections;
  for (const Block& block : document.blocks) {
    if (block.kind == Block::Kind::heading) sections.push_back({&page, &block});
    const bool is_present = page.facts(read_stances).of_block[document.id_of(block)] == Stance::present;
    if (!sections.empty() && is_present) add_citations(block, sections.back(), code);
  }
  for (size_t at = 0; at < sections.size(); ++at) {
    const size_t end = at + 1 < sections.size() ? sections[at + 1].heading->span.begin : page.text().view().size();
    if (!sections[at].citations.empty()) count_changes(sections[at], {sections[at].heading->span.begin, end}, ages);
  }
  std::erase_if(sections, [](const Section& section) { return section.changed_lines == 0; });
  return sections;
}

Verdict judge(const Section& section, std::string_view title, size_t rank, size_t count, const Timeline& timeline) {
  constexpr size_t most_cited = 5;
  Verdict verdict = drifted("{} that \"{}\" cites changed after it was last edited (rank {} of {})",
                            count_of(section.changed_lines, "line") + " of the code", title, rank, count)
                        .fixed_by("Read the section against that code; editing it clears this finding");
  for (const Citation& citation : std::span(section.citations).first(std::min(most_cited, section.citations.size()))) {
    const Commit commit = timeline.commit(citation.latest_change);
    const auto when =
        commit.id.empty() ? "not yet committed" : fmt::format("last in \"{}\" ({})", commit.subject, commit.date);
    verdict.evidence.push_back(
        {fmt::format("`{}`: {}, {}", citation.name, count_of(citation.changed_lines, "line"), when),
         citation.code.file->path(), citation.code.line(), commit.id});
  }
  return verdict;
}

void run(const Context& context, Ledger& ledger) {
  const Timeline& timeline = *context.code.source().timeline;
  if (timeline.reach() == Timeline::Reach::none) {
    ledger.not_checked("suspect-prose", "it needs the repository's history");
    return;
  }
  const Ages ages(timeline);
  std::vector<Section> sections;
  for (auto& found :
       parallel_map(context.pages, [&](const File* page) { return suspect_sections(*page, context.code, ages); })) {
    std::ranges::move(found, std::back_inserter(sections));
  }
  std::ranges::stable_sort(sections, std::greater(), &Section::changed_lines);
  for (size_t at = 0; at < sections.size(); ++at) {
    const Excerpt& heading = sections[at].heading->text;
    const std::string title = join(split_words(heading.view()), " ");
    ledger.record({sections[at].page, heading.source()}, title,
                  judge(sections[at], title, at + 1, sections.size(), timeline));
  }
}

}  // namespace

namespace rules {
extern const Rule suspect_prose{.id = "suspect-prose",
                                .family = "upkeep",
                                .severity = Severity::info,
                                .summary = "A section whose cited code has changed since it was last edited",
                                .run = run,
                                .only_if_selected = true};
}

}  // namespace checkdocs
