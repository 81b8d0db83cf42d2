#include "graph/site/labels.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/spelling.h"
#include "graph/history/past_text.h"
#include "prose/references.h"
#include "prose/slugs.h"

namespace checkdocs {
namespace {

Place place_in(const StringMap<Place>& names, std::string_view name) {
  const Place* place = lookup(names, reference_key(name));
  return place ? *place : Place();
}

// As an identifier.
std::string spelled(std::string_view key) { return replace_all(replace_all(key, "-", "_"), " ", "_"); }

// The line at which a text defines a label, or 0.
size_t line_of_label(std::string_view text, std::string_view key) {
  for (const auto name : scan_labels(text)) {
    if (reference_key(name) == key) return static_cast<size_t>(std::count(text.data(), name.data(), '\n')) + 1;
  }
  return 0;
}

}  // namespace

Labels::Labels(const Docs& docs) : docs_(docs) {
  for (const File* page : docs.pages()) add_page(*page);
}

void Labels::add_page(const File& page) {
  const Document& document = page.document();
  for (const Anchor& anchor : document.anchors) {
    // MyST makes a label of `{#id}`.
    const bool is_label =
        anchor.kind == Anchor::Kind::label ||
        (anchor.kind == Anchor::Kind::id && page.text().view().substr(0, anchor.span.begin).ends_with('#'));
    if (is_label) labels_.emplace(reference_key(anchor.name), Place{&page, anchor.span});
  }
  const auto& inclusions = docs_.view<Inclusions>();
  const Site* site = inclusions.site_of(page);
  const bool labels_sections = site && site->uses("autosectionlabel");
  for (const Block& block : document.blocks) {
    if (block.kind == Block::Kind::heading && labels_sections) {
      const Place place{&page, block.text.source()};
      labels_.emplace(reference_key(block.text.view()), place);
      for (const File* home : inclusions.homes_of(page)) {
        labels_.emplace(reference_key(std::string(site->name_of_page(home->path())) + ":" + block.text.text()), place);
      }
    }
    if (block.kind != Block::Kind::directive || block.name != "glossary") continue;
    // Any line may be a term: taking the definitions too costs nothing.
    for (const auto line : split_lines(page.text().slice(block.span))) {
      const auto term = trim(before(line, " : "), " \t`*");
      if (!term.empty())
        terms_.emplace(reference_key(replace_all(term, "`", "")), Place{&page, page.text().span_of(term)});
    }
  }
}

Place Labels::on_a_page(std::string_view name) const { return place_in(labels_, name); }

Place Labels::label(std::string_view name) const {
  const Place place = on_a_page(name);
  return place ? place : in_code(name);
}

Place Labels::term(std::string_view name) const { return place_in(terms_, name); }

Place Labels::in_code(std::string_view name) const {
  const auto scan = [&] {
    std::vector<const File*> files;
    for (const File* file : docs_.files().all()) {
      const bool is_text =
          is_one_of(suffix_of(file->path()), {".txt", ".inc", ".in", ".pyx", ".rst_", ".jinja", ".ipynb"});
      if (is_text || file->language() == Language::python || file->language() == Language::cpp) files.push_back(file);
    }
    const auto found = parallel_map(files, [](const File* file) { return scan_labels(file->text().view()); });
    StringMap<Place> names;
    for (size_t index = 0; index < files.size(); ++index) {
      for (const auto label : found[index]) {
        names.emplace(reference_key(label), Place{files[index], files[index]->text().span_of(label)});
      }
    }
    return names;
  };
  return place_in(in_code_.get(scan), name);
}

Place Labels::nearest(const StringMap<Place>& names, std::string_view name) {
  constexpr size_t most_names = 8000;
  constexpr size_t most_separators = 3;  // that a slip may add or drop
  if (names.size() > most_names) return {};
  const std::string key = reference_key(name);
  std::string_view best;
  for (const auto& [other, place] : names) {
    if (other.size() > key.size() + most_separators || key.size() > other.size() + most_separators) continue;
    if (!key.starts_with(other.substr(0, 1)) && is_letter(key[0]) && is_letter(other[0])) continue;
    if ((best.empty() || other < best) && is_slip_of(spelled(key), spelled(other))) best = other;
  }
  return best.empty() ? Place() : place_in(names, best);
}

Place Labels::section_titled(std::string_view name) const {
  // Few labels have spaces and capitals, as a title does.
  const size_t fewest_words = contains(name, ' ') && is_upper(name.front()) ? 2 : 3;
  const std::string slug = slug_of(name, Renderer::docutils);
  if (split(slug, "-").size() < fewest_words) return {};
  const auto read = [&] {
    StringMap<Place> titles;
    for (const File* page : docs_.pages()) {
      for (const Block& block : page->document().blocks) {
        if (block.kind == Block::Kind::heading)
          titles.emplace(slug_of(block.text.view(), Renderer::docutils), Place{page, block.text.source()});
      }
    }
    return titles;
  };
  return place_in(titles_.get(read), slug);
}

bool Labels::is_in_own_style(std::string_view name) const {
  constexpr size_t most_names = 8000;
  constexpr size_t fewest_kin = 3;
  const std::string key = reference_key(name);
  const auto words = name_parts(key);
  if (words.size() < 2 || labels_.size() > most_names) return false;
  const auto first = std::string_view(key).substr(0, key.find_first_of("-_. ", 1) + 1);
  size_t kin = 0;
  for (const auto& [other, place] : labels_) {
    if (first.empty() || !other.starts_with(first) || contains(other, ' ')) continue;
    const auto theirs = name_parts(other);
    const auto [a, b] = std::ranges::mismatch(words, theirs);
    const bool is_extended = theirs.size() >= 2 && (words.end() - a) + (theirs.end() - b) == 1;
    if (is_extended || ++kin >= fewest_kin) return true;
  }
  return false;
}

Place Labels::malformed(std::string_view name) const {
  const std::string key = "_" + reference_key(name);
  for (const File* page : docs_.pages()) {
    for (const Block& block : page->document().blocks) {
      if (block.kind == Block::Kind::comment && reference_key(block.text.view()) == key) return {page, block.span};
    }
  }
  return {};
}

// Ever sparser states: a label that came and went between two of them is missed, and stays unknown.
StringMap<Labels::Former> Labels::read_history() const {
  constexpr size_t oldest = 4096;
  const Timeline& timeline = *docs_.code().source().timeline;
  const size_t last = std::max<size_t>(timeline.length(oldest), 1) - 1;
  StringMap<Former> former;
  for (size_t newer = 0; newer < last;) {
    const size_t state = std::min(newer + newer / 2 + 1, last);
    for (const Change& change : timeline.changes(state, newer).value_or(std::vector<Change>())) {
      if (change.before.empty() || language_of_path(change.path) > Language::rst) continue;
      const Text text = past_text(timeline, change.before).value_or(Text());
      for (const auto name : scan_labels(text.view())) former.emplace(reference_key(name), Former{change.path, state});
    }
    newer = state;
  }
  return former;
}

std::optional<Removal> Labels::removal_of(std::string_view name) const {
  const std::string key = reference_key(name);
  const Former* former = lookup(former_.get([&] { return read_history(); }), key);
  if (!former) return std::nullopt;
  const Timeline& timeline = *docs_.code().source().timeline;
  const auto line_at = [&](size_t state) -> size_t {
    const auto text = past_text(timeline, state, former->path);
    return text ? line_of_label(text->view(), key) : 0;
  };
  if (line_at(0) != 0) return std::nullopt;  // it is still there, as an example or a named address
  size_t without = 0;
  size_t with = former->state;
  while (with - without > 1) {
    const size_t middle = (with + without) / 2;
    (line_at(middle) != 0 ? with : without) = middle;
  }
  return Removal{.commit = timeline.commit(without), .state = without, .path = former->path, .line = line_at(with)};
}

}  // namespace checkdocs
