#include "graph/site/habits.h"

#include "base/path.h"
#include "base/url.h"
#include "graph/project/provenance.h"
#include "graph/site/fragments.h"

namespace checkdocs {
namespace {

using Form = Destination::Form;
using State = Destination::State;

constexpr size_t shortest_run = 6;
constexpr size_t fewest_pages = 3;
constexpr size_t fewest_examples = 10;

// The outermost folder of a path that does not exist, or empty.
std::string_view absent_folder_of(std::string_view path, const Files& files) {
  std::string_view absent;
  for (auto folder = folder_of(path); !files.is_folder(folder); folder = folder_of(folder)) absent = folder;
  return absent;
}

}  // namespace

bool omits_suffix(const Destination& destination) {
  const File* file = destination.file;
  return file && destination.form == Form::served && file->language() <= Language::rst &&
         without_suffix(file->path(), suffix_of(file->path())) == destination.paths.front();
}

bool starts_from_root(const Destination& destination) {
  return destination.file && destination.form == Form::source && !destination.base.empty() &&
         destination.file->path() == destination.written && destination.file->path() != destination.paths.front();
}

std::string_view Habits::area_name(const File& page) const {
  const Site* site = docs_.view<Sites>().of(page.path());
  return site && !site->root.empty() ? site->root : before(folder_of(page.path()), "/");
}

void Habits::add(Area& area, const File& page, const Destination& destination) const {
  if (destination.form == Form::address || destination.paths.empty()) return;
  Tally& tally = area.forms[destination.form];
  const std::string& path = destination.paths.front();
  if (destination.state == State::found) {
    tally.found.insert(path);
    if (omits_suffix(destination)) ++area.without_suffix;
    return;
  }
  tally.missing.insert(path);
  tally.pages.insert(&page);
  const auto namesakes = docs_.files().named(name_of(path));
  const auto has_namesake = [&](const std::string& reading) { return !docs_.files().named(name_of(reading)).empty(); };
  if (std::ranges::any_of(destination.paths, has_namesake)) tally.misplaced.insert(path);
  // A build copies pages into a site, but a picture that is elsewhere has more likely been mislaid.
  const auto is_near = [&](const File* file) {
    return destination.form == Form::file || is_within(file->path(), area_name(page));
  };
  const auto folder = absent_folder_of(path, docs_.files());
  if (!folder.empty() && (std::ranges::none_of(namesakes, is_near) || stem_of(path) == "index")) {
    area.absent_folders[std::string(folder)].insert(path);
  }
}

const Habits::Area& Habits::area_of(const File& member) const {
  const auto name = area_name(member);
  return areas_.get(name, [&] {
    const Destinations destinations(docs_, nullptr);
    Area area;
    for (const File* page : docs_.pages()) {
      if (area_name(*page) != name || is_specimen(*page)) continue;
      for (const Link& link : page->document().links) {
        const Url url = split_url(link.target.view());
        if (!url.is_relative()) continue;
        const Destination destination = destinations.of(*page, link);
        add(area, *page, destination);
        if (destination.file && !url.fragment.empty())
          area.fragments[destination.file].insert(fragment_key(url.fragment));
      }
      for (const Reference& reference : page->facts(read_references).all) {
        if (reference.kind > Reference::Kind::term && reference.kind != Reference::Kind::contents_pattern) {
          add(area, *page, destinations.of(*page, reference));
        }
      }
    }
    return area;
  });
}

const Habits::Tally& Habits::tally_of(const File& page, Form form) const {
  static const Tally none;
  const Tally* tally = lookup(area_of(page).forms, form);
  return tally ? *tally : none;
}

std::string Habits::why_doubtful(const File& page, const Destination& destination) const {
  if (destination.form == Form::address || area_name(page).empty()) return {};
  const Tally& tally = tally_of(page, destination.form);
  // A file's own name works on the forge or nowhere, unless something finds the file where it is. So does the address
  // of a page in a site that has all its pages.
  const Site* site = docs_.view<Sites>().of(page.path());
  const bool names_file =
      destination.form == Form::source || destination.form == Form::file ||
      (destination.form == Form::served && site && !site->is_partial && suffix_of(destination.written).empty());
  const StringSet& run = names_file ? tally.misplaced : tally.missing;
  const bool is_in_run = destination.paths.empty() || run.contains(destination.paths.front());
  if (is_in_run && run.size() >= shortest_run && tally.pages.size() >= fewest_pages &&
      run.size() * 2 >= tally.found.size()) {
    return "many links of its form fail here, so they must be read in a way that we don't know";
  }
  // A generator that left no sign may write pages too, but pictures are more likely never to have been committed.
  const bool may_be_built = site || (destination.form != Form::file && is_one_of(area_name(page), {"docs", "doc"}));
  if (destination.paths.empty() || !may_be_built) return {};
  const auto* files = lookup(area_of(page).absent_folders, absent_folder_of(destination.paths.front(), docs_.files()));
  return files && files->size() >= fewest_pages ? "many links lead into its folder, so the build must write it" : "";
}

bool Habits::is_understood(const File& page, const Destination& destination) const {
  const Tally& tally = tally_of(page, destination.form);
  return tally.missing.size() * 5 <= tally.found.size();
}

bool Habits::is_written_for_forge(const File& page) const {
  const size_t with_suffix = tally_of(page, Form::source).found.size();
  if (with_suffix < fewest_examples || area_of(page).without_suffix * 8 > with_suffix) return false;
  // Styles and scripts among the pages are those of a site.
  const auto is_of_site = [](const File* file) {
    return is_one_of(suffix_of(file->path()), {".css", ".scss", ".js", ".html"});
  };
  return area_name(page).empty() || std::ranges::none_of(docs_.files().under(area_name(page)), is_of_site);
}

const Habits::Starts& Habits::starts_of(const File& page) const {
  return starts_.get(page.path(), [&] {
    const Destinations destinations(docs_, nullptr);
    Starts starts;
    for (const Link& link : page.document().links) {
      const Destination destination = destinations.of(page, link);
      if (destination.state != State::found || destination.form == Form::address) continue;
      const bool is_from_root = starts_from_root(destination);
      if (!is_from_root && destination.form != Form::rooted) ++starts.any_from_itself;
      if (destination.file && destination.form == Form::source)
        ++(is_from_root ? starts.pages_from_root : starts.pages_from_itself);
    }
    return starts;
  });
}

bool Habits::starts_from_itself(const File& page) const {
  const Starts& starts = starts_of(page);
  return starts.pages_from_itself >= starts.pages_from_root * 3;
}

bool Habits::is_read_in_place(const File& page) const {
  const auto folder = folder_of(page.path());
  const auto has_working_link = [&](const File* file) {
    return is_doc(file->language()) && folder_of(file->path()) == folder && starts_of(*file).any_from_itself > 0;
  };
  return read_in_place_.get(folder, [&] { return std::ranges::any_of(docs_.files().under(folder), has_working_link); });
}

bool Habits::has_working_link(const File& page) const { return starts_of(page).any_from_itself > 0; }

// Those that a folder's pages ask of themselves and only their siblings have; none unless that is their habit.
StringSet Habits::shared_fragments(std::string_view folder) const {
  const auto& fragments = docs_.view<Fragments>();
  std::vector<const File*> pages;
  StringSet given;
  for (const File* file : docs_.files().under(folder)) {
    if (file->language() != Language::markdown || folder_of(file->path()) != folder) continue;
    pages.push_back(file);
    for (const auto& [name, place] : fragments.of(*file).places) given.insert(name);
  }
  StringSet shared;
  std::set<const File*> askers;
  size_t naming_a_sibling = 0;
  for (const File* page : pages) {
    for (const Link& link : page->document().links) {
      const Url url = split_url(link.target.view());
      if (!url.is_relative()) continue;
      if (url.path.ends_with(".md") && !contains(without_prefix(url.path, "./"), '/')) ++naming_a_sibling;
      std::string fragment = fragment_key(url.fragment);
      if (!url.path.empty() || fragments.of(*page).places.contains(fragment) || !given.contains(fragment)) continue;
      shared.insert(std::move(fragment));
      askers.insert(page);
    }
  }
  const bool is_habit = shared.size() >= shortest_run && askers.size() > 1 && shared.size() > naming_a_sibling;
  return is_habit ? shared : StringSet();
}

bool Habits::is_in_joined_page(const File& page, const std::string& fragment) const {
  const auto folder = folder_of(page.path());
  return shared_fragments_.get(folder, [&] { return shared_fragments(folder); }).contains(fragment);
}

bool Habits::lacks_many_fragments(const File& page) const {
  const StringSet* asked = lookup(area_of(page).fragments, &page);
  if (!asked) return false;
  const PageFragments& fragments = docs_.view<Fragments>().of(page);
  const auto missing = static_cast<size_t>(std::ranges::count_if(*asked, [&](const std::string& fragment) {
    return !fragments.places.contains(fragment) && !fragments.may_supply(fragment);
  }));
  return missing >= shortest_run && missing * 2 >= asked->size();
}

}  // namespace checkdocs
