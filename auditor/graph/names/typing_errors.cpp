#include "graph/names/typing_errors.h"

#include <fmt/format.h>

#include "base/regex.h"
#include "base/spelling.h"
#include "code/tokens.h"
#include "graph/history/history.h"
#include "graph/names/docstring_text.h"
#include "graph/names/lookalikes.h"
#include "graph/names/meant_name.h"
#include "graph/names/name_claims.h"

namespace checkdocs {
namespace {

using Setting = StrayWord::Setting;

constexpr size_t shortest_word = 4;

// Each suspect costs passes over the docs and the code's words. No page that a person wrote has more, and a word that
// one repeats so often is meant.
constexpr size_t most_suspects = 400;
constexpr size_t most_repeats = 8;

// A name that was once ours is stale, not mistyped, and its passage may be telling of that.
bool was_ours(std::string_view name, const Codebase& code) {
  const auto& history = code.view<History>();
  return history.removal_of_name(name) || history.removal_of_parameter(name) || history.removal_of_variable(name);
}

TypingError error_at(const StrayWord& stray, Span span, std::string_view meant, const Codebase& code) {
  using Kind = TypingError::Kind;
  const bool is_variable = is_variable_name(meant) && (code.view<WordIndex>().uses(meant) & use::environment);
  const Kind kind = is_variable ? Kind::variable : stray.is_in_path() ? Kind::path : Kind::name;
  return {kind, {&stray.file, span}, std::string(is_variable ? stray.word : stray.token()), std::string(meant)};
}

Setting setting_of(const Block& block, size_t offset) {
  if (block.kind == Block::Kind::code) return Setting::code;
  const auto next =
      std::ranges::upper_bound(block.inlines, offset, {}, [](const Inline& one) { return one.range.begin; });
  if (next == block.inlines.begin() || !next[-1].range.contains(offset)) return Setting::prose;
  const Inline& mark = next[-1];
  const bool is_code = mark.kind == Inline::Kind::code || (mark.kind == Inline::Kind::role && is_code_role(mark.role));
  return is_code                                                              ? Setting::span
         : mark.kind == Inline::Kind::math || mark.kind == Inline::Kind::role ? Setting::other
                                                                              : Setting::prose;
}

class PageReader {
 public:
  PageReader(const Docs& docs, const File& page) : docs_(docs), page_(page), claims_(page.facts(read_name_claims)) {}

  std::vector<TypingError> read() && {
    if (claims_.is_record()) return {};
    for (const Block& block : page_.document().blocks) {
      if (block.kind <= Block::Kind::cell || (block.kind == Block::Kind::code && block.name != "diff"))
        read_block(block);
    }
    return std::move(errors_);
  }

 private:
  struct Seen {
    std::vector<const Word*> lookalikes;
    size_t count = 0;
  };

  void read_block(const Block& block) {
    const auto& words = docs_.code().view<WordIndex>();
    // A file of settings defines nothing: its keys are those of the program that reads it.
    const bool has_keys =
        block.kind == Block::Kind::code && is_one_of(block.name, {"yaml", "yml", "toml", "json", "ini"});
    Lexer lexer(Language::other, block.text.view());
    while (const Token token = lexer.next()) {
      if (token.kind != Token::Kind::word || token.text.size() < shortest_word || suspects_ > most_suspects) continue;
      const size_t offset = block.text.range_of(token.text).begin;
      const StrayWord stray{page_, block.text.view(), token.text, setting_of(block, offset)};
      if (!stray.may_be_a_name() || words.is_alive(token.text) || (!has_keys && claims_.defines(token.text))) continue;
      auto [entry, is_new] = seen_.try_emplace(token.text);
      auto& [lookalikes, count] = entry->second;
      if (is_new) lookalikes = docs_.code().view<Lookalikes>().of(token.text);
      if (lookalikes.empty() || ++count > most_repeats) continue;
      suspects_ += is_new ? 1 : 0;
      judge(stray, block, lookalikes);
    }
  }

  void judge(const StrayWord& stray, const Block& block, const std::vector<const Word*>& lookalikes) {
    // With markup inside it, the word is two.
    const Span span = block.text.source(stray.word);
    if (page_.text().slice(span) != stray.word) return;
    const auto meant = meant_name(stray, lookalikes, docs_.code(), &docs_);
    if (meant.empty() || is_shown_as_wrong(stray, block, meant) || links_to_other_source(stray, block) ||
        was_ours(stray.word, docs_.code()))
      return;
    // A function for many things calls the one for each.
    if (stray.setting == Setting::code && claims_.defines(meant) && without_suffix(meant, "s") == stray.word) return;
    errors_.push_back(error_at(stray, span, meant, docs_.code()));
  }

  // A sentence about the past that has both spellings tells of the correction.
  bool is_shown_as_wrong(const StrayWord& stray, const Block& block, std::string_view meant) const {
    const size_t offset = block.text.range_of(stray.word).begin;
    const Stance stance = stance_at(page_.facts(read_stances), page_.document(), block, offset);
    if (stance == Stance::mistaken || (!block.is_prose() && is_about_an_error(block.text.view()))) return true;
    return stance == Stance::past && block.is_prose() && find_word(block.text.view(), meant) != npos;
  }

  bool links_to_other_source(const StrayWord& stray, const Block& block) const {
    static const Regex source(R"(/(?:blob|tree)/[^/]+/([^#]+))");
    return std::ranges::any_of(block.inlines, [&](const Inline& mark) {
      if (mark.kind != Inline::Kind::link || !mark.range.contains(block.text.range_of(stray.word))) return false;
      const Match path = source.find(mark.target.view());
      return path && !docs_.code().files().exists(path[1]);
    });
  }

  static bool is_about_an_error(std::string_view code) {
    static const Regex cue(R"((?i)\b(typos?|misspel\w+|did you mean|traceback)\b)");
    return cue.is_in(code);
  }

  const Docs& docs_;
  const File& page_;
  const NameClaims& claims_;
  std::unordered_map<std::string_view, Seen> seen_;
  size_t suspects_ = 0;
  std::vector<TypingError> errors_;
};

Setting setting_in_docstring(std::string_view lead, std::string_view trail) {
  static const Regex title(R"(^:?\s+[\w<])");  // of a link
  const auto line = after_last(lead, "\n");
  if (trim_left(line).starts_with(">>> ") || trim_left(line).starts_with("... ")) return Setting::code;
  const auto before_name = trim_right(line, "~.:_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789=");
  return before_name.ends_with('`') && !title.is_in(trail) ? Setting::span : Setting::prose;
}

// The docstring's own example may define the name, or its words may tell of the correction.
bool is_deliberate(std::string_view word, std::string_view docstring) {
  const Regex cue(fmt::format(R"((?i:\b(typos?|misspel\w+|renamed|formerly|originally|previously)\b)|)"
                              R"(\b(def|class|struct|auto) {0}\b| as {0}[:\n]|(>>>|\.\.\.|\n) *{0} = )",
                              word));
  return cue.is_in(docstring);
}

void read_docstrings(const File& file, std::string_view word, const std::vector<const Word*>& lookalikes,
                     const Codebase& code, std::vector<TypingError>& errors) {
  const auto text = file.text().view();
  std::optional<Lexer> lexer;
  Token holder;
  size_t count = 0;
  for (size_t at = find_word(text, word); at != npos && ++count <= most_repeats; at = find_word(text, word, at + 1)) {
    const StrayWord stray{file, text, text.substr(at, word.size()),
                          setting_in_docstring(text.substr(0, at), text.substr(at + word.size()))};
    const auto meant = stray.may_be_a_name() ? meant_name(stray, lookalikes, code, nullptr) : "";
    if (meant.empty()) return;
    if (!lexer) holder = lexer.emplace(file.language(), text).next();
    while (holder && span_in(text, holder.text).end <= at) holder = lexer->next();
    if (is_documentation(holder, file.language()) && !is_deliberate(word, holder.text) && !was_ours(word, code))
      errors.push_back(error_at(stray, {at, at + word.size()}, meant, code));
  }
}

}  // namespace

const std::vector<TypingError>& TypingErrors::in(const File& page) const {
  return by_page_.get(page.path(), [&] { return PageReader(docs_, page).read(); });
}

DocstringTypingErrors::DocstringTypingErrors(const Codebase& code) {
  constexpr size_t most_files = 3;  // more make it a term of the trade
  const auto& index = code.view<WordIndex>();
  for (const Word& word : index.words()) {
    if (all.size() >= most_suspects) break;
    if (word.uses != use::comment || word.text.size() < shortest_word) continue;
    const char lead = word.text.data()[-1];  // a comment's word never starts its file
    if (is_plain_word(word.text) && !contains("`~=", lead)) continue;
    const auto lookalikes = code.view<Lookalikes>().of(word.text);
    const auto files = lookalikes.empty() ? std::vector<const File*>() : index.files_with(word.text, use::comment);
    if (files.size() > most_files) continue;
    for (const File* file : files) {
      const bool has_docstrings = file->language() == Language::python || file->language() == Language::cpp;
      if (has_docstrings && file->role() == Role::product) read_docstrings(*file, word.text, lookalikes, code, all);
    }
  }
}

}  // namespace checkdocs
