// A build fills the gaps of a translation from the original, so a translated page may link to what only that has.
#pragma once

#include <string_view>

#include "graph/files.h"

namespace checkdocs {

// `de`, `pt-br`, `zh_hans`.
bool is_language_code(std::string_view name);

// Whether a path lies in the folder of a language other than English: `de`, `pt-BR`, `zh_cn`, `zh-Hant`.
bool is_translated(std::string_view path);

// The page that one in a language's folder translates, or null.
const File* original_of(const File& page, const Files& files);

// For a page named like `setup.de.md`, the version of another page in its language, or null.
const File* version_for(const File& page, const File& other, const Files& files);

}  // namespace checkdocs
