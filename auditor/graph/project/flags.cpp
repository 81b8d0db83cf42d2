#include "graph/project/flags.h"

#include <set>

#include "base/path.h"
#include "base/regex.h"
#include "graph/word_index.h"

namespace checkdocs {
namespace {

struct SpelledFlags {
  std::vector<std::pair<std::string, Span>> all;
};

SpelledFlags read_spelled_flags(const File& file) {
  static const Regex flag(R"re(["',]--([a-zA-Z][\w-]*\w)["'=/,]|\boption\(\s*"([a-z][\w-]+)")re");
  SpelledFlags found;
  for (const Match& match : flag.find_all(file.text().view())) {
    const auto name = match[match[1].empty() ? 2 : 1];
    found.all.emplace_back("--" + std::string(name), file.text().span_of(name));
  }
  return found;
}

struct FlagStyle {
  bool is_written_out = false;
};

FlagStyle read_flag_style(const File& file) {
  static const Regex literal(R"((?:add_argument|[Oo]ption)\(\s*(?:["']-\w["'],\s*)?["']--|= \[["']-)");
  static const Regex derives(
      R"(["']--(?:["'{%]|\w+[-_.][{%])|\b(?:typer|fire|tyro|absl|jsonargparse|simple_parsing|draccus|traitlets|\w+ArgumentParser)\b)");
  const auto text = file.text().view();
  return {file.language() == Language::python && literal.is_in(text) && !derives.is_in(text)};
}

}  // namespace

bool writes_out_flags(const File& file) { return file.facts(read_flag_style).is_written_out; }

Flags::Flags(const Codebase& code) : code_(code) {
  std::set<const File*> parsers;
  for (const char* word : {"add_argument", "add_option", "addoption", "add_flag", "option", "Option", "argv"}) {
    for (const File* file : code.view<WordIndex>().files_with(word, use::token)) parsers.insert(file);
  }
  for (const File* file : code.files().all()) {
    const bool is_parsed = file->language() == Language::python || file->language() == Language::cpp;
    if (!is_parsed || file->role() == Role::vendored ||
        (file->role() == Role::test && stem_of(file->path()) != "conftest"))
      continue;
    if (!parsers.contains(file) && !is_one_of(trim(stem_of(file->path()), "_"), {"cli", "main", "cmdline"})) continue;
    for (const auto& [name, span] : file->facts(read_spelled_flags).all) {
      auto& places = all_[name];
      if (places.empty() || places.back().file != file) places.push_back({file, span});
    }
  }
}

std::vector<Place> Flags::places_of(std::string_view flag) const {
  const auto* places = lookup(all_, flag);
  return places ? *places : std::vector<Place>();
}

std::vector<Place> Flags::short_forms_of(std::string_view flag) const {
  static const Regex ahead(R"([(\[]\s*["'](-[a-zA-Z])["'],\s*["']--$)");
  static const Regex behind(R"(^["'],\s*["'](-[a-zA-Z])["'](?:[)\]]|,\s*[^"'\s]))");
  constexpr size_t reach = 60;
  std::vector<Place> forms;
  for (const Place place : places_of(flag)) {
    const Text& text = place.file->text();
    for (const auto& [name, span] : place.file->facts(read_spelled_flags).all) {
      if (name != flag) continue;
      const Match first = ahead.find(text.slice({span.begin - std::min(span.begin, reach), span.begin}));
      const Match second = behind.find(text.view().substr(span.end, reach));
      if (static_cast<bool>(first) == static_cast<bool>(second)) return {};
      forms.push_back({place.file, text.span_of(first ? first[1] : second[1])});
    }
  }
  return forms;
}

bool Flags::is_written(std::string_view flag) const {
  const auto parts = split(trim_left(flag, "-"), "-");
  const auto longest = *std::ranges::max_element(parts, {}, &std::string_view::size);
  if (!is_identifier(longest)) return true;
  const Regex whole(Regex::escape(flag) + R"((?:$|[^\w-]))");
  return std::ranges::any_of(code_.view<WordIndex>().files_with(longest), [&](const File* file) {
    return file->role() != Role::test && whole.is_in(file->text().view());
  });
}

bool Flags::is_variable(std::string_view flag) const {
  return code_.view<WordIndex>().is_alive("FLAGS_" + replace_all(trim_left(flag, "-"), "-", "_"));
}

bool Flags::may_be_spelled(std::string_view flag) const {
  const auto& words = code_.view<WordIndex>();
  const auto dashed = trim_left(flag, "-");
  const std::string plain = replace_all(dashed, "-", "_");
  for (const auto& name : {plain, lower(plain), upper(plain), "FLAGS_" + plain, replace_all(plain, "_", "")}) {
    if (words.is_alive(name)) return true;
  }
  std::vector<const File*> fewest;
  for (const auto part : split(plain, "_")) {
    if (!is_identifier(part)) continue;
    auto files = words.files_with(part);
    if (files.empty()) return !words.is_complete();
    if (fewest.empty() || files.size() < fewest.size()) fewest = std::move(files);
  }
  const Regex whole(R"((?:^|[^\w-]|--|\W-))" + Regex::escape(replace_all(dashed, "_", "-")) + R"((?:$|[^\w-]))");
  return std::ranges::any_of(fewest, [&](const File* file) { return whole.is_in(file->text().view()); });
}

}  // namespace checkdocs
