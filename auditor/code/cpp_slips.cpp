// No parser can tell a slip in C++ from a macro or a sketch, so these go by marks that no valid code has.
#include "base/regex.h"
#include "base/strings.h"
#include "code/atoms.h"
#include "code/slips.h"

namespace checkdocs {
namespace {

using Kind = Slip::Kind;

std::vector<Slip> misspelt_directives(std::string_view cpp) {
  static const Regex directive(R"((?m)^[ \t]*#([a-z]{5,8})(?: *[<"]| [A-Z_]| once))");
  std::vector<Slip> slips;
  for (const Match& match : directive.find_all(cpp)) {
    for (const std::string_view real : {"include", "define", "pragma"}) {
      if (edit_distance(match[1], real, 1) != 1) continue;
      const Span name = span_in(cpp, match[1]);
      slips.push_back({Kind::misspelt_directive, {name.begin - 1, name.end}, name, std::string(real)});
    }
  }
  return slips;
}

void add_open_includes(std::string_view cpp, std::vector<Slip>& slips) {
  static const Regex open(R"re((?m)^[ \t]*#include ?(?:<([\w./-]+)"?|"([\w./-]+)>?)[ \t]*$)re");
  for (const Match& match : open.find_all(cpp)) {
    const bool is_quoted = match[1].empty();
    slips.push_back({is_quoted ? Kind::missing_quote : Kind::missing_bracket, span_in(cpp, match[is_quoted ? 2 : 1])});
  }
}

// Where brackets first fail to pair off.
struct Mismatch {
  size_t opener = npos;
  size_t closer = npos;  // or the semicolon that ends a statement inside the opener

  explicit operator bool() const { return closer != npos; }
};

// A fragment may stop inside its brackets, or start inside its braces.
Mismatch first_mismatch(Atoms atoms, Mismatch ignored = {}) {
  std::vector<size_t> open;
  for (size_t at = 0; at < atoms.size(); ++at) {
    const Atom& atom = atoms[at];
    const size_t opener = open.empty() ? npos : open.back();
    if (at == ignored.opener || at == ignored.closer) continue;
    if (atom.opens()) open.push_back(at);
    if (atom.is(";") && opener != npos && !atoms[opener].is("{") &&
        !is_one_of(atom_at(atoms, opener - 1).text, {"for", "if", "switch", "constexpr"}))
      return {opener, at};
    if (!atom.closes()) continue;
    if (opener == npos && atom.is("}")) break;
    if (opener == npos || !atom.is(closer_of(atoms[opener]))) return {opener, at};
    open.pop_back();
  }
  return {};
}

class CppSlips {
 public:
  explicit CppSlips(std::string_view cpp) : cpp_(cpp), atoms_(atoms_of(Language::cpp, cpp)) {}

  std::vector<Slip> all() && {
    slips_ = misspelt_directives(cpp_);
    add_open_includes(cpp_, slips_);
    for (size_t index = 0; index < atoms_.size(); ++index) check_neighbours(index);
    // Each branch of an `#if` may open the same bracket.
    if (contains(cpp_, "#else") || contains(cpp_, "#elif")) return std::move(slips_);
    if (std::ranges::find(atoms_, Atom::Kind::open_string, &Atom::kind) != atoms_.end()) {
      check_strings();
    } else if (const Mismatch mismatch = first_mismatch(atoms_)) {
      check_brackets(mismatch);
    } else {
      check_semicolons();
      check_angles();
    }
    return std::move(slips_);
  }

 private:
  const Atom& at(size_t index) const { return atom_at(atoms_, index); }
  Span span(size_t index) const { return span_in(cpp_, at(index).text); }
  Span after(size_t index) const { return {span(index).end, span(index).end}; }
  std::string_view line_of(size_t index) const { return line_around(cpp_, span(index).begin); }

  // The first function that the line of one atom calls, or what it assigns, or else the word before another.
  Span callee_beside(size_t index, size_t otherwise) const {
    static const Regex callee(R"(([A-Za-z_]\w*)(?:<[^()]*>)?\()");
    static const Regex target(R"((\w+) = )");
    const auto line = before(line_of(index), "//");
    const Match name = (callee.is_in(line) ? callee : target).find(line);
    return span_in(cpp_, name ? name[1] : word_before(atoms_, otherwise));
  }

  bool touches_next(size_t index) const {
    return at(index + 1).kind != Atom::Kind::none && span(index).end == span(index + 1).begin;
  }

  // A name, one colon and a name, where that is no label, range or condition.
  bool has_half_a_scope(size_t index) const {
    static const Regex other_colon(R"([?\[]|\b(case|for|class|struct|enum)\b)");
    if (!at(index).is_name() || !at(index + 1).is(":") || !at(index + 2).is_name()) return false;
    if (!touches_next(index) || !touches_next(index + 1)) return false;
    if (at(index).is("std")) return is_lower(at(index + 2).text[0]);
    const bool is_scope =
        at(index - 1).is("::") || at(index + 3).is("::") || contains(cpp_, std::string(at(index).text) + "::");
    return is_scope && !is_one_of(at(index).text, {"public", "private", "protected"}) &&
           !other_colon.is_in(line_of(index));
  }

  void check_neighbours(size_t index) {
    const Atom& atom = at(index);
    const Atom& next = at(index + 1);
    const Atom& third = at(index + 2);
    if (has_half_a_scope(index)) {
      slips_.push_back(
          {Kind::half_a_scope, {span(index).begin, span(index + 2).end}, span(index + 1), "::", !atom.is("std")});
    } else if (atom.is_name() && next.is("::") && third.is(":") && at(index + 3).is_name() && touches_next(index + 2)) {
      slips_.push_back({Kind::spare_mark, {span(index).begin, span(index + 3).end}, span(index + 2)});
    } else if (atom.is(")") && next.is(";") && third.is(".") && third.starts_line && at(index + 4).is("(")) {
      slips_.push_back({Kind::spare_semicolon, span(index + 3), span(index + 1)});
    } else if (is_one_of(atom.text, {"cout", "cerr"}) && next.kind == Atom::Kind::string) {
      slips_.push_back({Kind::missing_shift, span(index), after(index), " <<"});
    } else if (atom.is("operator") && next.is("(") && third.is_name() && at(index + 3).is_name()) {
      slips_.push_back({Kind::missing_parameters, span(index), after(index), "()"});
    } else if (atom.ends_value() && next.is(",") && third.is(")") && third.starts_line && at(index + 3).is(";") &&
               is_blank(cpp_.substr(span(index + 1).end, span(index + 2).begin - span(index + 1).end))) {
      slips_.push_back({Kind::spare_mark, span_in(cpp_, word_before(atoms_, index)), span(index + 1)});
    }
  }

  // One that spans lines lacks a quote twice.
  void check_strings() {
    const auto open = std::ranges::find(atoms_, Atom::Kind::open_string, &Atom::kind);
    const auto line = trim_right(line_around(cpp_, span_in(cpp_, open->text).begin));
    const auto code = contains(line, "://") ? line : trim_right(before(line, "//"));
    if (!code.ends_with(';') || !contains(code, '(') || contains(cpp_, "R\"") ||
        std::ranges::count(atoms_, open->kind, &Atom::kind) > 1)
      return;
    auto slip = string_left_open(cpp_, code);
    slips_.push_back(slip ? std::move(*slip) : Slip{Kind::missing_quote, last_word_of(cpp_, code)});
  }

  // All the others must pair off without it.
  void check_brackets(Mismatch mismatch) {
    const auto [opener, closer] = mismatch;
    const auto line = line_of(closer);
    const auto statement = Atoms(atoms_).subspan(closer);
    if (contains(line, "...") || std::ranges::find(statement, ";", &Atom::text) == statement.end()) return;
    const bool is_opened_here = contains(line.substr(0, span(closer).begin - span_in(cpp_, line).begin), '(');
    // A lone expression may be the last argument of a call that an earlier block began.
    if (opener == npos && !contains(cpp_, '=') && !contains(trim(cpp_), '\n')) return;
    if (at(closer).closes() && is_opened_here && !first_mismatch(atoms_, {.closer = closer})) {
      slips_.push_back({Kind::spare_bracket, callee_beside(closer, closer)});
    } else if (opener != npos && !contains(text_of(Atoms(atoms_).subspan(opener, closer - opener)), "...") &&
               (!first_mismatch(atoms_, {.opener = opener}) ||
                (at(closer).closes() && !first_mismatch(atoms_, mismatch))) &&
               (at(opener).is("(") || line_of(opener).data() == line.data())) {
      slips_.push_back({Kind::missing_bracket, callee_beside(opener, opener)});
    }
  }

  // In a whole statement on one line, where each of them touches a name as only those of a template do.
  void check_angles() {
    static const Regex other(R"(<<|<=|>=|\s[<>]|\.\.\.|\b(operator|for|if|while)\b|&&|\|\|)");
    size_t first = 0;
    for (size_t index = 0; index < atoms_.size(); ++index) {
      if (at(index).starts_line) first = index;
      if (!at(index).is(";")) continue;
      const Atoms statement = Atoms(atoms_).subspan(first, index - first + 1);
      const bool is_whole = first == 0 || is_one_of(at(first - 1).text, {";", "{", "}"});
      const auto opened = std::ranges::count(statement, "<", &Atom::text);
      const auto closed = std::ranges::count(statement, ">", &Atom::text);
      if (is_whole && opened > 0 && closed > 0 && std::abs(opened - closed) == 1 && !other.is_in(text_of(statement))) {
        const auto angle = static_cast<size_t>(std::ranges::find(statement, "<", &Atom::text) - statement.begin());
        slips_.push_back({.kind = opened > closed ? Kind::missing_bracket : Kind::spare_bracket,
                          .word = span_in(cpp_, word_before(statement, angle)),
                          .is_doubtful = true});
      }
      first = index + 1;
    }
  }

  // An assignment or a call, but no declaration of a function, no macro, and no expression that shows its value.
  bool needs_semicolon(Atoms statement, const Atom& next) const {
    static const Regex assignment(R"((?s)[A-Za-z_][\w:<>,.*&\[\] -]*[\w\]] = .*)");
    static const Regex call(R"((?s)(\w+(\.|->|::))*\w*[a-z]\w*\(.*\))");
    static const Regex other(
        R"(\.\.\.|\b(operator|template|requires|concept)\b|^(if|for|while|switch|catch|else|do)\b)");
    static const Regex declaration(R"([(,]\s*(const )?[\w:<>]+[ *&]+\w+[,)])");
    const auto code = text_of(statement);
    if (other.is_in(code) || is_one_of(statement.front().text, {"Ok", "let"})) return false;  // those are Rust's
    if (assignment.is_all_of(code)) return true;
    const bool is_commented = !is_blank(before(cpp_.substr(span_in(cpp_, code).end), "\n"));
    return call.is_all_of(code) && !declaration.is_in(code) && !is_commented && next.kind != Atom::Kind::none;
  }

  // Among statements that have theirs.
  void check_semicolons() {
    constexpr size_t most_missing = 2;
    constexpr size_t longest_statement = 128;
    std::vector<Slip> missing;
    std::vector<size_t> starts{0};  // of the statement that is being read, in each open bracket
    for (size_t index = 0; index < atoms_.size(); ++index) {
      const Atom& atom = at(index);
      const Atom& next = at(index + 1);
      if (atom.opens()) starts.push_back(index + 1);
      if (atom.closes() && starts.size() > 1) starts.pop_back();
      const size_t start = starts.back();
      const bool is_last = next.kind == Atom::Kind::none;
      const bool may_end =
          atom.ends_value() && start <= index && at(start).starts_line &&
          (is_last || (next.starts_line && next.indent <= at(start).indent && (next.is_name() || next.is("}"))));
      const bool is_in_body = start == 0 || !at(start - 1).opens() || (at(start - 1).is("{") && at(start - 2).is(")"));
      const Atoms statement = may_end ? Atoms(atoms_).subspan(start, index + 1 - start) : Atoms();
      if (may_end && atom.is("}") && !is_last && defines_class(statement)) {
        missing.push_back({Kind::missing_semicolon, span(start + 1), after(index), ";"});
      } else if (may_end && is_in_body && statement.size() < longest_statement && needs_semicolon(statement, next)) {
        missing.push_back({Kind::missing_semicolon, callee_beside(start, index), after(index), ";"});
      }
      if (atom.is(";") || (may_end && (atom.closes() || !missing.empty())) ||
          (atom.is("}") && next.starts_line && next.is_name()))
        starts.back() = index + 1;
    }
    const auto present = static_cast<size_t>(std::ranges::count(atoms_, ";", &Atom::text));
    if (missing.size() <= most_missing && present >= 2 * missing.size())
      slips_.insert(slips_.end(), missing.begin(), missing.end());
  }

  // With a method, which the structs of schema languages lack.
  static bool defines_class(Atoms statement) {
    static const Regex head(R"(^(class|struct) \w+( final)?( ?: [^(){};=]*)?\s*\{)");
    const auto code = text_of(statement);
    return head.is_in(code) && contains(code, ");") && !contains(code, "...");
  }

  std::string_view cpp_;
  std::vector<Atom> atoms_;
  std::vector<Slip> slips_;
};

}  // namespace

std::vector<Slip> find_cpp_slips(std::string_view cpp) {
  constexpr size_t longest_text = 32768;
  return cpp.size() > longest_text ? std::vector<Slip>() : CppSlips(cpp).all();
}

}  // namespace checkdocs
