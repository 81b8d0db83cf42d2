// Whether a passage asserts anything about today's repository. Rules that judge prose ask here first.
#pragma once

#include <string_view>
#include <vector>

#include "prose/document.h"

namespace checkdocs {

enum class Stance {
  present,
  past,      // it tells what was: legacy, removed, no longer, `versionchanged`
  planned,   // it proposes what is not yet
  mistaken,  // it shows, on purpose, what not to write
};

// The stance of each block, by its own words, by those that introduce it, and by the headings and directives above it.
// A cue covers its paragraph or its section, never a whole ordinary page.
struct Stances {
  std::vector<Stance> of_block;
};
Stances read_stances(const Document& document);

// The stance at an offset of a block's text: the block's own, or else that of the sentence there.
Stance stance_at(const Stances& stances, const Document& document, const Block& block, size_t offset);

// A page that as a whole is not about the present: a changelog, release notes, a porting guide, a proposal, a blog
// post.
bool is_record_page(std::string_view path, const Document& document);

// The sentence of a prose block that holds an offset of its text, and all of its sentences.
Span sentence_around(const Block& block, size_t offset);
std::vector<Span> sentences_of(const Block& block);

}  // namespace checkdocs
