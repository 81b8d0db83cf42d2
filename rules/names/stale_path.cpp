// A file or folder that the docs name and the repository no longer has.

#include <array>

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "base/url.h"
#include "graph/history/arrival.h"
#include "graph/history/history.h"
#include "graph/names/near_misses.h"
#include "graph/project/headers.h"
#include "graph/project/page_subject.h"
#include "graph/site/forge.h"
#include "rules/names/credits.h"
#include "rules/names/typing_errors.h"

namespace checkdocs::rules {
namespace {

using Form = Mention::Form;

// Without its decoration, and without a variable that stands for the root. Empty for a pattern or a placeholder, and
// for a path outside the repository.
std::string_view plain_path(std::string_view written) {
  static const Regex pattern(R"([*{}$%~:@<>\\]|\.\.\.|(^|/)path/to/|^\w+_(folder|directory)/|^[/-])");
  static const Regex root(R"((?i)^\$[{(]?\w*(root|home|dir|path|src|source|repo|base|workspace|pwd|project)\w*[})]?/)");
  if (written.starts_with('$') && root.is_in(written)) written = after(written, "/");
  written = trim_right(without_prefix(written, "./"), "/");
  return pattern.is_in(written) ? std::string_view() : written;
}

// The whole paths that a mention may mean, the likeliest first. Prose may also give just a path's tail.
std::vector<std::string> readings(const NameClaim& claim, std::string_view path) {
  const auto folder = folder_of(claim.page.path());
  std::vector<std::optional<std::string>> all{resolve_path("", path), resolve_path(folder, path)};
  // A tree's root may be the repository itself, under any name.
  if (claim.mention.form == Form::tree && !claim.context.code.files().is_folder(before(path, "/"))) {
    all.push_back(resolve_path("", after(path, "/")));
  }
  std::vector<std::string> paths;
  for (auto& reading : all) {
    if (reading && !holds(paths, *reading)) paths.push_back(std::move(*reading));
  }
  return paths;
}

std::optional<std::string> find_path(const NameClaim& claim, std::string_view path) {
  const Files& files = claim.context.code.files();
  for (auto& reading : readings(claim, path)) {
    if (files.exists(reading)) return std::move(reading);
  }
  // A drawn tree says exactly where an entry is; only its root may be a tail.
  if (claim.mention.form == Form::tree && contains(path, '/') && files.is_folder(before(path, "/")))
    return std::nullopt;
  // Code runs in a folder that we don't know.
  if (claim.mention.form == Form::code && path.starts_with("../") && files.exists(trim_left(path, "./")))
    return std::string(trim_left(path, "./"));
  for (const auto* suffix : {"", ".py", ".md", ".rst", ".in", ".jinja", ".j2", ".tmpl", "_t"}) {
    const auto found = files.ending_with(std::string(path) + suffix);
    if (!found.empty()) return std::string(found.front());
  }
  return std::nullopt;
}

// The other paths of the same block or list that do exist: they show whose files the passage is about.
std::vector<std::string> neighbours(const NameClaim& claim, size_t& total) {
  const BlockId section = claim.claims.block_of(claim.mention).section;
  std::vector<std::string> found;
  constexpr size_t reach = 200;
  const std::span all(claim.claims.mentions());
  const auto own = static_cast<size_t>(&claim.mention - all.data());
  const size_t first = own - std::min(own, reach);
  for (const auto& other : all.subspan(first, std::min(all.size(), own + reach) - first)) {
    const bool is_near = claim.mention.form == Form::tree
                             ? other.block == claim.mention.block && other.form == Form::tree
                             : claim.claims.block_of(other).section == section;
    const auto path =
        is_near && other.kind == Mention::Kind::path ? plain_path(other.path.empty() ? other.text : other.path) : "";
    if (path.empty()) continue;
    ++total;
    if (auto real = find_path({other, claim.claims, claim.page, claim.context}, path))
      found.push_back(std::move(*real));
  }
  return found;
}

// Code that spells out a file's name may well write it.
bool is_named_in_code(const Codebase& code, std::string_view path) {
  const auto name = name_of(path);
  const auto word = name.substr(0, std::find_if_not(name.begin(), name.end(), is_word_char) - name.begin());
  const auto files = code.view<WordIndex>().files_with(word, use::string);
  return std::any_of(files.begin(), files.end(), [&](const File* file) {
    const auto text = file->text().view();
    return file->role() != Role::test &&
           (contains(text, fmt::format("\"{}\"", name)) || contains(text, fmt::format("'{}'", name)));
  });
}

// The names of the files that the docs link to, away from any forge. A view of the docs.
struct Downloads {
  explicit Downloads(const Docs& docs) {
    for (const File* page : docs.pages()) {
      for (const Link& link : page->document().links) {
        const Url url = split_url(link.target.view());
        if (url.is_web() && has_file_suffix(url.path) && !is_doc(language_of_path(url.path)) &&
            !is_forge_host(url.host()))
          names.emplace(name_of(url.path));
      }
    }
  }

  StringSet names;
};

// A path of common names only, which the reader's project may have as well.
bool is_generic(std::string_view path) { return std::ranges::all_of(split(path, "/"), is_common_file_name); }

// Outside a contributors' page, it is the reader's project that has one.
bool is_settings_of_a_tool(std::string_view name) {
  static const Regex tool(
      R"((?i)(pytest|noxfile|ruff|pyrightconfig|mkdocs|(docker-)?compose|conanfile|vcpkg|meson)\.\w+|meta\.yaml)");
  return tool.is_all_of(name);
}

// A project's template, a repository inside ours and a test's data have the reader's file names on purpose. Only those
// who work on the tests mean the data by its tail.
bool is_in_a_specimen(const NameClaim& claim, std::string_view tail, std::string_view whole) {
  const auto head = without_suffix(whole, tail);
  if (contains(head, "{{") || contains(head, ".git/")) return true;
  return claim.context.code.files().role_of(whole) == Role::test && !contains(lower(tail), "test") &&
         claim.page.role() != Role::test && !is_contributor_page(claim.page) && language_of_path(tail) > Language::make;
}

std::optional<Removal> find_removal(const NameClaim& claim, std::string_view path) {
  const auto& history = claim.context.code.view<History>();
  for (const auto& reading : readings(claim, path)) {
    if (auto removal = history.removal_of_path(reading)) return removal;
  }
  for (const auto& whole : history.removed_paths_ending_with(path)) {
    // An example's or a dependency's file names are the very ones that readers use for their own.
    const Role role = claim.context.code.files().role_of(whole);
    const bool is_telling = contains(path, '/') && !is_common_file_name(before(path, "/"));
    if (is_in_a_specimen(claim, path, whole)) continue;
    if (role != Role::vendored && (role != Role::example || is_telling)) return history.removal_of_path(whole);
  }
  return std::nullopt;
}

// Why history shows that the words were never about the file that went; empty if it does not.
std::string_view why_unrelated(const NameClaim& claim, std::string_view path, const Removal& removal) {
  constexpr size_t remembered = 100;  // commits for which an author may still write the old name
  constexpr std::array<size_t, 3> short_lives{2, 8, 21};
  const Codebase& code = claim.context.code;
  const Timeline& timeline = *code.source().timeline;
  const auto written = claim.mention.form == Form::tree ? std::string_view(claim.mention.text) : path;
  const auto arrival = [&] { return arrival_in(claim.page, written, code); };
  const bool is_telling = name_parts(stem_of(path)).size() > 1 ||
                          (std::ranges::count(path, '/') > 1 && !is_common_file_name(before(path, "/")));
  if (!is_telling && removal.state > remembered && arrival().is_exact && arrival().state + remembered < removal.state)
    return "it was written long after a file of this name went, so another is meant";
  const auto was_named_while_absent = [&](size_t life) {
    const size_t earlier = removal.state + life;
    return timeline.length(earlier + 1) > earlier && timeline.id_at(earlier, path) == "" && arrival().state > earlier;
  };
  if (removal.path == path && std::ranges::any_of(short_lives, was_named_while_absent))
    return "the page named it before it came, so it is a file that comes and goes";
  return {};
}

// A traceback's frame, or a tool's diagnostic.
bool is_in_a_report(const NameClaim& claim) {
  static const Regex position(R"(^["']?, ?line[ =]\d)");
  return claim.mention.form == Form::code && position.is_in(claim.claims.trail(claim.mention));
}

// The root of a drawn tree that we lack, and that is named as any project may be.
bool is_a_samples_root(const NameClaim& claim, std::string_view path) {
  const auto root = before(path, "/");
  return is_one_of(root, {"example", "sample", "demo", "app", "hello"}) && !claim.context.code.files().is_folder(root);
}

// "the `extras` folder of this repository"
bool is_called_ours(const NameClaim& claim) {
  static const Regex cue(R"(^\s+((sub)?(directory|folder)\s+|file\s+)?(of|in)\s+(this|our)\s+repo)");
  return cue.is_in(claim.claims.trail(claim.mention));
}

// Whether the words are about this repository's file, and not about one of the same name elsewhere.
bool means_ours(const NameClaim& claim, std::string_view path, const Removal& removal) {
  const Mention& mention = claim.mention;
  const bool is_rooted = holds(readings(claim, path), removal.path) && removal.path != "__init__.py";
  if (mention.form == Form::tree && (is_made_up(before(path, "/")) || is_a_samples_root(claim, path))) return false;
  if (is_rooted && is_called_ours(claim)) return true;
  size_t total = 0;
  const auto others = neighbours(claim, total);
  const bool is_plain = is_generic(name_of(path)) || (!has_file_suffix(path) && is_generic(folder_of(path)));
  if (mention.form == Form::tree) return 3 * others.size() > total && (is_rooted || !is_plain);
  const auto was_there = claim.was_written_before(removal, path);
  // `cd checkout/folder`, just after a clone.
  if (claim.claims.lead(mention).ends_with("cd ") && claim.context.code.files().is_folder(after(path, "/")) &&
      contains(path, '/'))
    return false;
  const bool is_one_word = name_parts(stem_of(path)).size() < 2;
  if (contains(path, '/') && !is_generic(path))
    return is_rooted || !is_one_word || is_recent(removal) || was_there.value_or(true);
  if (is_rooted && is_contributor_page(claim.page) && was_there == true && !claim.claims.is_illustration(mention))
    return true;
  if (mention.form == Form::code || claim.claims.is_illustration(mention) || is_named_in_code(claim.context.code, path))
    return false;
  if (is_settings_of_a_tool(path) && !is_contributor_page(claim.page)) return false;
  // Readers have not minded for years, so a file of this plain name is one that they have.
  if (is_one_word && !contains(path, '/') && removal.successor.empty() &&
      (mention.form == Form::word
           ? !is_recent(removal)
           : is_rooted && folder_of(removal.path).empty() && is_long_ago(removal, claim.context.code)))
    return false;
  if (((is_one_word && !contains(path, '/')) || !is_recent(removal)) && !was_there.value_or(has_file_suffix(path)))
    return false;
  const auto folder = folder_of(removal.path);
  return !is_common_file_name(name_of(path)) || (!folder.empty() && std::ranges::any_of(others, [&](const auto& other) {
    return folder_of(other) == folder;
  }));
}

// The replacement in the manner of the original: from the root, from the page, or by name alone.
std::string respell(const NameClaim& claim, std::string_view path, std::string_view was, std::string_view now) {
  const auto omitted = was.ends_with(path) ? without_suffix(was, path) : std::string_view();
  if (path.starts_with("..")) return relative_path(folder_of(claim.page.path()), now);
  return std::string(without_prefix(now, omitted));
}

Verdict suggest(Verdict verdict, const NameClaim& claim, std::string_view path, std::string_view was,
                std::string_view now) {
  if (claim.mention.form == Form::tree && !now.empty())
    return std::move(verdict).fixed_by(fmt::format("Redraw the tree with `{}`", now));
  return claim.suggest(std::move(verdict), path, now.empty() ? "" : respell(claim, path, was, now));
}

// Nobody else puts headers in our folder of them.
bool is_missing_header(const NameClaim& claim, std::string_view path) {
  static const Regex placeholder("[a-z]_[A-Z]{2,}[_.]|/[A-Z]{2,}[_./]");
  if (placeholder.is_in(path)) return false;
  const auto& headers = claim.context.code.view<Headers>();
  return claim.mention.form == Form::span && is_one_of(suffix_of(path), {".h", ".hpp", ".hh", ".hxx", ".cuh"}) &&
         headers.is_in_our_folder(path) && !headers.is_expected(path);
}

// The sentence sends the reader to a source file, in a folder of ours that has others of its kind.
bool is_missing_source(const NameClaim& claim, std::string_view path) {
  static const Regex cue(
      R"((?i)\b(see|(found|located|available|defined|implemented|lives?)\s+(in|at|under))\s+(the\s+)?(file\s+)?$)");
  const Language language = language_of_path(path);
  if (claim.mention.form != Form::span || !contains(path, '/') || path.starts_with('.') ||
      (language != Language::python && language != Language::cpp) || name_parts(stem_of(path)).size() < 2 ||
      !cue.is_in(claim.claims.lead(claim.mention)))
    return false;
  const auto is_sibling = [&](const File* file) {
    return folder_of(file->path()) == folder_of(path) && suffix_of(file->path()) == suffix_of(path);
  };
  const Codebase& code = claim.context.code;
  return std::ranges::any_of(code.files().under(folder_of(path)), is_sibling) && !is_named_in_code(code, path) &&
         code.files().ending_with(fmt::format("{}.in", name_of(path))).empty() && !follows_a_dependency(claim);
}

// The right name in another folder is a slip only in a path of ours: an installed tree has the same names under
// `include` and `lib`, and an image's or a repository's `owner/name` only looks like a path.
bool is_of_another_layout(const NameClaim& claim, std::string_view path, std::string_view real) {
  if (name_of(path) != name_of(real)) return false;
  if (folder_of(path) == real) return true;  // a program that is built in the folder of its name
  const auto top = before(path, "/");
  if (top == ".." && claim.mention.form == Form::code) return true;  // from a folder that we don't know
  return (is_one_of(top, {"include", "lib", "bin", "share"}) && !holds(split(real, "/"), top)) ||
         (std::ranges::count(path, '/') == 1 && !has_file_suffix(path) && !claim.mention.text.ends_with('/'));
}

// Never having existed is no evidence in itself: the file may be generated, or the reader's own.
Verdict judge_unheard_of(const NameClaim& claim, std::string_view path) {
  const auto& [mention, claims, page, context] = claim;
  const bool is_included = claims.lead(mention).ends_with("include \"");
  const bool is_marked = mention.form == Form::span || is_included || contains(path, '/');
  auto similar =
      mention.form == Form::tree ? "" : context.code.view<NearMisses>().of_path(path, folder_of(page.path()));
  // A bare name among words or code is as likely the reader's, which may be named after ours, but not mistyped so.
  const auto words = [](std::string_view file) { return replace_all(stem_of(file), "-", "_"); };
  if (!is_marked && !is_typo_of(words(path), words(similar))) similar.clear();
  const bool is_header = similar.empty() && is_missing_header(claim, path);
  if (similar.empty() && !is_header && !is_missing_source(claim, path))
    return unknown("no such file exists, and history shows none");
  if (!similar.empty() && is_of_another_layout(claim, path, similar))
    return unknown("it may be where the file is installed, or no path");
  if (auto excuse = claim.excuse()) return unknown(std::move(*excuse));
  if (claims.is_illustration(mention)) return unknown("it is only an illustration");
  if (!contains(path, '/') && is_named_in_code(context.code, path)) return unknown("the code may write it");
  auto verdict = drifted("`{}` does not exist", mention.text);
  if (similar.empty() && !is_header) {
    return std::move(verdict)
        .because(fmt::format("the sentence points into {}/, which has no such file", folder_of(path)))
        .fixed_by("Name the file that was meant, or add it");
  }
  if (similar.empty()) {
    return std::move(verdict)
        .because(fmt::format("the headers under {}/ are this project's, and none has this path", before(path, "/")))
        .fixed_by("Name the header that was meant");
  }
  return suggest(std::move(verdict).because(similar + " does"), claim, path,
                 join_path(folder_of(contains(path, '/') ? page.path() : similar), path), similar);
}

// A file that git tracked until it got a new name beside the old one was no product of a build, whatever git ignores.
bool was_renamed(std::string_view path, const Codebase& code) {
  const auto removal = code.view<History>().removal_of_path(path);
  return removal && is_recent(*removal) && code.files().find(removal->successor) &&
         folder_of(removal->successor) == folder_of(path) && suffix_of(removal->successor) == suffix_of(path) &&
         !contains(name_of(removal->successor), stem_of(path));
}

std::optional<Verdict> judge(const NameClaim& claim) {
  const Mention& mention = claim.mention;
  const Files& files = claim.context.code.files();
  const auto path = plain_path(mention.form == Form::tree ? mention.path : mention.text);
  if (path.empty()) return unknown("it is a pattern or a placeholder, or lies outside the repository");
  static const Regex attribute(R"(\b(href|src)=["']$|^\s*click \w+ (href )?"$)");
  if (mention.form == Form::code && attribute.is_in(claim.claims.lead(mention)))
    return unknown("it is an address on a site");
  if (const auto real = find_path(claim, path)) return verified({files.find(*real), {}}, *real + " exists");
  if (claim.page.text().view().substr(0, mention.span.begin).ends_with("![")) return unknown("it is a picture's name");
  if (is_in_a_report(claim)) return unknown("it is a tool's output");
  if (!contains(path, '/') && claim.context.docs.view<Downloads>().names.contains(path))
    return unknown("the docs link to a file of this name on another host");
  for (const auto& reading : readings(claim, path)) {
    if (files.is_ignored(reading) && !was_renamed(path, claim.context.code))
      return unknown("git ignores it, so a build may make it");
    if (files.is_out_of_sight(reading)) return unknown("it lies in a submodule or behind a symlink");
  }

  const auto removal = find_removal(claim, path);
  if (!removal) return judge_unheard_of(claim, path);
  if (auto excuse = claim.excuse(*removal, path)) return unknown(std::move(*excuse));
  if (files.is_ignored(removal->path) && !was_renamed(removal->path, claim.context.code))
    return unknown("git ignores it now, so a build may make it");
  if (claim.knows_of(*removal)) return unknown("the passage tells of the change");
  if (!means_ours(claim, path, *removal)) return unknown("a file of this name was removed, but another may be meant");
  if (files.is_out_of_sight(removal->path) ||
      (may_have_moved_out(*removal, claim.context.code) && !contains(path, '/')))
    return unknown("it may have moved into a submodule");
  if (removal->path != path && went_to_another_project(claim, *removal))
    return unknown("it may have moved to another project");
  // A template's name is looked up in every installed package, and a whole set of them is a package's worth.
  if (path.ends_with(".html") && contains(removal->path, "/templates/") && !contains(path, "templates/") &&
      removal->successor.empty() && !files.is_folder(folder_of(removal->path)))
    return unknown("another package may supply the template");
  if (const auto why = why_unrelated(claim, path, *removal); !why.empty()) return unknown(std::string(why));
  return suggest(drifted("`{}` no longer exists", mention.text).because(*removal), claim, path, removal->path,
                 removal->successor);
}

void run(const Context& context, Ledger& ledger) {
  Ledger judged;
  judge_mentions(context, judged, Mention::Kind::path, judge);
  add_typing_errors(context, TypingError::Kind::path, judged, ledger);
}

}  // namespace

extern const Rule stale_path{"stale-path", "names", Severity::warning, "A file or folder that is named and gone", run};

}  // namespace checkdocs::rules
