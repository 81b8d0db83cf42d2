// What each kind of source finds, before its filters.
#pragma once

#include <vector>

#include "graph/policy/sets.h"

namespace checkdocs {

Member member_for_path(std::string_view path, Place place);

// For the kinds that read each chosen file on its own.
std::vector<Member> members_in_file(const SetSource& source, const File& file);

std::vector<Member> members_of_symbols(const SetSource& source, const Codebase& code);
std::vector<Member> members_from_environment(const SetSource& source, const Codebase& code);
std::vector<Member> members_from_harness(const SetSource& source, const Codebase& code);

// The ops that skipped tests, and those expected to fail, give to the harness.
std::vector<Member> failing_harness_ops(const Codebase& code);
// Whether any test calls the harness.
bool is_harness_in_use(const Codebase& code);

}  // namespace checkdocs
