#include "engine/references.h"

#include "base/parallel.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "code/literals.h"
#include "graph/examples/examples.h"
#include "graph/names/scopes.h"
#include "graph/site/destinations.h"
#include "prose/mentions.h"

namespace checkdocs {
namespace {

// The word at `word`, with its neighbours on the left that are word characters or `marks`.
std::string_view with_lead(std::string_view text, Span word, std::string_view marks) {
  while (word.begin > 0 && (is_word_char(text[word.begin - 1]) || contains(marks, text[word.begin - 1]))) --word.begin;
  return text.substr(word.begin, word.size());
}

struct Occurrence {
  const Block& block;
  const Excerpt& text;
  Span range;
  bool is_code;  // else it stands among ordinary words
};

template <typename Visit>
void each_occurrence(const Document& document, std::string_view word, const Visit& visit) {
  for (const Block& block : document.blocks) {
    const auto search = [&](const Excerpt& text, bool is_prose) {
      for (size_t at = find_word(text.view(), word); at != npos; at = find_word(text.view(), word, at + word.size())) {
        const auto marks_it = [&](const Inline& mark) {
          return (mark.kind == Inline::Kind::code || mark.kind == Inline::Kind::role) && mark.range.contains(at);
        };
        visit(
            Occurrence{block, text, {at, at + word.size()}, !is_prose || std::ranges::any_of(block.inlines, marks_it)});
      }
    };
    if (block.kind == Block::Kind::comment) continue;
    search(block.text, block.is_prose());
    search(block.argument, false);
    for (const auto& option : block.options) search(option.value, false);
    for (const auto& mark : block.inlines) {
      if (mark.kind == Inline::Kind::role) search(mark.target, false);
    }
  }
}

bool share_a_symbol(const Resolution& a, const Resolution& b) {
  return std::ranges::any_of(a.symbols, [&](const Symbol& one) {
    return std::ranges::any_of(b.symbols, [&](const Symbol& other) { return one.name == other.name; });
  });
}

class SymbolSearch {
 public:
  SymbolSearch(const Docs& docs, std::string_view name)
      : docs_(docs), name_(replace_all(name, "::", ".")), word_(last_name(name)) {
    if (word_ != name) meant_ = docs.code().view<Resolver>().resolve(name, {.aliases = &docs.view<Scopes>().aliases()});
  }

  void add_places(const File& page, std::vector<Place>& places) const {
    const Lazy<ExampleUses> uses;
    const bool is_plain_word = is_identifier(word_) && name_parts(word_).size() < 2 && !contains(word_, '_');
    each_occurrence(page.document(), word_, [&](const Occurrence& found) {
      const auto text = found.text.view();
      const auto written = trim_left(with_lead(text, found.range, ".:"), ".:");
      if (is_plain_word && !found.is_code && written == word_) return;
      if (word_.starts_with('-') && text.substr(found.range.end).starts_with('-')) return;
      const Place place{&page, found.text.source(found.range)};
      if (word_ == name_ || means_it(written, place, found.block, uses)) places.push_back(place);
    });
  }

 private:
  // What cannot be told apart is listed: a spare line costs less than a forgotten page.
  bool means_it(std::string_view written, Place place, const Block& block, const Lazy<ExampleUses>& uses) const {
    const File& page = *place.file;
    for (const NameUse& use : uses.get([&] { return read_examples(docs_, page); }).names) {
      if (use.place.span.end == place.span.end && use.resolution.found() && meant_.found()) {
        return share_a_symbol(use.resolution, meant_);
      }
    }
    const std::string dotted = "." + replace_all(written, "::", ".");
    if (dotted.ends_with("." + name_)) return true;
    const Resolution other = docs_.code().view<Resolver>().resolve(written, docs_.view<Scopes>().at(page, block));
    if (other.found() && meant_.found()) return share_a_symbol(other, meant_);
    if (("." + name_).ends_with(dotted)) return true;
    const bool is_member = meant_.found() && meant_.symbols.front().parent;
    return is_member && is_lower(written.front()) && !other.absent();
  }

  const Docs& docs_;
  std::string name_;  // with dots, whatever its language
  std::string_view word_;
  Resolution meant_;
};

class PathSearch {
 public:
  PathSearch(const Docs& docs, std::string_view path) : destinations_(docs, nullptr), path_(path) {}

  void add_places(const File& page, std::vector<Place>& places) const {
    const Document& document = page.document();
    for (const Link& link : document.links) {
      if (link.target.view().starts_with('#')) continue;
      if (leads_here(destinations_.of(page, link))) places.push_back({&page, link.target.source()});
    }
    for (const Reference& reference : page.facts(read_references).all) {
      if (reference.kind == Reference::Kind::label) continue;
      if (leads_here(destinations_.of(page, reference))) places.push_back({&page, reference.target.source()});
    }
    each_occurrence(document, name_of(path_), [&](const Occurrence& found) {
      const auto written = with_lead(found.text.view(), found.range, "./-");
      const auto rest = found.text.view().substr(found.range.end);
      const bool goes_on = rest.size() > 1 && contains(".-", rest[0]) && is_word_char(rest[1]);
      const bool is_path = written.find_first_of("./") != npos || rest.starts_with('/') || found.is_code;
      const bool fits = path_ends_with(path_, without_prefix(written, "./")) ||
                        resolve_path(folder_of(page.path()), written) == path_;
      if (fits && is_path && !goes_on) places.push_back({&page, found.text.source(written)});
    });
  }

 private:
  bool leads_here(const Destination& destination) const {
    if (destination.file) return is_within(destination.file->path(), path_);
    return !destination.paths.empty() && is_within(destination.paths.front(), path_);
  }

  Destinations destinations_;
  std::string path_;
};

std::vector<std::string> paths_meant_by(std::string_view name, const Files& files) {
  const auto path = resolve_path("", name);
  if (!path || path->empty()) return {};
  if (files.exists(*path)) return {*path};
  if (!contains(name, '/') && !has_file_suffix(name)) return {};
  const auto tails = files.ending_with(*path);
  return tails.empty() ? std::vector{*path} : std::vector<std::string>(tails.begin(), tails.end());
}

}  // namespace

std::vector<Place> find_references(const Docs& docs, std::string_view name) {
  name = without_suffix(without_prefix(trim(name), "$"), "()");
  std::vector<PathSearch> paths;
  for (const auto& path : paths_meant_by(name, docs.files())) paths.emplace_back(docs, path);
  static const Regex symbol_name(R"([^\s/.:]+((\.|::)[^\s/.:]+)*)");
  // `response.json` may be either.
  const bool may_be_symbol =
      symbol_name.is_all_of(name) && (!has_file_suffix(name) || docs.code().view<Resolver>().resolve(name).found());
  const auto symbol = may_be_symbol ? std::optional<SymbolSearch>(std::in_place, docs, name) : std::nullopt;

  const auto of_page = [&](const File* page) {
    std::vector<Place> places;
    for (const auto& path : paths) path.add_places(*page, places);
    if (symbol) symbol->add_places(*page, places);
    std::ranges::sort(places, {}, &Place::span);
    return places;
  };
  std::vector<Place> all;
  for (const auto& places : parallel_map(docs.pages(), of_page)) {
    for (const Place& place : places) {
      if (all.empty() || all.back().file != place.file || !all.back().span.overlaps(place.span)) all.push_back(place);
    }
  }
  return all;
}

}  // namespace checkdocs
