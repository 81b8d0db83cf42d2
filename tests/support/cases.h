#pragma once

namespace checkdocs {

// Makes a test of each small repository in tests/cases, whose format docs/contributing.md describes.
void register_cases();
// Makes a test of the example on each page of docs/rules.
void register_rule_examples();

}  // namespace checkdocs
