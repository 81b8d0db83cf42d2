// For the formats' own source files: it is slow to compile.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace checkdocs {

using Json = nlohmann::ordered_json;

// A file name need not be UTF-8, and JSON must.
inline std::string dump(const Json& value, int indent = 2) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace checkdocs
