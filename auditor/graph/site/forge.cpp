#include "graph/site/forge.h"

#include <map>

#include "base/path.h"
#include "base/regex.h"
#include "base/url.h"
#include "graph/site/sites.h"
#include "prose/document.h"

namespace checkdocs {
namespace {

std::string project_name(std::string_view name) {
  std::string letters = lower(name);
  std::erase_if(letters, [](char c) { return c == '_' || c == '-' || c == '.'; });
  return letters;
}

// Of `https://host/owner/name.git` or `git@host:owner/name`.
std::string repository_of_remote(std::string_view address) {
  static const Regex remote(R"((?:[\w+]+://[^/]+/|[^/:]+:)((?:[\w.-]+/)+[\w.-]+?)(?:\.git)?/?)");
  return lower(remote.match(address)[1]);
}

// Packaging and site settings all give their home in a line such as `Repository = "..."`.
std::vector<std::string> declared_repositories(const File& file) {
  static const Regex home(
      R"re((?im)^\s*["']?(?:url|home[-_ ]?page(?:_url)?|repo(?:sitory)?(?:[-_](?:url|code))?|source(?: code)?|code|)re"
      R"re(issues|(?:bug |issue )?tracker|github(?:_url)?)["']?\s*[:= ]\s*["']?(?:git\+)?)re"
      R"re(https://(?:www\.)?(?:github\.com|gitlab\.com|codeberg\.org)/([\w.-]+/[\w.-]+?)(?:\.git|/issues)?/?(?:["'\s]|$))re");
  std::vector<std::string> found;
  for (const Match& match : home.find_all(file.text().view())) found.push_back(lower(match[1]));
  return found;
}

}  // namespace

std::optional<ForgeUrl> split_forge_url(std::string_view address) {
  static const Regex file(
      R"(/([\w.-]+(?:/[\w.-]+)+?)/(?:-/)?(?:blob|tree|raw|blame|edit|src/branch)/(?:refs/heads/)?([^/]+)/?(.*))");
  static const Regex raw_file(R"(/([\w.-]+/[\w.-]+)/(?:refs/heads/)?([^/]+)/(.*))");
  static const Regex front_page(R"(/([\w.-]+/[\w.-]+)/?)");
  static const Regex workflow(R"(/([\w.-]+/[\w.-]+)/actions/workflows/([\w.-]+\.ya?ml)(?:/badge\.svg)?)");
  const Url url = split_url(address);
  if (!url.is_web()) return std::nullopt;
  const std::string host(without_prefix(url.host(), "www."));
  Match match;
  if (host == "raw.githubusercontent.com") {
    match = raw_file.match(url.path);
  } else if (is_one_of(host, {"colab.research.google.com", "nbviewer.org", "nbviewer.jupyter.org"})) {
    match = file.match(without_prefix(url.path, "/github"));
  } else if (host.starts_with("github.") || host.starts_with("gitlab.") || host == "codeberg.org") {
    if (const Match page = front_page.match(url.path)) return ForgeUrl{lower(page[1]), "HEAD", {}};
    if (const Match run = contains(url.path, "/actions/") ? workflow.match(url.path) : Match()) {
      return ForgeUrl{lower(run[1]), "HEAD", run[2], ".github/workflows"};
    }
    match = file.match(url.path);
  }
  if (!match) return std::nullopt;
  return ForgeUrl{lower(match[1]), match[2], match[3]};
}

std::optional<ForgeUrl> split_routeless_url(std::string_view address) {
  const Url url = split_url(address);
  const auto path = after(after(without_prefix(url.path, "/"), "/"), "/");
  if (path.empty() || url.authority != "github.com" || is_forge_route(before(path, "/"))) return std::nullopt;
  return ForgeUrl{lower(trim(without_suffix(url.path, path), "/")), "HEAD", path};
}

bool is_forge_host(std::string_view host) {
  return host.starts_with("github.") || host.starts_with("gitlab.") || host.ends_with(".githubusercontent.com") ||
         is_one_of(host, {"codeberg.org", "gitee.com", "colab.research.google.com", "img.shields.io"});
}

bool is_forge_route(std::string_view word) {
  static const auto routes = split_words(
      "pull issues blob tree commit compare releases actions activity archive assets attestations blame branches "
      "commits community contribute contributors deployments discussions edit files find fork forks graphs info labels "
      "milestone milestones models network new packages pkgs projects pulls pulse raw rules runs search security "
      "settings stargazers subscription tags tarball watchers wiki workflows zipball");
  return holds(routes, word);
}

bool is_default_branch(const Codebase& code, std::string_view ref) {
  const auto is_usual = [](std::string_view name) { return name == "main" || name == "master"; };
  const std::string& configured = code.config().default_branch;
  const std::string& branch = configured.empty() ? code.source().default_branch : configured;
  // What is on a branch for development becomes the main one at the next release, links and all.
  const bool becomes_main = is_one_of(branch, {"develop", "devel", "development", "dev"});
  return ref == "HEAD" || ref == branch || (is_usual(ref) && (branch.empty() || is_usual(branch) || becomes_main));
}

OwnNames::OwnNames(const Docs& docs) {
  static const Regex project(R"re((?im)^(?:name\s*=\s*["']?|\s+name=["']|project\s*\(\s*)([\w.-]+))re");
  static const Regex badge(R"(github\.com/([\w.-]+/[\w.-]+)/actions/workflows/([\w.-]+)/badge)");
  const Files& files = docs.files();
  for (const auto& name : docs.code().config().repositories) repositories_.push_back(lower(name));
  for (const auto& url : docs.code().source().remote_urls) repositories_.push_back(repository_of_remote(url));
  std::vector<const File*> metadata;
  for (const auto* name :
       {"pyproject.toml", "setup.py", "setup.cfg", "package.json", "Cargo.toml", "CITATION.cff", "CMakeLists.txt"}) {
    const File* file = files.find(name);
    if (!file) continue;
    metadata.push_back(file);
    projects_.push_back(project_name(project.find(file->text().view())[1]));
  }
  for (const Site& site : docs.view<Sites>().all()) {
    if (site.generator == Site::Generator::mkdocs && site.config->role() != Role::test &&
        site.config->role() != Role::example)
      metadata.push_back(site.config);
  }
  for (const File* file : metadata) {
    for (auto& name : declared_repositories(*file)) repositories_.push_back(std::move(name));
  }
  // A front page may show other projects' badges too, so one counts fully only under the project's own name.
  for (const File* page : docs.pages()) {
    if (!page->path().starts_with("README")) continue;
    const auto& blocks = page->document().blocks;
    const auto title = std::ranges::find(blocks, Block::Kind::heading, &Block::kind);
    if (title != blocks.end() && title->level == 1) projects_.push_back(project_name(title->text.view()));
    const Match match = badge.find(page->text().view());
    if (!match || !files.find(join_path(".github/workflows", match[2]))) continue;
    std::string name = project_name(name_of(match[1]));
    if (holds(projects_, name)) repositories_.push_back(lower(match[1]));
    projects_.push_back(std::move(name));
  }
  StringSet seen{""};
  std::erase_if(repositories_, [&](const std::string& name) { return !seen.insert(name).second; });
  learn_from_links(docs);
  std::erase(projects_, "");
  for (const auto& repository : repositories_) projects_.push_back(project_name(name_of(repository)));
}

// A repository whose files the docs link to, and which we have, is ours, our origin, or ours under a former owner.
void OwnNames::learn_from_links(const Docs& docs) {
  struct Paths {
    StringSet ours;
    StringSet others;
  };
  std::map<std::string, Paths> linked;
  for (const File* page : docs.pages()) {
    for (const Link& link : page->document().links) {
      const auto target = link.target.view();
      const bool shows_file = contains(target, "/blob/") || contains(target, "/tree/") || contains(target, "raw");
      const auto url = shows_file ? split_forge_url(target) : std::nullopt;
      if (!url || !contains(trim(url->path, "/"), '/')) continue;  // every project has a README and a `docs`
      Paths& paths = linked[url->repository];
      const auto path = without_suffix(url->path, "/");
      // A file that has only moved speaks for neither side.
      if (docs.files().exists(path)) {
        paths.ours.emplace(path);
      } else if (docs.files().named(name_of(path)).size() != 1) {
        paths.others.emplace(path);
      }
    }
  }
  constexpr size_t many = 8;
  const bool is_nameless = repositories_.empty();
  for (const auto& [repository, paths] : linked) {
    std::string name = project_name(name_of(repository));
    const bool is_named_so = holds(projects_, name);
    const size_t fewest = is_nameless && is_named_so ? 1 : 2;
    if (paths.ours.size() < fewest || paths.ours.size() < paths.others.size()) continue;
    const bool has_our_tree = paths.ours.size() >= many * std::max<size_t>(paths.others.size(), 1);
    const bool is_ours = is_nameless ? is_named_so || has_our_tree : is_named_so && has_our_tree;
    if (is_ours && !holds(repositories_, repository)) repositories_.push_back(repository);
    if (is_nameless) projects_.push_back(std::move(name));
  }
}

bool OwnNames::is_project(std::string_view word) const { return holds(projects_, project_name(word)); }

OwnNames::Kinship OwnNames::kinship(std::string_view repository) const {
  if (holds(repositories_, repository)) return Kinship::same;
  return is_project(name_of(repository)) ? Kinship::namesake : Kinship::none;
}

}  // namespace checkdocs
