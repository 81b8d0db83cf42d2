// What a site's build does beyond its pages: the files that it supplies, and the warnings that it allows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/site/sites.h"

namespace checkdocs {

// Why the build may supply a file that the repository lacks, or empty. `paths` are the names that it may have.
std::string why_generated(const Site& site, const Files& files, const std::vector<std::string>& paths);

// Whether a path leads into a folder that does not exist, and is named as generators name theirs.
bool is_in_output_folder(const Files& files, std::string_view path);

bool runs_apidoc(const Site& site);
// Whether Sphinx's `dirhtml` builder makes a folder of each page.
bool is_built_as_folders(const Site& site);
// Whether a Sphinx site has an extension of its own that defines labels.
bool makes_labels(const Site& site);
// Whether the build copies a file, to show it from some other folder.
bool is_taken_by_build(const Site& site, const File& page);

// Whether a Sphinx site has a hook of its own that changes its pages.
bool rewrites_pages(const Site& site);
// Whether a warning fails its build.
bool is_built_strictly(const Site& site);
// Whether the site's list of redirects, or else its settings, keep a page's old address.
bool is_redirected(const Site& site, const Files& files, std::string_view address);

}  // namespace checkdocs
