// A file or folder that the docs name and the repository no longer has.

#include "base/path.h"
#include "base/regex.h"
#include "base/spelling.h"
#include "graph/history/history.h"
#include "graph/names/near_misses.h"
#include "rules/names/claims.h"

namespace checkdocs::rules {
namespace {

using Form = Mention::Form;

// Without its decoration, and without a variable that stands for the root. Empty for a pattern or a placeholder, and
// for a path outside the repository.
std::string_view plain_path(std::string_view written) {
  static const Regex pattern(R"([*{}$%~:@<>\\]|\.\.\.|(^|/)path/to/|^[/-])");
  if (written.starts_with('$')) written = after(written, "/");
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
  for (const auto* suffix : {"", ".py", ".md", ".rst", ".in"}) {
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

// Any project has such a file, so the reader's may be meant.
bool is_common_name(std::string_view path) {
  static const Regex common(
      R"((?i)\.?(setup|main|app|application|config|conf|settings|requirements[\w-]*|index|readme|license|manifest|package|)"
      R"(pyproject|tox|conftest|__\w+__|utils?|test|tests|example|examples|hello|script|run|train|model|models|views|data|)"
      R"(input|output|build|dist|lib|src|bin|docs?|static|templates|include|scripts|common|base|core|demo|env|cmakelists|)"
      R"(mypy|environment|schema|foo|bar)(\.\w+)?)");
  return common.is_all_of(path);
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

std::optional<Removal> find_removal(const NameClaim& claim, std::string_view path) {
  const auto& history = claim.context.code.view<History>();
  for (const auto& reading : readings(claim, path)) {
    if (auto removal = history.removal_of_path(reading)) return removal;
  }
  for (const auto& whole : history.removed_paths_ending_with(path)) {
    // An example's or a dependency's file names are the very ones that readers use for their own.
    const Role role = role_of_path(whole);
    if (role != Role::vendored && (role != Role::example || contains(path, '/'))) return history.removal_of_path(whole);
  }
  return std::nullopt;
}

// Whether the words are about this repository's file, and not about one of the same name elsewhere.
bool means_ours(const NameClaim& claim, std::string_view path, const Removal& removal) {
  const bool is_tree = claim.mention.form == Form::tree;
  if (!is_tree && contains(path, '/') && !(is_common_name(name_of(path)) && is_common_name(folder_of(path))))
    return true;
  size_t total = 0;
  const auto others = neighbours(claim, total);
  if (is_tree) return 3 * others.size() > total;
  if (claim.mention.form == Form::code || claim.claims.is_illustration(claim.mention) ||
      is_named_in_code(claim.context.code, path))
    return false;
  const bool is_one_word = name_parts(stem_of(path)).size() < 2 && !contains(path, '/');
  if (is_one_word && !claim.was_written_before(removal, path).value_or(has_file_suffix(path))) return false;
  const auto folder = folder_of(removal.path);
  return !is_common_name(name_of(path)) ||
         (!folder.empty() &&
          std::any_of(others.begin(), others.end(), [&](const auto& other) { return folder_of(other) == folder; }));
}

// The replacement in the manner of the original: from the root, from the page, or by name alone.
std::string respell(const NameClaim& claim, std::string_view path, std::string_view was, std::string_view now) {
  const auto omitted = was.ends_with(path) ? without_suffix(was, path) : std::string_view();
  if (path.starts_with("..")) return relative_path(folder_of(claim.page.path()), now);
  return std::string(without_prefix(now, omitted));
}

Verdict suggest(Verdict verdict, const NameClaim& claim, std::string_view path, std::string_view was,
                std::string_view now) {
  if (now.empty()) return std::move(verdict).fixed_by("Name what took its place, or drop the mention");
  if (claim.mention.form == Form::tree)
    return std::move(verdict).fixed_by(fmt::format("Redraw the tree with `{}`", now));
  return std::move(verdict).replace_with(respell(claim, path, was, now), claim.place_of(path));
}

std::optional<Verdict> judge(const NameClaim& claim) {
  const Mention& mention = claim.mention;
  const Codebase& code = claim.context.code;
  const auto path = plain_path(mention.form == Form::tree ? mention.path : mention.text);
  if (path.empty()) return unknown("it is a pattern or a placeholder, or lies outside the repository");
  if (const auto real = find_path(claim, path)) return verified({code.files().find(*real), {}}, *real + " exists");
  for (const auto& reading : readings(claim, path)) {
    if (code.files().is_ignored(reading)) return unknown("git ignores it, so a build may make it");
    if (code.files().is_out_of_sight(reading)) return unknown("it lies in a submodule or behind a symlink");
  }

  // Never having existed is no evidence: the file may be generated, or the reader's own.
  const auto removal = find_removal(claim, path);
  const bool may_be_slip =
      !removal && (mention.form == Form::span || (mention.form != Form::tree && contains(path, '/')));
  const auto similar = may_be_slip ? code.view<NearMisses>().of_path(path, folder_of(claim.page.path())) : "";
  if (!removal && similar.empty()) return unknown("no such file exists, and history shows none");
  if (auto excuse = claim.excuse()) return unknown(std::move(*excuse));
  if (!removal) {
    if (claim.claims.is_illustration(mention)) return unknown("it is only an illustration");
    return suggest(drifted("`{}` does not exist", mention.text).because(similar + " does"), claim, path,
                   join_path(folder_of(contains(path, '/') ? claim.page.path() : similar), path), similar);
  }
  if (code.files().is_ignored(removal->path)) return unknown("git ignores it now, so a build may make it");
  if (claim.names_successor(*removal)) return unknown("the sentence gives the new path too");
  if (!means_ours(claim, path, *removal)) return unknown("a file of this name was removed, but another may be meant");
  return suggest(drifted("`{}` no longer exists", mention.text).because(*removal), claim, path, removal->path,
                 removal->successor);
}

void run(const Context& context, Ledger& ledger) { judge_mentions(context, ledger, Mention::Kind::path, judge); }

}  // namespace

extern const Rule stale_path{"stale-path", "names", Severity::warning, "A file or folder that is named and gone", run};

}  // namespace checkdocs::rules
