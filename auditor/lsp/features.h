// What the server says about a workspace that has caught up, in the protocol's shapes.
#pragma once

#include <map>
#include <string>

#include "lsp/message.h"
#include "lsp/workspace.h"

namespace checkdocs::lsp {

// A file's findings; for code, also the pages that its uncommitted changes made stale.
Json diagnostics_in(Workspace& workspace, const std::string& path);
// The same for every file that has any.
std::map<std::string, Json> all_diagnostics(Workspace& workspace);
// The diagnostic for an error that names a line of a file in the repository, by that file; else nothing.
std::map<std::string, Json> diagnostics_of_problem(const std::string& problem);

Json code_actions(Workspace& workspace, const std::string& path, const Json& params);
Json hover(Workspace& workspace, const std::string& path, const Json& params);
Json definition(Workspace& workspace, const std::string& path, const Json& params);
Json references(Workspace& workspace, const std::string& path, const Json& params);

}  // namespace checkdocs::lsp
