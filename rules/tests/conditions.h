// Applies the conditions of test rules and evidence rules.
#pragma once

#include <string>
#include <vector>

#include "graph/kernels/test_subjects.h"

namespace checkdocs::rules {

struct Answer {
  bool holds = false;
  std::string phrase;  // what the clause asks, to follow "must": "call `set_seed`"
  std::string detail;  // what was found instead, if there is more to say
  Place place;
};

Answer answer(const Clause& clause, const TestSubject& subject);
bool satisfies(const TestSubject& subject, const Condition& condition);

// Whether the subject may run on a device or with a dtype, by what its code names.
bool names_target(const TestSubject& subject, std::string_view target);

// The subjects that a choice picks, its conditions applied, by file and place.
std::vector<TestSubject> chosen_subjects(const TestChoice& choice, const Codebase& code);

}  // namespace checkdocs::rules
