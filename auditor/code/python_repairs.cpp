// Nearly any text can be edited into Python, so each edit is tried only between the neighbours that a slip would have.
#include "code/python_repairs.h"

#include <optional>

#include "base/regex.h"
#include "code/python_statements.h"

namespace checkdocs {
namespace {

using Kind = Slip::Kind;
using Inside = Atom::Inside;

// The edits that are worth trying, the likeliest first.
class Suspects {
 public:
  Suspects(std::string_view text, Sequel sequel)
      : text_(text), sequel_(sequel), atoms_(atoms_of(Language::python, text)) {}

  std::vector<Slip> near(size_t error) && {
    constexpr size_t reach = 3;
    if (const auto open = std::ranges::find(atoms_, Atom::Kind::open_string, &Atom::kind); open != atoms_.end()) {
      suspect_quotes(line_around(text_, span_in(text_, open->text).begin));
    } else if (!suspect_brackets()) {
      suspect_spelling();
      suspect_ending();
      const auto stop = std::ranges::lower_bound(atoms_, error, {}, [&](const Atom& one) { return span(one).begin; });
      const auto last = static_cast<size_t>(stop - atoms_.begin());
      for (size_t back = 0; back <= std::min(reach, last); ++back) {
        suspect_gap(last - back);
        suspect_mark(last - back);
        suspect_word(last - back);
      }
    }
    return std::move(slips_);
  }

 private:
  const Atom& at(size_t index) const { return atom_at(atoms_, index); }
  Span span(const Atom& atom) const { return span_in(text_, atom.text); }
  Span after(size_t index) const { return {span(at(index)).end, span(at(index)).end}; }
  bool starts_with(std::initializer_list<std::string_view> words) const {
    return is_one_of(at(at(0).is("async") ? 1 : 0).text, words);
  }

  // `word` is the index of the atom at or after the word to blame.
  void add(Kind kind, size_t word, Span wrong, std::string_view right) {
    slips_.push_back({kind, span_in(text_, word_before(atoms_, word)), wrong, std::string(right)});
  }
  void replace(Kind kind, size_t index, std::string_view right) { add(kind, index, span(at(index)), right); }
  void append(Kind kind, size_t index, std::string_view right) { add(kind, index, after(index), right); }

  // The last name of a line, rather than a literal in its call.
  size_t last_name(size_t index) const {
    size_t name = index;
    while (!at(name).is_name() && !at(name).starts_line && name > 0) --name;
    return at(name).is_name() ? name : index;
  }

  // The keyword, key or callee that starts the item which ends at `last`, as far as that is on the same line.
  size_t head_of_item(size_t last) const {
    size_t head = last;
    for (size_t depth = 0; !at(head).starts_line; --head) {
      depth += at(head).closes() ? 1 : 0;
      depth -= at(head).opens() && depth > 0 ? 1 : 0;
      if (depth == 0 && (at(head - 1).is(",") || at(head - 1).opens())) break;
    }
    while (head < last && !at(head).is_name() && at(head).kind != Atom::Kind::string) ++head;
    while (head + 2 <= last && at(head + 1).is(".")) head += 2;
    return head;
  }

  // Whether the line that ends at `last` closes a bracket of an earlier one, after some items of its own.
  bool ends_a_list(size_t last) const {
    size_t first = last;
    while (!at(first).starts_line) --first;
    const Atoms line = Atoms(atoms_).subspan(first, last - first + 1);
    return !line.front().closes() &&
           std::ranges::count_if(line, &Atom::closes) > std::ranges::count_if(line, &Atom::opens);
  }

  void suspect_quotes(std::string_view line) {
    constexpr size_t longest_line = 240;
    static const Regex quote(R"re(["'])re");
    static const Regex string_end(R"re([^\s(\[{,="']( ?[\]),}:]|$))re");
    static const Regex string_start(R"re([(\[{,=:] ?([\w./-]+)[^"'(\[{,=]*["'])re");
    static const Regex keyword_next(R"(^, ?\w+=)");
    if (line.size() > longest_line || contains(line, '\\') || contains(line, R"(""")") || contains(line, "'''")) return;
    const Span whole = span_in(text_, line);
    const auto edit = [&](Kind kind, Span wrong, std::string_view right) {
      slips_.push_back({kind, last_word_of(text_, text_.substr(0, wrong.begin)), wrong, std::string(right)});
    };
    for (const Match& match : quote.find_all(line)) {
      const Span mark = span_in(text_, match[0]);
      const char before = mark.begin > 0 ? text_[mark.begin - 1] : ' ';
      if (before == match[0][0] || contains(")]}", before)) edit(Kind::spare_quote, mark, "");
      const std::string_view other = match[0] == "'" ? "\"" : "'";
      if (contains(line, other)) edit(Kind::mixed_quotes, mark, other);
      if (match[0] == "'" && is_letter(before) && mark.end < whole.end && is_lower(text_[mark.end]))
        edit(Kind::apostrophe, mark, "\\'");
    }
    std::vector<size_t> ends;
    for (size_t from = 0; const Match match = string_end.find(line, from);) {
      ends.push_back(span_in(text_, match[1]).begin);
      from = ends.back() - whole.begin;
    }
    std::ranges::reverse(ends);
    std::ranges::stable_partition(ends, [&](size_t end) { return keyword_next.is_in(text_.substr(end)); });
    for (const std::string_view mark : {"\"", "'"}) {
      if (!contains(line, mark)) continue;
      for (const size_t end : ends) edit(Kind::missing_quote, {end, end}, mark);
      for (const Match& match : string_start.find_all(line)) {
        const Span word = span_in(text_, match[1]);
        slips_.push_back({Kind::missing_quote, word, word, std::string(mark).append(match[1])});
      }
    }
  }

  // False if they all pair off.
  bool suspect_brackets() {
    std::vector<size_t> open;
    for (size_t index = 0; index < atoms_.size(); ++index) {
      if (at(index).opens()) open.push_back(index);
      if (!at(index).closes()) continue;
      if (!open.empty() && at(index).is(closer_of(at(open.back())))) {
        open.pop_back();
        continue;
      }
      suspect_lines();
      suspect_closer(index, open.empty() ? npos : open.back());
      return true;
    }
    if (!open.empty()) suspect_lines();
    if (open.size() == 1) suspect_unclosed(open.front());
    return !open.empty();
  }

  // A line that leaves a bracket open is followed by a deeper one.
  void suspect_lines() {
    std::vector<size_t> open;
    for (size_t index = 0; index + 1 < atoms_.size(); ++index) {
      if (at(index).opens()) open.push_back(index);
      if (at(index).closes() && !open.empty()) open.pop_back();
      if (!at(index + 1).starts_line) continue;
      const size_t last = at(index).is(",") ? index - 1 : index;
      if (open.size() == 1 && at(last).ends_value() && at(index + 1).indent <= at(index).indent)
        add(Kind::missing_bracket, open.front(), after(last), closer_of(at(open.front())));
      open.clear();
    }
  }

  void suspect_closer(size_t index, size_t opener) {
    const size_t word = last_name(index);
    if (opener != npos) {
      const std::string closer(closer_of(at(opener)));
      add(Kind::missing_bracket, word, span(at(index)), closer);
      add(Kind::missing_bracket, word, span(at(index)), closer + std::string(at(index).text));
      add(Kind::missing_bracket, opener, span(at(opener)), "");
    }
    const auto second_line =
        std::ranges::find_if(atoms_.begin() + 1, atoms_.end(), &Atom::starts_line) - atoms_.begin();
    const size_t callee = static_cast<size_t>(second_line) - 1;
    if (at(callee).is_name() && callee < index) append(Kind::missing_opener, callee, "(");
    // A fragment may start inside its brackets.
    if (std::ranges::any_of(Atoms(atoms_).first(index), &Atom::opens))
      add(Kind::spare_bracket, word, span(at(index)), "");
  }

  // A block that merely stops inside its brackets is a fragment.
  void suspect_unclosed(size_t opener) {
    const size_t last = atoms_.size() - (atoms_.back().is(":") ? 2 : 1);
    const bool is_cut_short = sequel_ == Sequel::nothing && at(last).indent > at(0).indent && !ends_a_list(last);
    const size_t word = at(last_name(last)).is_name() ? last_name(last) : opener;
    if (!is_cut_short && at(last).ends_value()) add(Kind::missing_bracket, word, after(last), closer_of(at(opener)));
  }

  // What leaves no tokens to go by.
  void suspect_spelling() {
    static const Regex field(R"re(\bf["'][^"']*\{([\w.]+)["'])re");
    static const Regex curly(R"re([(\[{,=:] ?([“‘”’]([^"'“‘”’\n]*)[“‘”’]))re");
    static const Regex escaped(R"((\\)[*_])");
    static const Regex hyphens(R"(^(?:from|import) (\w+(?:-\w+)+))");
    static const Regex turned(R"(^import (\w+(?:, \w+)*) from ([\w.]+)$)");
    if (const Match value = field.find(text_)) {
      const Span word = span_in(text_, value[1]);
      slips_.push_back({Kind::missing_bracket, word, {word.end, word.end}, "}"});
    }
    if (const Match string = curly.find(text_)) {
      slips_.push_back({Kind::curly_quotes, last_word_of(text_, string[1]), span_in(text_, string[1]),
                        '"' + std::string(string[2]) + '"'});
    }
    if (const Match mark = escaped.find(text_)) {
      const Span wrong = span_in(text_, mark[1]);
      slips_.push_back({Kind::spare_mark, last_word_of(text_, text_.substr(0, wrong.begin)), wrong, ""});
    }
    if (const Match module = hyphens.find(text_)) {
      const Span name = span_in(text_, module[1]);
      slips_.push_back({Kind::hyphen_in_module, name, name, replace_all(module[1], "-", "_")});
    }
    if (const Match import = turned.find(text_))
      add(Kind::garbled_import, 1, {0, text_.size()},
          "from " + std::string(import[2]) + " import " + std::string(import[1]));
  }

  void suspect_ending() {
    const size_t last = atoms_.size() - 1;
    const bool defines = starts_with({"def", "class"});
    const size_t name = at(0).is("async") ? 2 : 1;
    if (is_header(atoms_) && sequel_ == Sequel::block) {
      add(Kind::missing_colon, defines ? name : last, at(last).is(";") ? span(at(last)) : after(last), ":");
      if (starts_with({"def"}) && last == name + 1) append(Kind::missing_parameters, name, "()");
    }
    // A call that stands alone may be a signature, copied with its colon.
    const bool is_bare_call =
        contains(before(text_, "("), '.') && sequel_ == Sequel::statement && !contains(text_, '*');
    const bool ends_call = at(last - 1).is(")") && (is_bare_call || contains(before(text_, "("), '='));
    if (at(last).is(":") && (at(0).is("@") || (ends_call && sequel_ != Sequel::block))) {
      size_t callee = last;
      while (at(callee).inside != Inside::nothing || (callee > 0 && !at(callee).is_name())) --callee;
      add(Kind::spare_colon, callee, span(at(last)), "");
    }
    const bool imports = starts_with({"import", "from"});
    if ((at(last).is(".") && (imports || at(last - 1).is(")"))) ||
        (at(last).is(",") && imports && sequel_ == Sequel::statement))
      add(Kind::spare_mark, last_name(last), span(at(last)), "");
  }

  // Something is missing before the atom at `index`.
  void suspect_gap(size_t index) {
    const Atom& left = at(index - 1);
    const Atom& right = at(index);
    if (!left.ends_value() || !(right.starts_value() || right.is("lambda") || right.is("**"))) return;
    if (right.starts_line && right.text.starts_with(R"(""")")) return;  // it stands for a comment
    const bool is_keyword = right.is_name() && at(index + 1).is("=");
    if (right.inside == Inside::nothing) {
      if (!right.is_name()) return;
      if (at(0).is("from") && !contains(text_, " import ")) append(Kind::garbled_import, index - 1, " import");
      if (starts_with({"with", "except"}) && at(index + 1).is(":"))
        replace(Kind::missing_as, index, "as " + std::string(right.text));
      if (at(index - 2).is(",") && (at(0).is("from") || contains(text_, " = ")))
        append(Kind::missing_comma, index - 1, ",");
      const bool calls = (at(index + 1).is(".") || at(index + 1).is("(")) && atoms_.back().is(")");
      if (calls && ((index == 1 && at(2).is(".") && is_lower(left.text[0])) || (index == 3 && at(1).is(":"))))
        append(Kind::missing_equals, index - 1, " =");
      return;
    }
    // On one line, two names may be a type and a variable, and two numbers an array's output.
    const bool follows_value = (left.kind == Atom::Kind::string || left.closes()) && right.inside == Inside::call &&
                               !right.opens() && span(left).end < span(right).begin;
    if (right.starts_line || follows_value ||
        (is_keyword && (at(index - 2).is("=") || left.kind == Atom::Kind::string)) ||
        (right.kind == Atom::Kind::string && at(index + 1).is(":"))) {
      const bool blames_next = left.closes() && left.starts_line && !right.opens();
      add(Kind::missing_comma, blames_next ? index : head_of_item(index - 1), after(index - 1), ",");
    }
    if (right.inside == Inside::braces && left.kind == Atom::Kind::string && is_one_of(at(index - 2).text, {"{", ","}))
      append(Kind::colon_after_key, index - 1, ":");
  }

  // The mark at `index` is the wrong one, or one too many.
  void suspect_mark(size_t index) {
    const Atom& mark = at(index);
    const Atom& left = at(index - 1);
    const bool follows_first = is_one_of(at(index - 2).text, {"(", "{", ","});
    const bool follows_key = follows_first && left.kind == Atom::Kind::string;
    if (is_one_of(mark.text, {",", ":", "=", "."}) && left.is(mark.text) &&
        (!mark.is(".") || at(index + 1).is_name()) && (!mark.is(":") || index + 1 == atoms_.size()) &&
        !at(index - 2).opens() && !at(index - 2).is(","))
      replace(Kind::spare_mark, index, "");
    if (mark.is("=") && mark.inside == Inside::braces && follows_first) {
      if (follows_key) replace(Kind::colon_after_key, index, ":");
      if (left.is_name() && contains(text_, ':'))
        add(Kind::colon_after_key, index, {span(left).begin, span(mark).end}, '"' + std::string(left.text) + "\": ");
    } else if (mark.is("=") && left.is_name() && at(index - 2).is("=") && at(index - 3).is(left.text)) {
      add(Kind::spare_mark, index, {span(at(index - 2)).end, span(mark).end}, "");
    } else if (mark.is("=") && (starts_with({"assert", "if", "elif", "while"}) ||
                                (mark.inside == Inside::call && at(index - 2).is(".") && !starts_with({"def"})))) {
      replace(Kind::equals_for_comparison, index, "==");
    } else if (mark.is(",") && mark.inside == Inside::braces && follows_key && !at(index + 1).starts_line) {
      replace(Kind::colon_after_key, index, ":");
    } else if (mark.is(":") && mark.inside == Inside::parentheses && follows_key && at(index - 2).is("(")) {
      replace(Kind::missing_comma, index, ",");
    } else if (mark.is(":") && mark.inside == Inside::call && follows_first && left.is_name() &&
               gives_value(index + 1)) {
      add(Kind::colon_for_keyword, index, {span(mark).begin, span(at(index + 1)).begin}, "=");
    }
  }

  // And not a type, as in a signature.
  bool gives_value(size_t index) const {
    const bool is_literal =
        at(index).is_literal() && !at(index).is("None") && is_one_of(at(index + 1).text, {",", ")"});
    return !starts_with({"def"}) && (is_literal || (at(index).opens() && at(index + 1).is_literal()));
  }

  void suspect_word(size_t index) {
    const Atom& word = at(index);
    if (word.kind == Atom::Kind::keyword && at(index - 1).is(word.text)) replace(Kind::spare_mark, index, "");
    if (word.is("import") && index > 1 && at(0).is("import")) add(Kind::garbled_import, index - 1, span(at(0)), "from");
    if (word.is("from") && index > 1 && at(0).is("from")) add(Kind::garbled_import, index - 1, span(word), "import");
    if (!word.is_name() || word.text.size() < 4 || at(index + 1).kind == Atom::Kind::mark) return;
    for (const std::string_view keyword :
         {"lambda", "import", "from", "return", "yield", "class", "async", "await", "assert", "except", "raise"}) {
      // Pseudo-code inflects them: "returns x".
      if (!word.text.starts_with(keyword) && word.text[0] == keyword[0] && edit_distance(word.text, keyword, 1) == 1)
        replace(Kind::misspelt_keyword, index, keyword);
    }
  }

  std::string_view text_;
  Sequel sequel_;
  std::vector<Atom> atoms_;
  std::vector<Slip> slips_;
};

// Who makes one of these often makes it again in the same statement.
bool may_recur(const Slip& slip) {
  return slip.kind == Kind::missing_comma || slip.kind == Kind::colon_after_key || slip.kind == Kind::curly_quotes;
}

std::vector<Slip> repairs_within(std::string_view statement, Sequel sequel, size_t most_repairs) {
  const size_t error = error_in_statement(statement);
  std::optional<Slip> step;
  for (Slip& slip : Suspects(statement, sequel).near(error)) {
    const size_t next = error_in_statement(slip.applied_to(statement));
    if (next == npos) return {std::move(slip)};
    const bool gets_further = next > error + slip.right.size() || slip.kind == Kind::curly_quotes;
    if (!step && may_recur(slip) && gets_further) step = std::move(slip);
  }
  if (!step || most_repairs == 1) return {};
  auto repairs = repairs_within(step->applied_to(statement), sequel, most_repairs - 1);
  const size_t end = step->wrong.begin + step->right.size();
  if (repairs.empty() || repairs.front().wrong.begin < end || repairs.front().word.begin < end) return {};
  for (Slip& later : repairs) later.move_by(step->wrong.size() - step->right.size());
  repairs.insert(repairs.begin(), std::move(*step));
  return repairs;
}

}  // namespace

std::vector<Slip> repairs_of(std::string_view statement, Sequel sequel) {
  constexpr size_t longest_statement = 4096;
  constexpr size_t most_repairs = 8;
  return statement.size() > longest_statement ? std::vector<Slip>() : repairs_within(statement, sequel, most_repairs);
}

}  // namespace checkdocs
