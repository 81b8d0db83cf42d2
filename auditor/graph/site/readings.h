// The paths that one written target may stand for.
#pragma once

#include <string>
#include <string_view>

#include "graph/site/destinations.h"

namespace checkdocs {

Destination unknown_because(std::string why);
Destination in_doubt(Destination destination, std::string why);

void add_path(Destination& destination, std::string_view base, std::string_view relative);
// The sources that may be built into an address which has no suffix, or `.html`.
void add_sources(Destination& destination, std::string_view base, std::string_view address);
// Sphinx drops a page's suffix, if it is given, and takes whichever source it has.
void add_page(Destination& destination, std::string_view base, std::string_view written, const Site* site);
// For `name.*` the builder picks one of the formats.
void add_file(Destination& destination, std::string_view base, std::string_view written);

// The page that is shown for a folder, or null.
const File* front_page_of(const Files& files, std::string_view folder);

// Marks it as found if one of its paths exists.
bool find_any(Destination& destination, const Files& files, bool may_be_folder);

}  // namespace checkdocs
