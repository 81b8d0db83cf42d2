// broken-example judges each kind of use in a file of its own.
#pragma once

#include <functional>

#include "graph/examples/examples.h"
#include "rules/rule.h"

namespace checkdocs::rules {

using Record = std::function<void(Place place, std::string_view subject, Verdict verdict)>;

void judge_names(const ExampleUses& uses, const Codebase& code, const Record& record);
// A call may have several faults.
void judge_call(const CallUse& use, const Codebase& code, const Record& record);
void judge_own_call(const OwnCall& use, const Record& record);
void judge_slips(const File& file, const std::vector<Slip>& slips, const Codebase& code, const Record& record);
Verdict judge_include(Place path, const Codebase& code);
Verdict judge_stray_import(const StrayImport& import);
Verdict judge_package(Place name, const Codebase& code);

// Whether an object is of this very class, and not perhaps of a subclass or of another project's namesake.
bool is_exactly(const Symbol& type, Footing footing, const Codebase& code);
// Whether a name stands for one of the reader's choosing.
bool is_placeholder(std::string_view name);

}  // namespace checkdocs::rules
