#include "graph/names/meant_name.h"

#include <fmt/format.h>

#include "base/regex.h"
#include "base/spelling.h"
#include "base/typos.h"
#include "graph/names/lookalikes.h"
#include "graph/resolver/modules.h"
#include "graph/resolver/resolver.h"
#include "prose/mentions.h"

namespace checkdocs {
namespace {

using Setting = StrayWord::Setting;
using Kind = Difference::Kind;

constexpr size_t long_name = 12;  // hardly someone else's by chance

// Short words are a letter apart by design (`ffn`, `fft`), and so are those with another first one (`asgi`, `wsgi`).
bool is_slip_of_the_pen(const Difference& difference) {
  const auto& [kind, written, real] = difference;
  const bool is_swap = std::ranges::is_permutation(written, real);
  const bool is_replacement = written.size() == real.size() && !is_swap;
  if (kind != Kind::letter || real.size() < (is_replacement ? 5 : 4)) return false;
  // Beside a number, a letter makes a variant: `sm_90`, `sm_90a`. So does a first, other or further one: `uint8`.
  if (is_digit(written.back()) || is_digit(real.back())) {
    return is_digit(written.back()) && is_digit(real.back()) &&
           (is_swap || (difference.keeps_first_letter() && written.size() < real.size()));
  }
  return difference.keeps_first_letter() || is_swap || (written.size() < real.size() && real.size() >= 6);
}

// A change that makes neither another form of the word (`closes`, `closed`) nor a variant of a function (`floorf`).
bool is_mere_slip(const Difference& difference, size_t parts) {
  const auto& [kind, written, real] = difference;
  if (kind != Kind::letter || !digits_of(real).empty()) return false;
  if (std::ranges::is_permutation(written, real)) return real.size() >= 4;
  constexpr size_t shortest = 5;
  if (real.size() < shortest || real.starts_with(written)) return false;
  if (written.starts_with(real)) return written.back() == real.back();
  if (!difference.keeps_first_letter()) return parts > 2 && real.ends_with(written);
  const bool is_inflected = written.back() != real.back() && written.size() == real.size() && real.end()[-2] == 'e';
  return !is_inflected && (written.back() != real.back() || is_typo_of(written, real));
}

// Other libraries' plain names are often a letter from ours, but that letter is a new one, or the name is short.
bool is_slip_in_plain_word(const Difference& difference) {
  constexpr size_t shortest = 7;
  const auto& [kind, written, real] = difference;
  const auto at = std::ranges::mismatch(written, real).in1;
  const bool is_doubled = written.size() > real.size() && at != written.begin() && *at == at[-1];
  return written.size() >= shortest &&
         (written.size() < real.size() || is_doubled || std::ranges::is_permutation(written, real));
}

// Whether a stray word was meant for one real word.
class Pairing {
 public:
  Pairing(const StrayWord& stray, const Word& real, const Codebase& code, const Docs* docs)
      : stray_(stray),
        real_(real),
        code_(code),
        docs_(docs),
        difference_(difference_of(stray.word, real.text)),
        parts_(name_parts(stray.word).size()) {}

  bool holds() const {
    if (difference_.kind == Kind::other || difference_.kind == Kind::order) return false;
    if (difference_.kind == Kind::plural) return is_the_products() && is_wrong_number();
    if (stray_.is_in_path()) return mends_a_path();
    if (difference_.kind == Kind::spacing) return is_the_products() && is_respaced();
    if (mends_a_qualifier()) return true;
    return is_the_products() && ((parts_ > 1 ? mends_a_compound() : mends_a_plain_word()) || mends_a_lone_slip());
  }

  bool is_echoed() const { return find_word(stray_.file.text().view(), real_.text) != npos; }

 private:
  bool is_defined() const { return (real_.uses & (use::definition | use::parameter | use::environment)) != 0; }
  std::vector<const File*> users() const { return code_.view<WordIndex>().files_with(real_.text); }

  bool is_the_products() const {
    return std::ranges::any_of(users(), [](const File* file) { return file->role() == Role::product; });
  }

  // Nothing else in the code has the word that differs, so it is hardly a word at all.
  bool is_no_word() const { return !code_.view<Lookalikes>().is_in_vocabulary(difference_.written, stray_.word); }

  size_t pages_with(std::string_view word, size_t enough) const {
    size_t count = 0;
    for (size_t at = 0; docs_ && at < docs_->pages().size() && count < enough; ++at)
      count += find_word(docs_->pages()[at]->text().view(), word) != npos ? 1 : 0;
    return count;
  }

  // What many pages spell alike is meant so.
  bool is_rare() const {
    constexpr size_t many_pages = 3;
    return pages_with(stray_.word, many_pages) < many_pages;
  }
  bool is_familiar() const { return is_echoed() || pages_with(real_.text, 1) > 0; }

  std::string mended_token() const {
    const auto token = stray_.token();
    return std::string(token).replace(span_in(token, stray_.word).begin, stray_.word.size(), real_.text);
  }

  bool is_respaced() const {
    const bool is_called = stray_.trail().starts_with('(') || stray_.lead().ends_with('(');
    return parts_ > 1 && name_parts(real_.text).size() > 1 && is_defined() &&
           (stray_.setting == Setting::span || (stray_.setting == Setting::code && is_called)) &&
           (stray_.word.size() >= long_name || is_familiar()) && is_rare();
  }

  // Variables come in both numbers, but not a function or a hook that the same page has in the other.
  bool is_wrong_number() const {
    const bool is_called =
        stray_.setting == Setting::code && stray_.trail().starts_with('(') && !stray_.lead().ends_with('.');
    const bool is_hook = stray_.setting == Setting::span && stray_.word.starts_with("__");
    return ((is_called && parts_ > 2) || (is_hook && parts_ > 1)) && is_defined() && is_echoed() && is_rare();
  }

  bool mends_a_path() const {
    const bool is_suffix = stray_.lead().ends_with('.') && stray_.token().ends_with(stray_.word);
    if (stray_.setting == Setting::prose || is_suffix) return false;
    const bool is_recased = lower(stray_.word) == lower(real_.text) && has_file_suffix(stray_.token());
    if (!(is_recased || is_slip_of_the_pen(difference_)) || !code_.files().ending_with(stray_.token()).empty())
      return false;
    const std::string path = mended_token();
    const bool exists = !code_.files().ending_with(path).empty();
    if (is_recased || (exists && contains(path, '/'))) return exists;
    // A file that the code writes, or asks the reader for, is known by its other mentions.
    const bool is_named = has_file_suffix(path) && find_word(stray_.file.text().view(), path) != npos;
    return (exists || is_named) && is_no_word() && is_rare();
  }

  // With the right qualifier, the rest of the name is found.
  bool mends_a_qualifier() const {
    constexpr size_t shortest_module = 7;
    if (stray_.token().ends_with(stray_.word) || stray_.setting == Setting::prose) return false;
    if (is_standard_module(real_.text) && stray_.token().starts_with(stray_.word)) {
      return real_.text.size() >= shortest_module && is_slip_of_the_pen(difference_) &&
             !is_standard_module(stray_.word) && is_no_word();
    }
    const std::string name = mended_token();
    const bool is_long = std::ranges::count(name, '.') > 1 || contains(name, "::") || is_upper(name[0]);
    if (!(is_long || is_slip_of_the_pen(difference_)) || !is_no_word()) return false;
    if (contains(name, "::") && find_word(stray_.file.text().view(), name) != npos) return is_rare();
    const Resolution resolution = code_.view<Resolver>().resolve(name);
    return resolution.found() && (!resolution.by_suffix || is_upper(name[0])) && is_rare();
  }

  bool mends_a_compound() const {
    if (!is_slip_of_the_pen(difference_)) return false;
    // Prose has the names of products too, and their spelling is not our business.
    if (stray_.setting == Setting::prose && !is_defined() && !contains(stray_.word, '_')) return false;
    if (!is_no_word()) return mends_a_commonplace();
    const bool is_replacement =
        difference_.written.size() == difference_.real.size() && difference_.written.back() != difference_.real.back();
    if (is_replacement && !is_defined()) return false;
    return ((is_defined() && stray_.word.size() >= long_name) || is_familiar()) && is_rare();
  }

  // A real word will do in a name that much of the code uses, if a letter was dropped from inside it.
  bool mends_a_commonplace() const {
    constexpr size_t many_files = 8;
    const auto& [kind, written, real] = difference_;
    const bool is_used =
        stray_.trail().starts_with('<') || stray_.trail().starts_with('(') || stray_.lead().ends_with("::");
    return stray_.setting == Setting::code && is_used && difference_.keeps_first_letter() &&
           written.size() < real.size() && users().size() >= many_files && is_rare();
  }

  bool mends_a_plain_word() const {
    constexpr size_t shortest = 7;
    const auto lead = stray_.lead();
    const auto trail = stray_.trail();
    const bool is_keyword =
        trail.starts_with('=') && (trim_right(lead).ends_with(',') || trim_right(lead).ends_with('('));
    const bool is_used = stray_.setting == Setting::span
                             ? stray_.token() == stray_.word
                             : is_keyword || (trail.starts_with('(') && !lead.ends_with('.'));
    const bool is_class = stray_.setting == Setting::span && is_upper(real_.text[0]) && is_lower(real_.text[1]);
    return is_used && (is_class ? real_.text.size() + 1 >= shortest : real_.text.size() >= shortest && is_defined()) &&
           difference_.keeps_first_letter() && difference_.written.back() == difference_.real.back() && is_echoed() &&
           is_no_word() && is_rare();
  }

  // Less is asked of the real name where nothing else in the repository, page or code, has the word that differs.
  bool mends_a_lone_slip() const {
    if (!docs_ || !is_mere_slip(difference_, parts_)) return false;
    const auto lead = stray_.lead();
    const auto trail = stray_.trail();
    const bool is_used = lead.ends_with('.') || lead.ends_with("::") || trail.starts_with('(') ||
                         stray_.token().size() > stray_.word.size() || stray_.setting == Setting::span;
    if (parts_ == 1 && (!is_used || !(is_slip_in_plain_word(difference_) || is_our_package()))) return false;
    if (stray_.setting == Setting::prose && !contains(stray_.word, '_')) return false;
    return is_no_word() && (parts_ > 2 || stray_.word.size() >= long_name || is_familiar()) && is_alone_in_docs();
  }

  bool is_our_package() const {
    const auto is_package = [&](const char* folder) {
      return code_.files().find(fmt::format("{}{}/__init__.py", folder, real_.text));
    };
    return is_package("") || is_package("src/");
  }

  bool is_alone_in_docs() const {
    const Regex part("(?i)(^|[^a-z])" + difference_.written + "([^a-z]|$)");
    return pages_with(stray_.word, 2) == 1 && std::ranges::none_of(docs_->pages(), [&](const File* page) {
             return page != &stray_.file && part.is_in(page->text().view());
           });
  }

  const StrayWord& stray_;
  const Word& real_;
  const Codebase& code_;
  const Docs* docs_;
  Difference difference_;
  size_t parts_;
};

}  // namespace

bool is_plain_word(std::string_view word) {
  return !contains(word, '_') && std::ranges::none_of(word.substr(1), is_upper);
}

std::string_view StrayWord::token() const {
  constexpr size_t reach = 200;
  const auto joins = [](char c) { return is_word_char(c) || contains("./:", c); };
  const auto [head, tail] = std::pair(lead(), trail());
  size_t back = 0;
  while (back < std::min(head.size(), reach) && joins(head[head.size() - back - 1])) ++back;
  size_t forth = 0;
  while (forth < std::min(tail.size(), reach) && joins(tail[forth])) ++forth;
  return trim(text.substr(head.size() - back, back + word.size() + forth), "./:");
}

bool StrayWord::is_in_path() const { return contains(token(), '/') || has_file_suffix(token()); }

bool StrayWord::may_be_a_name() const {
  if (setting == Setting::other) return false;
  if (setting == Setting::prose && is_plain_word(word)) return false;
  const auto touches = [](char c) { return contains("-\\@%", c) || static_cast<unsigned char>(c) >= 0xC0; };
  if ((!lead().empty() && touches(lead().back())) || trail().starts_with('-') || trail().starts_with('*') ||
      trail().starts_with('{'))
    return false;
  return !contains(token(), "://");
}

std::string_view meant_name(const StrayWord& stray, const std::vector<const Word*>& lookalikes, const Codebase& code,
                            const Docs* docs) {
  std::vector<std::string_view> meant;
  std::vector<std::string_view> echoed;
  for (const Word* real : lookalikes) {
    const Pairing pairing(stray, *real, code, docs);
    if (!pairing.holds()) continue;
    meant.push_back(real->text);
    if (pairing.is_echoed()) echoed.push_back(real->text);
  }
  return meant.size() == 1 ? meant.front() : echoed.size() == 1 ? echoed.front() : "";
}

}  // namespace checkdocs
