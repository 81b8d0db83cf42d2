#include "prose/stated_versions.h"

#include <optional>

#include "base/regex.h"
#include "base/strings.h"
#include "prose/stance.h"

namespace checkdocs {
namespace {

using Kind = Block::Kind;
using Ground = StatedVersion::Ground;

// A name and a version, with what stands around them in their sentence or line.
struct Mention {
  std::string_view head;
  std::string_view name;
  std::string_view relation;  // ">=", or empty
  std::string_view version;
  std::string_view tail;
};

std::vector<Mention> mentions_in(std::string_view text) {
  // Each alternative has three groups: a name, a relation and a version.
  static const Regex pattern(
      // What else may stand between one of these tools and its version names no other thing.
      R"((?i)\b(?:pure-)?(c?python|cmake)(?: ?3\b)?(?:[\s:(]|\b(?:interpreter|runtime|required|versions?|of|is|must be|)"
      R"(has to be|at least)\b|\)\s|\[#\]_?)*(>=?|≥|⩾|~=)?\s*v?(\d+(?:\.\d+)+)|)"
      R"(([a-z][\w-]*)(?:[\s:(]+(?:(?:-+\s+|from\s+)?versions?(?:\s+is|\s+are|:)?\s*|\d \()?|\s*[^\x00-\x7f≥⩾]{1,8}\s*|\b))"
      R"((>=?|≥|⩾|~=)?\s*v?(\d+(?:\.\d+)+)|)"
      R"(\bversion of ([a-z][\w-]*) is ()v?(\d+(?:\.\d+)+)|)"
      R"(\b(c\+\+)\s?()([12]\d)\b|([a-z][\w-]*) \(()(\d+) or (?:later|newer|higher)\b)");
  std::vector<Mention> mentions;
  for (const auto& match : pattern.find_all(text)) {
    size_t name = 1;
    while (match[name].empty()) name += 3;
    const auto version = match[name + 2];
    const Mention mention{text.substr(0, static_cast<size_t>(match[name].data() - text.data())), match[name],
                          match[name + 1], version,
                          text.substr(static_cast<size_t>(version.data() - text.data()) + version.size())};
    // `python3.8` is a program, or a part of a path.
    if (mention.name.data() + mention.name.size() != version.data() || mention.tail.starts_with('+') ||
        mention.name == "Python" || lower(mention.name) == "c++")
      mentions.push_back(mention);
  }
  return mentions;
}

std::string packaged_name(std::string_view name) {
  const std::string plain = replace_all(lower(name), "_", "-");
  return plain == "pytorch" ? "torch" : plain == "cpython" ? "python" : plain;
}

bool has_words_of_need(std::string_view text) {
  static const Regex need(
      R"((?i)\b(requires?|required|needs?|supports?|depends on|(works|runs) (with|on|in|under)|compatible with|at least|minimum)\b)");
  return need.is_in(text);
}

// It is about other releases, one feature or one way of installing.
bool is_qualified(const Mention& mention) {
  static const Regex before(
      R"((?i)\b(not|n.t|drop\w*|last|if|when|until|up to|tested|optional\w*|recommend\w*|except|than|below|before|e\.g)\b)");
  static const Regex after(
      R"((?i)^\W*(or|and) (earlier|older|below|lower)|^[^.;]*\b(not|unsupported|only|dropped|end.of.life|users|use|install)\b|^\w|^\.[^\s\d*x])");
  return before.is_in(mention.head) || after.is_in(mention.tail);
}

bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }

bool is_open_ended(const Mention& mention) {
  static const Regex onwards(
      R"((?i)^(\.x)?(\+|\)?,?[\s-]?\(?(or|and)[\s-](an? |any )?(later|newer|higher|above|greater|better|more recent|up(wards)?)\b|)"
      R"(\s*(onwards?|及?以上|或(以上|更[高新])|以降|이상)))");
  return !mention.relation.empty() || onwards.is_in(mention.tail);
}

// As in "2.7, 3.4+".
bool starts_an_open_row(const Mention& mention) {
  static const Regex row(R"(^(\s*(,|/|,? ?and|,? ?or)\s*\d\.\d+)+\+)");
  return row.is_in(mention.tail);
}

// The newest of a row of releases that ends, as in "3.9, 3.10 and 3.11" or "3.9 to 3.11".
std::string_view last_release(const Mention& mention) {
  static const Regex row(R"(^(?:\s*(?:,|,? ?and|,? ?or|&|-|–|/|\||to|through)\s*(?:C?Python )?(\d\.\d+))+)");
  const Match match = mention.relation.empty() ? row.find(mention.tail) : Match();
  if (!match) return {};
  const auto rest = mention.tail.substr(match[0].size());
  const bool goes_on = is_open_ended({.tail = rest}) || has_digit(before(before(rest, "PyPy"), "pypy"));
  return goes_on ? "" : match[1];
}

// What the project as a whole needs, if the words before a version end like this.
bool ends_in_a_need(std::string_view head) {
  static const Regex need(
      R"((?i)\b(requires?|needs?|supports?|targets|(works?|runs?)( \w+ly| well| out-of-the-box)? (on|with|in|under)|)"
      R"(compatible with|tested (on|with|against|under))(\s+(at least|any|an?|both|only))?\W*$)");
  return need.is_in(head);
}

// "Since 2.0, Kiln requires" holds for every release after that one, and so for this.
bool is_needed_ever_since(const Mention& mention) {
  static const Regex since(
      R"((?i)\b(since|from|starting with|beginning with|as of) ([\w-]+ )?(version |release )?v?\d+\.\d)");
  static const Regex other(R"((?i)\b(if|when|unless|until|will|(to|through) v?\d))");
  return is_open_ended(mention) && ends_in_a_need(mention.head) && since.is_in(mention.head) &&
         !other.is_in(mention.head);
}

// No list of words covers every language, but a sentence that has none of English's commonest is in another.
bool is_foreign(std::string_view sentence) {
  static const Regex english(
      R"((?i)\b(the|and|or|with|for|of|on|is|are|was|has|can|to|by|from|uses|requires|supports|since|using|that|which|this)\b)");
  constexpr size_t fewest_words = 5;
  const bool is_ascii = std::ranges::all_of(sentence, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
  return !english.is_in(sentence) && (!is_ascii || split_words(sentence).size() >= fewest_words);
}

bool announces_requirements(std::string_view text) {
  static const Regex title(
      R"((?i)require|requisit|prérequis|pre-?req|dependenc|dépendances|compatib|you.{0,6} need|supported (python )?versions|python versions?|)"
      R"(minim(al|um) (supported )?versions|)"
      R"(voraussetz|anforderung|требовани|зависимост|要求|依赖|依賴|要件|前提|요구)");
  static const Regex other(R"((?i)optional|example|your |old)");
  return title.is_in(text) && !other.is_in(text);
}

class Reader {
 public:
  Reader(const Document& document, const std::vector<std::string>& own_names)
      : document_(document), own_names_(own_names) {}

  std::vector<StatedVersion> read() {
    static const Regex has_version(R"(\d\.\d|[cC]\+\+|\(\d+ or )");
    for (const auto& block : document_.blocks) {
      if (block.kind == Kind::row) read_row(block);
      if (block.kind == Kind::table) read_columns(block);
      if (!has_version.is_in(block.text.view())) continue;
      if (block.kind == Kind::code) {
        for (const auto line : split_lines(block.text.view())) {
          read_sentence(block, line);
          read_environment(block, line);
        }
      } else if (block.kind == Kind::paragraph || block.kind == Kind::cell) {
        for (const Span sentence : sentences_of(block)) read_sentence(block, block.text.view(sentence));
      }
    }
    for (const Link& link : document_.links) read_badge(link);
    return std::move(found_);
  }

 private:
  void add(const Block& block, std::string_view name, std::string_view version, Ground ground,
           const char* start = nullptr) {
    const Span range = block.text.range_of(version);
    const Span words = block.text.source(start ? std::string_view(start, version.data() + version.size()) : version);
    found_.push_back({packaged_name(name),
                      block.text.slice(version),
                      ground,
                      document_.id_of(block),
                      range.begin,
                      std::string(name),
                      false,
                      {},
                      words});
  }

  void read_sentence(const Block& block, std::string_view sentence) {
    constexpr size_t longest = 1000;
    if (sentence.size() > longest) return;
    StringSet named;
    for (const auto& mention : mentions_in(sentence)) {
      // A second version of one thing in a sentence is for some other case.
      if (!named.insert(lower(mention.name)).second || is_a_gloss(block, mention)) continue;
      auto ground = is_qualified(mention) ? std::nullopt : ground_of(block, sentence, mention);
      if (!ground && (is_said_of_the_whole(block, mention) || is_asked_of_the_reader(block, sentence, mention)))
        ground = Ground::listed;
      const bool is_lasting = is_needed_ever_since(mention);
      if (!ground && !is_lasting && !reads_as_floor(block, sentence, mention)) continue;
      add(block, mention.name, mention.version, ground.value_or(Ground::remark), mention.name.data());
      static const Regex earlier(
          R"((?i)\b(old(er)?|earlier|previous\w*|legacy|prior|former\w*|was|were|used to|will)\b|\d\.[\dx])");
      const bool is_required = ends_in_a_need(mention.head) ||
                               (ground && trim(mention.head).empty() && contains(mention.tail, "is required"));
      found_.back().states_a_need = is_lasting || (is_required && !earlier.is_in(mention.head));
      static const Regex release(R"(\d\.[\dx])");
      found_.back().names_a_release =
          is_lasting || release.is_in(after_own_name(mention.head).value_or("").substr(0, 5));
      if (const auto last = last_release(mention); !last.empty()) found_.back().last = block.text.slice(last);
    }
  }

  // | `>=3.7` | Python 3.7 and above |
  bool is_a_gloss(const Block& block, const Mention& mention) const {
    const Block* left = block.kind == Kind::cell ? document_.at(document_.id_of(block) - 1) : nullptr;
    return left && left->kind == Kind::cell && contains(left->text.view(), "=" + std::string(mention.version));
  }

  std::optional<Ground> ground_of(const Block& block, std::string_view sentence, const Mention& mention) const {
    static const Regex manifest(R"(\b(CMakeLists\.txt|pyproject\.toml|setup\.(py|cfg))\b.*\b[Rr]equires\b)");
    static const Regex opens_with_need(
        R"((?i)^\W*((you|we|it|this (project|package|library)|building)(.ll| will)? )?(requires?|requirements?:|prerequisites?:|needs?)\W|)"
        R"(^\W*it (runs|works) (on|with|in|under)\W*$|)"
        R"(^\W*(the )?(current |currently )?((minimum|minimal|lowest|oldest|supported|required) )+version( is| of)?\W*$|)"
        R"(^\W*((make sure|ensure) (that )?you have|supports|(the )?(minimum|supported)( required| supported)?)( at least)?\W*$)");
    if (manifest.is_in(mention.head)) return Ground::manifest;
    if (block.kind == Kind::code) return std::nullopt;
    if (const auto predicate = after_own_name(mention.head)) {
      static const Regex direct(
          R"((?i)^\W*((currently|now|officially|only|is|itself|library)\s+)*(requires|needs|supports|supported on|depends|works|runs|compatible)\b)");
      constexpr size_t most_words_between = 5;
      static const Regex described(R"((?i)\W*is an? (\w+ ){0,3}(for |written in )?\W*)");
      if (direct.is_in(*predicate) || (described.is_all_of(*predicate) && is_open_ended(mention)))
        return Ground::subject;
      // We cannot tell its verb, so the page must show that it is about what is needed.
      if (is_foreign(sentence) && split_words(*predicate).size() <= most_words_between && !has_digit(*predicate))
        return Ground::listed;
    }
    static const Regex is_needed(R"((?i)^\+?( or \w+| and \w+)? is required\W*$)");
    const bool leads = trim(mention.head, " *-:").empty();
    if (opens_with_need.is_in(mention.head) || (leads && is_needed.is_in(mention.tail))) return Ground::listed;
    static const Regex narrowed(R"((?i)\b(for|if|when|to|compatible with)\b)");
    const bool is_compiler = lower(mention.name) == "c++" && contains(sentence, "compiler") && block.parent != no_block;
    const bool is_entry =
        is_compiler || leads ||
        (split_words(mention.head).size() <= 3 && !has_words_of_need(mention.head) && !mention.relation.empty());
    // A row that starts with a bare release is one of a matrix of platforms or targets.
    if (block.kind == Kind::cell && !is_open_ended(mention)) return std::nullopt;
    return is_entry && !narrowed.is_in(mention.tail) && is_under_requirements(block) ? std::optional(Ground::listed)
                                                                                     : std::nullopt;
  }

  // Its sentence is about the project and no part of it, and ends the matter: no condition or purpose follows.
  bool is_said_of_the_whole(const Block& block, const Mention& mention) const {
    static const Regex whole(R"((?i)^\W*((we|it|this (project|package|library|repo\w*))\b[^.;:]*)?$)");
    static const Regex predicate(R"((?i)^\s*(is|can|has|provides|runs|works|supports|requires)\b[^.;:]*$)");
    static const Regex condition(
        R"((?i)\b(not|n.t|if|when|unless|for|to|which|that|optional\w*|extras?|but)\b|\d\.[\dx])");
    static const Regex verb(
        R"((?i)(?:\bis\s+)?\b(requires?|needs?|supports?|works?|runs?|compatible|tested)\b[^.,;:]*$)");
    if (block.kind != Kind::paragraph || !ends_in_a_need(mention.head) || condition.is_in(mention.head) ||
        (!is_open_ended(mention) && !starts_an_open_row(mention) && last_release(mention).empty()))
      return false;
    static const Regex purpose(R"((?i)\b(for|if|when|only|to [a-z])\b)");
    const auto rest = after_own_name(mention.head);
    return !purpose.is_in(mention.tail) &&
           (rest ? predicate.is_in(*rest) : whole.is_in(verb.replace_all(mention.head, "")));
  }

  // "To install Kiln, you need Python 3.9 or later": the only purpose that it gives is to have the project at all.
  bool is_asked_of_the_reader(const Block& block, std::string_view sentence, const Mention& mention) const {
    static const Regex asks(R"((?i)\b(you(.ll| will)? need|(make sure|ensure) (that )?you have)( at least)?\W*$)");
    static const Regex purpose(
        R"((?i)\b(?:to (?:install|use|run|build)|before (?:installing|using)) ([\w-]+)[,.:]|\bbefore \w+,)");
    static const Regex condition(R"((?i)\b(if|when|unless|for|to|only|but|also|with|on)\b)");
    if (block.kind != Kind::paragraph || !is_open_ended(mention) ||
        !(asks.is_in(mention.head) || (mention.head.empty() && contains(mention.tail, " is required"))))
      return false;
    const auto name = purpose.find(sentence)[1];
    return (name.empty() || holds(own_names_, packaged_name(name))) &&
           !condition.is_in(purpose.replace_all(sentence, ""));
  }

  // Whatever its sentence's form: it is open-ended, the first of a row of supported releases, or said to be needed.
  bool reads_as_floor(const Block& block, std::string_view sentence, const Mention& mention) const {
    static const Regex row(R"(^(\.x)?\s*(,|-|–|/|to|through|and|or)\s*\d+\.\d)");
    static const Regex least(R"((?i)\b(at least|minimum( of)?|starting (at|from|with))\W*$)");
    static const Regex condition(
        R"((?i)^\W*(with|in|on|for|since|from|as of)\W*$|\b(drop\w*|first|last|when|until|unless|except|e\.g|if( \w+)?\W*$))");
    // One release keeps its requirements for ever.
    static const Regex of_a_release(R"(\d\.\d\S* (\w+ )?(support|require|need|target)s\b)");
    if (block.kind == Kind::code) return !mention.relation.empty() && contains(mention.head, " install ");
    if (condition.is_in(mention.head) || of_a_release.is_in(mention.head) || find_word(mention.tail, "etc") != npos)
      return false;
    static const Regex made_of(R"(\s*is (an? ([\w-]+,? ){0,3}|written in (modern )?))");
    if (lower(mention.name) == "c++" && made_of.is_all_of(after_own_name(mention.head).value_or(""))) return true;
    static const Regex written_in(R"([^.]*\bwritten (in|for) (pure )?)");
    if (lower(mention.name) == "python" && written_in.is_all_of(after_own_name(mention.head).value_or(""))) return true;
    const bool is_needed = has_words_of_need(sentence) && !is_qualified(mention);
    return is_open_ended(mention) || starts_an_open_row(mention) || least.is_in(mention.head) || is_needed ||
           (row.is_in(mention.tail) &&
            (has_words_of_need(sentence) || is_under_requirements(block) || trim(mention.head, " *-:").empty()));
  }

  // What follows the last mention of the project.
  std::optional<std::string_view> after_own_name(std::string_view head) const {
    std::string plain = lower(head);
    std::ranges::replace_if(
        plain, [](char c) { return c == '_' || c == ' '; }, '-');
    std::optional<std::string_view> rest;
    for (const auto& name : own_names_) {
      for (size_t at = find_word(plain, name); at != npos; at = find_word(plain, name, at + 1)) {
        const bool is_compound = (at > 0 && head[at - 1] == '-') || head.substr(at + name.size()).starts_with('-');
        if (!is_compound) rest = head.substr(at + name.size());
      }
    }
    return rest;
  }

  // By its heading, or by the paragraph that introduces its list or table.
  bool is_under_requirements(const Block& block) const {
    const Block* outer = &block;
    while (document_.at(outer->parent) && document_.at(outer->parent)->kind != Kind::directive)
      outer = document_.at(outer->parent);
    const Block* lead = outer == &block ? nullptr : document_.at(document_.id_of(*outer) - 1);
    const Block* heading = document_.at(block.section);
    return (lead && lead->kind == Kind::paragraph && announces_requirements(lead->text.view())) ||
           (heading && announces_requirements(heading->text.view()));
  }

  // | Python | ≥ 3.9 |
  void read_row(const Block& row) {
    static const Regex name(R"(\s*([A-Za-z][\w-]*)\s*)");
    static const Regex floor(R"(\s*(>=|≥|⩾|~=)?\s*v?(\d+(?:\.\d+)+)(?:\+|\s.*|,.*)?)");
    const auto cells = document_.children(row);
    if (cells.size() < 2) return;
    const auto named = name.match(cells[0]->text.view());
    const auto version = named ? floor.match(cells[1]->text.view()) : Match();
    if (version && (!version[1].empty() || contains(version[0], '+') || is_under_requirements(*cells[1]))) {
      add(*cells[1], named[1], version[2], Ground::listed);
    }
  }

  // A table of releases, whose row for the default branch gives what each column's package must be.
  void read_columns(const Block& table) {
    static const Regex name(R"(\s*([A-Za-z][\w-]*)(?: \(\w+\))?\s*)");
    static const Regex floor(R"(\s*(?:\^|>=|≥|~=)\s*v?(\d+(?:\.\d+)+)(?:[\s,].*)?)");
    const auto rows = document_.children(table);
    if (rows.size() < 2) return;
    const auto titles = document_.children(*rows[0]);
    const auto cells = document_.children(*rows[1]);
    if (cells.empty() || !is_one_of(before(trim(cells[0]->text.view()), " "), {"master", "main"})) return;
    for (size_t column = 1; column < std::min(titles.size(), cells.size()); ++column) {
      const auto named = name.match(titles[column]->text.view());
      if (const auto version = named ? floor.match(cells[column]->text.view()) : Match())
        add(*cells[column], named[1], version[1], Ground::listed);
    }
  }

  // A command that makes the environment to install into.
  void read_environment(const Block& block, std::string_view line) {
    static const Regex command(
        R"(\b(?:conda|mamba) create .*\bpython==?(\d\.\d+)|\bpython(\d\.\d+) -m (?:venv|virtualenv)\b|)"
        R"(\b(?:uv venv|virtualenv) .*(?:--python|-p)[ =](?:python)?(\d\.\d+))");
    if (const Match match = contains(line, "python") ? command.find(line) : Match())
      add(block, "python", match[!match[1].empty() ? 1 : !match[2].empty() ? 2 : 3], Ground::listed);
    // The project's own build may ask for more than its users need.
    static const Regex compiler(R"(^\W*(?:c\+\+|g\+\+|clang\+\+|nvcc) .*(-std=c\+\+([12]\d))\b)");
    if (const Match match = contains(line, "-std=") ? compiler.find(line) : Match())
      add(block, "c++", match[2], Ground::remark, match[1].data());
  }

  void read_badge(const Link& link) {
    static const Regex badge(
        R"((?i)/badge/(?:>=)?(python|cmake|pytorch)(?:(?:_|%20)versions?)?[-/](?:%3E%3D|>=|%E2%89%A5|%20|_)*v?(\d\.\d+(?:\.\d+)?))");
    const Match match = link.kind == Link::Kind::image ? badge.find(link.target.view()) : Match();
    if (!match || !document_.at(link.block)) return;
    found_.push_back({.name = packaged_name(match[1]),
                      .version = link.target.slice(match[2]),
                      .block = link.block,
                      .words = link.target.source(match[0])});
  }

  const Document& document_;
  const std::vector<std::string>& own_names_;
  std::vector<StatedVersion> found_;
};

}  // namespace

std::vector<StatedVersion> read_stated_versions(const Document& document, const std::vector<std::string>& own_names) {
  return Reader(document, own_names).read();
}

}  // namespace checkdocs
