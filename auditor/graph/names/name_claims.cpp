#include "graph/names/name_claims.h"

#include <utility>

#include "base/path.h"
#include "base/regex.h"
#include "code/literals.h"
#include "code/tokens.h"
#include "code/words.h"
#include "prose/framing.h"

namespace checkdocs {
namespace {

std::string_view file_name(const Mention& mention) { return name_of(trim_right(mention.text, "/")); }

// It leads an item of a list that follows a block and the lone word "where".
bool is_in_legend(const Mention& mention, const Document& document) {
  const Block* item = document.at(document.blocks[mention.block].parent);
  const Block* lead = item && item->kind == Block::Kind::item ? document.at(item->parent - 1) : nullptr;
  return mention.offset == 0 && lead && lower(trim(lead->text.view(), " :")) == "where";
}

// The `name` of `void Class::name(...) {`, given what follows `Class`.
std::string_view defined_method(std::string_view rest) {
  static const Regex method(R"(^::(\w+)\([^;{}]*\{)");
  constexpr size_t longest_head = 400;
  return rest.starts_with("::") ? method.find(rest.substr(0, longest_head))[1] : "";
}

}  // namespace

NameClaims::NameClaims(std::string_view path, const Document& document)
    : path_(path),
      document_(&document),
      mentions_(find_mentions(*document_)),
      stances_(read_stances(*document_)),
      is_record_(is_record_page(path, document)) {
  for (const auto& block : document_->blocks) {
    if (block.kind != Block::Kind::code) continue;
    read_own_names(block);
    const Block* directive = document_->at(block.parent);
    if (const Excerpt* caption = directive ? directive->option("caption") : nullptr) {
      own_files_.emplace(name_of(trim(caption->view(), "` ")));
    }
  }
  for (const auto& mention : mentions_) {
    if (mention.kind == Mention::Kind::path && is_created_here(mention)) own_files_.emplace(file_name(mention));
  }
}

std::span<const Mention> NameClaims::mentions_near(const Mention& mention) const {
  constexpr std::ptrdiff_t reach = 400;
  const auto position = [](const Mention& one) { return std::pair(one.block, one.offset); };
  const auto at = std::ranges::lower_bound(mentions_, position(mention), {}, position);
  return {at - std::min(reach, at - mentions_.begin()), at + std::min(reach, mentions_.end() - at)};
}

void NameClaims::read_own_names(const Block& code) {
  Language language = language_of_fence(code.name);
  if (language == Language::shell) return;
  if (language != Language::cpp && language != Language::cmake) language = Language::python;
  for (const Word& word : scan_words(language, code.text.view())) {
    if (word.uses & (use::definition | use::parameter)) own_names_.emplace(word.text);
  }
  static const Regex import(R"(\bfrom (\w+)[\w.]* import (\([^)]*|[\w, ]*))");
  for (const auto& found : import.find_all(code.text.view())) {
    for (const Word& word : scan_words(Language::other, found[2])) imports_.emplace(word.text, found[1]);
  }
  // Locals, and what stands behind a doctest's prompt or inside a string, are no definitions to the scanner.
  Lexer lexer(language == Language::python ? Language::other : language, code.text.view());
  Token last;
  Token earlier;
  size_t depth = 0;
  bool in_declaration = false;  // as in `int width, height;`
  while (const Token token = lexer.next()) {
    if (token.is(';') || token.is('{') || token.is('<')) in_declaration = false;
    if (token.is('(')) ++depth;
    if (token.is(')') && depth > 0) --depth;
    if (token.kind == Token::Kind::word && !last.is('.')) {
      const auto rest = lexer.rest();
      const bool is_assigned =
          depth == 0 && ((rest.starts_with('=') && !rest.starts_with("==")) || rest.starts_with(','));
      const bool follows_arrow = last.is('>') && earlier.is('-');
      const bool follows_type = language == Language::cpp && !follows_arrow &&
                                (last.kind == Token::Kind::word || last.is('>') || last.is('&') || last.is('*')) &&
                                !is_one_of(last.text, {"return", "new", "else", "const"});
      if (const auto method = follows_type && depth == 0 ? defined_method(rest) : ""; !method.empty())
        own_names_.emplace(method);
      const bool is_declared = follows_type && !rest.starts_with("::");
      if (is_declared && depth == 0) in_declaration = true;
      const bool is_declared_too = in_declaration && depth == 0 && last.is(',');
      const bool starts_target = token.starts_line || last.is('>') || !rest.starts_with(',');
      if ((is_assigned && starts_target) || is_declared || is_declared_too ||
          is_one_of(last.text, {"def", "class", "as", "for"})) {
        own_names_.emplace(token.text);
      }
    }
    earlier = std::exchange(last, token);
  }
}

std::string_view NameClaims::package_of(const Mention& mention) const {
  static const Regex credit(
      R"(^(?:\(\))?\s+(?:\w+\s+)?(?:from|in|of|provided\s+by)\s+(?:the\s+)?([\w-]+)\s+(?:package|library)\b)");
  const auto credited = credit.find(trail(mention))[1];
  if (!credited.empty() && !is_one_of(credited, {"the", "this", "our"})) return credited;
  const auto* package = lookup(imports_, before(mention.text, "."));
  if (!package) package = lookup(imports_, last_name(mention.text));
  return package ? *package : std::string_view();
}

Span NameClaims::surroundings(const Mention& mention) const {
  const Block& block = block_of(mention);
  if (block.is_prose()) return sentence_around(block, mention.offset);
  constexpr size_t reach = 400;  // along a line of code
  const size_t begin = mention.offset - std::min(mention.offset, reach);
  const auto text = block.text.view();
  return {mention.offset - after_last(text.substr(begin, mention.offset - begin), "\n").size(),
          mention.offset + before(text.substr(mention.offset, reach), "\n").size()};
}

std::string_view NameClaims::lead(const Mention& mention) const {
  return block_of(mention).text.view({std::min(surroundings(mention).begin, mention.offset), mention.offset});
}

std::string_view NameClaims::trail(const Mention& mention) const {
  const size_t end = surroundings(mention).end;
  return block_of(mention).text.view({std::min(mention.offset + mention.text.size(), end), end});
}

bool NameClaims::is_created_here(const Mention& mention) const {
  static const Regex told(
      R"((?is)\b((creat|sav|generat|produc)(e|es|ed|ing)|make a|emits?|(writes?|written|dumps?|dumped)\b.*\b(to|into)|your( own)?|)"
      R"(add(ing)? an?|a new|new file)\b.{0,40}$|\b(named|called)\s+$)");
  static const Regex made(R"((\b(touch|mkdir|tee|wget|curl|save\w*\()[^|;&]*|[^->]>>?|\s-o|--out\w*[ =])\s*["']?$)");
  static const Regex means(
      R"(\b(using|with|by|via)\s+(the\s+(script|tool|program)\s+)?$)");  // what follows is the maker
  if (!block_of(mention).is_prose()) return made.is_in(lead(mention));
  return told.is_in(lead(mention)) && !means.is_in(lead(mention));
}

// What a command printed, the message of an exception, or a line of a log.
bool NameClaims::is_output(const Mention& mention) const {
  const Block& block = block_of(mention);
  if (block.kind != Block::Kind::code || mention.form != Mention::Form::code) return false;
  const auto text = block.text.view();
  const auto above = text.substr(0, mention.offset - lead(mention).size());
  const auto prompt = text.substr(0, 2);
  static const Regex report(R"(^(\w+\.)+[A-Z]\w*: |^[A-Z]\w*(Error|Exception|Warning): |^[^"'(#]*\d\d:\d\d:\d\d)");
  if (report.is_in(lead(mention))) return true;
  // The names in a doctest's result are the code's, but its paths are the session's.
  if (mention.kind == Mention::Kind::path && text.starts_with(">>> "))
    return !trim_left(lead(mention)).starts_with(">>>") && !trim_left(lead(mention)).starts_with("...");
  static const Regex change(R"(\b(was|were|has been) (removed|moved|renamed)\b)");
  if (change.is_in(trail(mention))) return true;
  if (!is_one_of(prompt, {"$ ", "% "})) return is_sample_output(*document_, block);
  return !above.empty() && !lead(mention).starts_with(prompt) && !above.ends_with("\\\n");
}

// A paragraph that has told of a name's past goes on about that name.
bool NameClaims::continues_the_past(const Mention& mention) const {
  const auto near = mentions_near(mention);
  const auto first = std::ranges::find_if(
      near, [&](const Mention& other) { return other.block == mention.block && other.text == mention.text; });
  return first != near.end() && stance_at(stances_, *document_, block_of(mention), first->offset) == Stance::past;
}

bool NameClaims::precedes_a_notice(const Mention& mention) const {
  const Block* next = document_->at(mention.block + 1);
  return next && (next->kind == Block::Kind::paragraph || next->kind == Block::Kind::directive) &&
         next->parent == block_of(mention).parent && stances_.of_block[mention.block + 1] == Stance::past;
}

// Build options and environment variables are the same in every language.
bool NameClaims::is_of_another_language(const Mention& mention) const {
  return mention.kind == Mention::Kind::name && mention.form != Mention::Form::role &&
         !is_variable_name(mention.text) && is_about_another_language(path_, *document_, block_of(mention));
}

bool NameClaims::is_illustration(const Mention& mention) const {
  static const Regex cue(R"((?i)\b(e\.g|for (example|instance)|such as|say|like|suppose|imagine|your)\b)");
  static const Regex sample(R"((?i)(^|[^a-z])(new|example)([^a-z]|$)|[.:][a-z]+_name$|[.:]\w*[a-z]{4}_$)");
  static const Regex denial(
      R"((?i)\b(unsupported|unavailable|(not|n.t) (yet |currently )?(support|implement|availab|provide|have|expose|include)\w*)\b)");
  constexpr size_t reach = 36;
  const auto last_words = lead(mention).substr(lead(mention).size() - std::min(reach, lead(mention).size()));
  if (block_of(mention).is_prose() && (denial.is_in(last_words) || denial.is_in(trail(mention).substr(0, reach))))
    return true;
  return cue.is_in(lead(mention)) || is_made_up(mention.text) || sample.is_in(mention.text);
}

std::optional<std::string> NameClaims::excuse_of_passage(const Mention& mention) const {
  if (is_record_) return "the page is a record or a proposal, not a description of the present";
  // A role renders as a link, whatever its sentence says.
  const Stance stance = mention.form == Mention::Form::role
                            ? stances_.of_block[mention.block]
                            : stance_at(stances_, *document_, block_of(mention), mention.offset);
  if (stance == Stance::past || (mention.form != Mention::Form::role && continues_the_past(mention)))
    return "the passage speaks of the past";
  if (stance == Stance::planned) return "the passage speaks of a plan";
  if (stance == Stance::mistaken) return "the passage shows what not to write";
  static const Regex contrast(R"(\b(rather\s+than|as\s+opposed\s+to)\s+(in\s+)?((the|an?)\s+(\w+\s+)?)?$)");
  if (contrast.is_in(lead(mention))) return "the sentence names it only to say that it is not the one";
  static const Regex absence(R"((?i)\bthere\s+(is|are)\s+no\s+(\w+\s+)?$)");
  if (absence.is_in(lead(mention))) return "the sentence says that there is no such thing";
  static const Regex file(R"(\ba\s+file\s+((named|called)\s+)?$)");
  if (mention.kind == Mention::Kind::name && file.is_in(lead(mention))) return "the sentence calls it a file";
  static const Regex any_path(R"((?s)\bpath\s+(to|of)\s+(an?|your)\s.*\b(for\s+example|e\.g|such\s+as)\b)");
  if (mention.kind == Mention::Kind::path && any_path.is_in(lead(mention)))
    return "it is a sample of the reader's path";
  if (is_in_legend(mention, *document_)) return "it explains a term of the formula above";
  if (is_output(mention)) return "it is a command's output";
  if (is_of_another_language(mention)) return "the passage is about another language";
  if (mention.kind == Mention::Kind::path && is_supposed_layout(*document_, block_of(mention)))
    return "the files are supposed, or the reader's";
  static const Regex placeholder(R"((^|[/.])([Yy]our|my_?(app|proj|pack|mod|lib|script|file)))");
  if (placeholder.is_in(mention.text)) return "it is a placeholder for a name of the reader's";
  return std::nullopt;
}

std::optional<std::string> NameClaims::excuse(const Mention& mention) const {
  if (auto excuse = excuse_of_passage(mention)) return excuse;
  if (mention.kind != Mention::Kind::name) {
    if (own_files_.contains(file_name(mention))) return "the page has the reader, or a program, make this file";
  } else if (mention.form != Mention::Form::role && own_names_.contains(last_name(mention.text))) {
    return "the page's own code defines it";
  }
  return std::nullopt;
}

DeclaredNames::DeclaredNames(const Docs& docs) {
  for (const File* page : docs.pages()) {
    for (const auto& block : page->document().blocks) {
      const bool declares =
          block.kind == Block::Kind::directive &&
          is_one_of(after_last(block.name, ":"), {"class", "function", "method", "classmethod", "attribute", "property",
                                                  "data", "exception", "module"});
      // A directive may have several signatures, a line each.
      for (const auto signature : split_lines(declares ? block.argument.view() : ""))
        names_.emplace(last_name(after_last(trim(before(signature, "(")), " ")));
    }
  }
}

}  // namespace checkdocs
