#include "graph/word_index.h"

#include "base/parallel.h"
#include "base/path.h"

namespace checkdocs {
namespace {

struct FileWords {
  std::vector<Word> words;
};

// A script with no suffix is known only by its first line.
bool may_be_source(const File& file) {
  if (is_source(file.language())) return true;
  return file.entry().kind == Entry::Kind::file && !contains(name_of(file.path()), '.');
}

// A site that was built from the docs repeats their every word.
bool is_built_from_docs(const File& file) {
  constexpr size_t head_bytes = 4096;
  if (suffix_of(file.path()) != ".html") return name_of(file.path()) == "searchindex.js";
  const auto head = file.text().view().substr(0, head_bytes);
  return contains(head, R"(<meta name="generator")") || contains(head, "_static/documentation_options.js");
}

FileWords read_words(const File& file) {
  constexpr size_t largest_settings = size_t{64} << 10;  // a larger JSON file is data, and keeps no name alive
  const auto text = file.text().view();
  if (suffix_of(file.path()) == ".json" && text.size() > largest_settings) return {};
  if (is_built_from_docs(file)) return {};
  if (is_source(file.language())) return {scan_words(file.language(), text)};
  if (!text.starts_with("#!")) return {};
  return {scan_words(contains(before(text, "\n"), "python") ? Language::python : Language::shell, text)};
}

}  // namespace

WordIndex::WordIndex(const Codebase& code) : postings_(1) {
  for (const File* file : code.files().all()) {
    if (may_be_source(*file)) files_.push_back(file);
  }
  const auto scanned = parallel_map(files_, [](const File* file) { return &file->facts(read_words).words; });
  size_t total = 1;
  for (const auto* words : scanned) total += words->size();
  postings_.reserve(total);

  // Backwards, so that each list, which grows at its head, ends up sorted by path.
  for (size_t index = files_.size(); index-- > 0;) {
    const File& file = *files_[index];
    if (file.is_unreadable() && is_complete(file.language())) unread_.push_back(file.language());
    const char* start = file.text().view().data();
    for (const Word& word : *scanned[index]) {
      const size_t id = table_.insert(word.text);
      if (id == first_posting_.size()) first_posting_.push_back(0);
      table_.words()[id].uses |= word.uses;
      postings_.push_back({static_cast<uint32_t>(index), static_cast<uint32_t>(word.text.data() - start),
                           first_posting_[id], word.uses});
      first_posting_[id] = static_cast<uint32_t>(postings_.size() - 1);
    }
  }
}

// Until `visit` returns false.
template <typename Visit>
void WordIndex::each_posting(std::string_view word, const Visit& visit) const {
  const size_t id = table_.find(word);
  if (id == WordTable::absent) return;
  for (uint32_t at = first_posting_[id]; at != 0 && visit(postings_[at]);) at = postings_[at].next;
}

Uses WordIndex::uses(std::string_view word) const {
  const size_t id = table_.find(word);
  return id == WordTable::absent ? 0 : table_.words()[id].uses;
}

std::vector<const File*> WordIndex::files_with(std::string_view word, Uses ways) const {
  std::vector<const File*> found;
  each_posting(word, [&](const Posting& posting) {
    if (posting.uses & ways) found.push_back(files_[posting.file]);
    return true;
  });
  return found;
}

Place WordIndex::place_of(std::string_view word, Uses ways) const {
  Place best;
  int best_rank = -1;
  const auto rank_of = [](Uses uses, bool is_product) {
    return (uses & use::definition ? 2 : 0) + (is_product ? 1 : 0);
  };
  const int top_rank = rank_of(uses(word), true);
  each_posting(word, [&](const Posting& posting) {
    if (!(posting.uses & ways) || rank_of(posting.uses, true) <= best_rank) return true;
    const File* file = files_[posting.file];
    if (const int rank = rank_of(posting.uses, file->role() == Role::product); rank > best_rank) {
      best = {file, {posting.offset, posting.offset + word.size()}};
      best_rank = rank;
    }
    return best_rank < top_rank;
  });
  return best;
}

}  // namespace checkdocs
