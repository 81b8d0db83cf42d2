// The sites that the docs are built into. Their settings are read, never run.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/docs.h"

namespace checkdocs {

// A string of a site's settings.
struct SiteValue {
  std::string text;
  Place place;
};

struct Site {
  enum class Generator {
    sphinx,
    mkdocs,
    doc_builder,
    other,  // Jekyll, Hugo, Docusaurus and their like, of which we know only that addresses are not paths
  };

  Generator generator = Generator::sphinx;
  const File* config = nullptr;  // null for Sphinx pages whose conf.py is in another repository
  std::string root;              // the folder of its pages
  bool is_partial = false;       // the build gets pages from elsewhere, so what is missing here proves little

  std::vector<std::string> extensions;         // and MkDocs' plugins
  std::vector<std::string> suffixes;           // of its pages
  std::vector<std::string> excluded;           // globs, from the root
  bool excludes_more = false;                  // than `excluded` shows
  std::vector<std::string> generated_folders;  // in the repository
  std::vector<std::string> asset_folders;      // in the repository; their files are copied into the site
  std::vector<const File*> scripts;            // that build it, and may write pages
  std::vector<const File*> recipes;            // of CI and task runners, which may copy files into it
  std::vector<const File*> redirect_lists;

  std::string address;          // on the web, if the settings give it
  bool serves_folders = false;  // a page's address is surely a folder of its name
  bool has_own_slugs = false;   // it makes anchors of headings in a way that we don't know

  std::string root_page = "index";
  std::string default_role;
  std::string highlight_language;
  std::string common_text;            // `rst_prolog` and `rst_epilog`
  StringMap<std::string> link_roles;  // the address of each of `extlinks`; empty if it is computed
  bool has_intersphinx = false;
  std::vector<SiteValue> inventories;  // the addresses of intersphinx's objects.inv files
  std::vector<SiteValue> navigation;   // MkDocs' `nav` entries

  bool is_sphinx() const { return generator == Generator::sphinx; }
  // Whether an extension's name holds this word.
  bool uses(std::string_view extension) const;
  // Whether a file is one of its pages, and not excluded.
  bool builds(std::string_view path) const;
  // Sphinx's name for a page: its path from the root, without its suffix.
  std::string_view name_of_page(std::string_view path) const;
};

// A view of the docs.
class Sites {
 public:
  explicit Sites(const Docs& docs);

  const std::vector<Site>& all() const { return sites_; }
  // The innermost site whose folder holds a path, or null.
  const Site* of(std::string_view path) const;
  // What `text` means on an RST page: "code", "math", "any", or empty for docutils' own italics.
  std::string default_role(const File& page) const;

 private:
  std::vector<Site> sites_;
};

}  // namespace checkdocs
