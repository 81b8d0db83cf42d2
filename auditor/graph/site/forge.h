// Addresses of files on GitHub, GitLab and their like, and which of those repositories is this one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/docs.h"

namespace checkdocs {

struct ForgeUrl {
  std::string repository;   // owner/name, in lower case
  std::string_view ref;     // a branch, tag or commit; one with a slash is cut at it
  std::string_view path;    // not decoded; a view into the address
  std::string_view folder;  // that the path starts from
};

// Nothing unless the address shows a file or folder of a repository, or its front page.
std::optional<ForgeUrl> split_forge_url(std::string_view address);

// `owner/name/path` with no `blob` or `pull` between, which is none of GitHub's pages.
std::optional<ForgeUrl> split_routeless_url(std::string_view address);

bool is_forge_host(std::string_view host);
// Whether a repository's address may go on with this word.
bool is_forge_route(std::string_view word);

// Whether a ref means a repository's latest state. A forge redirects between `master` and `main` after a rename.
bool is_default_branch(const Codebase& code, std::string_view ref);

// This repository's names on its forge. A view of the docs.
class OwnNames {
 public:
  enum class Kinship {
    none,
    namesake,  // it has our name under another owner: likely a fork, or what we forked
    same,
  };

  explicit OwnNames(const Docs& docs);
  Kinship kinship(std::string_view repository) const;
  // Whether a word is the project's name, however it is capitalized and hyphenated.
  bool is_project(std::string_view word) const;
  // As owner/name: the config's, then the remotes', then the metadata's.
  const std::vector<std::string>& repositories() const { return repositories_; }

 private:
  void learn_from_links(const Docs& docs);

  std::vector<std::string> repositories_;
  std::vector<std::string> projects_;  // names without an owner
};

}  // namespace checkdocs
