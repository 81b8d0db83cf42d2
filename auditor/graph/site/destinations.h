// Where a link, role or directive leads. It is found if it resolves for any renderer that plausibly shows its page.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/probes.h"
#include "graph/site/forge.h"
#include "graph/site/inclusions.h"
#include "prose/references.h"

namespace checkdocs {

struct Destination {
  enum class State {
    elsewhere,  // in no repository that we have
    found,
    missing,
    doubtful,  // missing, but that is wrong only if it was there once
    unknown,
  };

  // How the target is written. A site treats the targets of one form alike.
  enum class Form {
    address,  // with a host, or only a fragment
    source,   // a page's file
    file,     // any other file
    served,   // with `.html`, or with no suffix
    rooted,
    listed,  // in a table of contents or an include, where a build complains of what is missing
  };

  State state = State::elsewhere;
  Form form = Form::address;
  bool is_checked_by_build = false;  // which warns if it is missing
  bool is_in_open_site = false;      // it is doubtful only because its site has pages from elsewhere
  const File* file = nullptr;        // that was found; for a folder, its README if it has one
  std::vector<std::string> paths;    // that were tried; the plain reading comes first
  std::string why;                   // it is doubtful or unknown, or may be another than the one found
  std::string_view written;          // the part of the target that spells the path
  std::string base;                  // the folder that it starts from
  const LinkedRepository* linked = nullptr;
};

// Whether a relative path starts like a host's name or a mail address.
bool lacks_scheme(std::string_view path);

// Cheap to make.
class Destinations {
 public:
  Destinations(const Docs& docs, const Probes* probes);

  Destination of(const File& page, const Link& link) const;
  // Of a page, toctree entry, file, image or include.
  Destination of(const File& page, const Reference& reference) const;
  // Of a role that `extlinks` defines.
  Destination of(const File& page, const Inline& role) const;
  // Of a path that a site's settings give.
  Destination of(const Site& site, std::string_view path) const;

 private:
  Destination of_address(std::string_view address) const;
  Destination of_forge(const ForgeUrl& url, std::string_view written) const;
  Destination of_relative(const File& page, std::string_view written) const;
  Destination seek(const File& page, std::string_view written) const;
  Destination excuse(Destination destination, const File& page) const;
  Destination settle(Destination destination, const Site* site) const;

  const Docs& docs_;
  const Files& files_;
  const Probes* probes_;
  const Sites& sites_;
  const Inclusions& inclusions_;
};

}  // namespace checkdocs
