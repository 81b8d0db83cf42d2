#include "rules/links/destination.h"

#include <charconv>

#include "base/path.h"
#include "base/spelling.h"
#include "base/url.h"
#include "graph/history/history.h"
#include "graph/names/near_misses.h"
#include "graph/site/generated.h"
#include "graph/site/habits.h"
#include "graph/site/link_uses.h"
#include "graph/site/readings.h"
#include "prose/stance.h"
#include "rules/links/builds.h"

namespace checkdocs::rules {
namespace {

using Form = Destination::Form;
using State = Destination::State;

// Where the missing file went, or may be.
struct Trace {
  std::optional<Removal> removal;
  std::string tried;  // the path that these are about
  std::string other_case;
  std::vector<std::string_view> namesakes;
  std::optional<Removal> page_move;  // from where the link led to `namesakes.front()`

  bool was_there() const { return removal || page_move || !other_case.empty(); }
};

// A page that moves takes its relative links along.
void trace_page_move(Trace& trace, const Codebase& code, const File& page, const Destination& destination) {
  if (destination.form == Form::address || destination.form == Form::rooted) return;
  const auto& history = code.view<History>();
  for (const auto& former : history.removed_paths_ending_with(name_of(page.path()))) {
    const auto path = resolve_path(folder_of(former), percent_decode(destination.written));
    const File* target = path ? code.files().find(*path) : nullptr;
    auto move = target ? history.removal_of_path(former) : std::nullopt;
    if (!move || move->successor != page.path()) continue;
    trace.page_move = std::move(move);
    trace.namesakes = {target->path()};
    return;
  }
}

Trace trace_of(const Codebase& code, const Files& files, const Destination& destination) {
  Trace trace;
  for (const auto& path : destination.paths) {
    trace.tried = path;
    trace.other_case = files.ignoring_case(path);
    if (trace.other_case.empty()) trace.removal = code.view<History>().removal_of_path(path);
    if (trace.removal || !trace.other_case.empty()) return trace;
  }
  const std::string written = percent_decode(trim_left(destination.written, "./"));
  trace.tried = destination.paths.empty() ? written : destination.paths.front();
  trace.namesakes = files.ending_with(without_suffix(written, "/"));
  for (const auto& path : destination.paths) {
    if (trace.namesakes.empty()) trace.namesakes = files.ending_with(name_of(path));
  }
  return trace;
}

// A path in the manner of the one that it replaces: from the same folder, and with the same kind of suffix.
std::string respell(const Destination& destination, const Trace& trace, std::string_view path, bool is_address) {
  const auto written = destination.written;
  std::string spelled = relative_path(destination.base, path);
  if (is_doc(language_of_path(trace.tried)) && suffix_of(written) != suffix_of(trace.tried)) {
    spelled = std::string(without_suffix(spelled, suffix_of(path))) + (written.ends_with(".html") ? ".html" : "");
  }
  if (written.starts_with('/')) spelled = "/" + spelled;
  if (written.ends_with('/')) spelled += '/';
  return is_address ? percent_encode(spelled) : spelled;
}

Verdict explain(const File& file, const Excerpt& target, const Destination& destination, const Trace& trace) {
  const std::string where = destination.linked ? " in " + destination.linked->name : "";
  const bool is_in_url = !split_url(target.view()).is_relative();
  const bool is_address = is_in_url || file.language() != Language::rst || contains(destination.written, '%');
  Verdict verdict = drifted("`{}` leads to nothing{}", target.view(), where);
  const auto lead_to = [&](std::string_view path, bool is_sure) {
    std::string spelled = respell(destination, trace, path, is_address);
    verdict.fix = fmt::format("{} `{}`", is_sure ? "Write" : "If that is the one meant, write", spelled);
    if (is_sure && is_literal(file, target, destination.written)) {
      verdict.replacements.push_back({Place{&file, target.source(destination.written)}, std::move(spelled)});
    }
  };
  verdict.fix = "Point it at a file that exists, or remove it";
  if (!trace.other_case.empty()) {
    lead_to(trace.other_case, true);
    return std::move(verdict).because(fmt::format("{} differs in case, which matters on a server", trace.other_case));
  }
  if (trace.removal) {
    Removal removal = *trace.removal;
    if (!removal.successor.empty()) lead_to(removal.successor, true);
    verdict = Verdict(std::move(verdict).because(removal));
    if (destination.linked) verdict.evidence.back().file.clear();
    return verdict;
  }
  if (trace.page_move) {
    lead_to(trace.namesakes.front(), true);
    return std::move(verdict)
        .because(fmt::format("it was written for {}", trace.page_move->path))
        .because(*trace.page_move);
  }
  verdict.evidence.push_back({destination.paths.empty() ? "it climbs out of the repository"
                                                        : fmt::format("there is no {}{}", trace.tried, where)});
  if (trace.namesakes.size() == 1) {
    verdict.evidence.push_back({fmt::format("there is {}", trace.namesakes.front())});
    lead_to(trace.namesakes.front(), false);
  } else if (!is_in_url && lacks_scheme(destination.written)) {
    verdict.fix =
        contains(before(destination.written, "/"), '@') ? "Put `mailto:` before it" : "Put `https://` before it";
  }
  return verdict;
}

// The file whose name, or whose folder's, the target misspells.
std::string misspelled_file(const Codebase& code, const Destination& destination) {
  for (const auto& path : destination.paths) {
    if (!contains(path, '/')) continue;
    auto real = code.view<NearMisses>().of_path(path, "");
    if (!real.empty() && folder_of(real) == folder_of(path)) return real;
    for (const File* namesake : code.files().named(name_of(path))) {
      if (is_slip_of(folder_of(path), folder_of(namesake->path()))) return namesake->path();
    }
  }
  return {};
}

// The file beside a missing one that has its long name, with a word more or less.
std::string reworded_file(const Files& files, std::string_view path) {
  constexpr size_t fewest_words = 3;
  const auto words = name_parts(stem_of(path));
  for (const File* file : files.under(folder_of(path))) {
    if (folder_of(file->path()) != folder_of(path) || suffix_of(file->path()) != suffix_of(path)) continue;
    const auto theirs = name_parts(stem_of(file->path()));
    const auto [a, b] = std::ranges::mismatch(words, theirs);
    if (std::min(words.size(), theirs.size()) >= fewest_words && (words.end() - a) + (theirs.end() - b) == 1)
      return file->path();
  }
  return {};
}

// What has a missing file's name in its folder: a file with another suffix, or a folder.
std::string reshaped_file(const Files& files, std::string_view path) {
  const std::string stem(without_suffix(path, suffix_of(path)));
  if (language_of_path(path) <= Language::rst && files.is_folder(stem)) {
    if (const File* front = front_page_of(files, stem)) return front->path();
  }
  for (const File* file : suffix_of(path).empty() ? files.under(folder_of(path)) : std::span<const File* const>()) {
    if (without_suffix(file->path(), suffix_of(file->path())) == path) return file->path();
  }
  return {};
}

// Whether the folder that should hold a file is in the repository, with others of its kind. What a build adds to a site
// has a folder of its own.
bool is_among_its_kind(const Files& files, const Destination& destination) {
  constexpr int fewest = 2;
  return std::ranges::any_of(destination.paths, [&](const std::string& path) {
    const auto is_akin = [&](const File* file) {
      return folder_of(file->path()) == folder_of(path) && suffix_of(file->path()) == suffix_of(path);
    };
    return !suffix_of(path).empty() && suffix_of(path) != ".html" && !folder_of(path).empty() &&
           std::ranges::count_if(files.under(folder_of(path)), is_akin) >= fewest;
  });
}

// A release branch's links into the default branch are about a later tree than its own.
bool is_release_branch(std::string_view branch) {
  const auto name = without_prefix(branch, "v");
  return branch.starts_with("release") || branch.starts_with("stable") ||
         (!name.empty() && is_digit(name[0]) && contains(name, '.'));
}

// `file` is one of its pages, or its settings.
const Site* site_of(const Context& context, const File& file, const Destination& destination) {
  return context.docs.view<Sites>().of(is_doc(file.language()) ? file.path() : destination.base);
}

bool is_planned(const File& page, const Excerpt& target) {
  const Document& document = page.document();
  const auto link = std::ranges::find(document.links, &target, [](const Link& one) { return &one.target; });
  const auto& stances = page.facts(read_stances).of_block;
  const Block* block = link == document.links.end() ? nullptr : document.at(link->block);
  return block && block->section < stances.size() && stances[block->section] == Stance::planned;
}

// A repository of our name that should have a file which we have elsewhere, under a name that few would choose, is
// ours.
bool is_mislaid_on_forge(const Excerpt& target, const Trace& trace) {
  const auto name = name_of(trace.tried);
  return split_forge_url(target.view()) && trace.namesakes.size() == 1 && name_parts(stem_of(name)).size() > 1 &&
         !is_common_file_name(name);
}

// The list of a folder's records is kept up to date, though they are not.
bool is_record(const File& page, const Removal& removal) {
  const bool lists_it =
      is_one_of(stem_of(page.path()), {"index", "README"}) && is_within(removal.path, folder_of(page.path()));
  return is_doc(page.language()) && !lists_it && is_record_page(page.path(), page.document());
}

// Nothing shows that a page is read where it lies: no link of it works from there. So it is a part of some other text,
// if the build takes it, or if it has no title and has long been so.
bool is_shown_elsewhere(const Context& context, const File& page, const Excerpt& target) {
  const Docs& docs = context.docs;
  const auto& sites = docs.view<Sites>();
  if (page.language() > Language::rst || lower(stem_of(page.path())).starts_with("readme") ||
      docs.view<Inclusions>().homes_of(page).size() > 1 || docs.view<Habits>().has_working_link(page)) {
    return false;
  }
  if (const Site* own = sites.of(page.path()); own && own->builds(page.path())) return false;
  if (std::ranges::any_of(sites.all(), [&](const Site& site) { return is_taken_by_build(site, page); })) return true;
  const auto is_title = [](const Block& block) { return block.kind == Block::Kind::heading && block.level <= 2; };
  return std::ranges::none_of(page.document().blocks, is_title) && !docs.view<Habits>().is_read_in_place(page) &&
         has_long_stood(docs, page, target.view());
}

// Two signs that a build writes a page: a navigation that has long listed it, and the name of its folder.
bool seems_generated(const Context& context, const Site* site, const Destination& destination, const Trace& trace) {
  const Files& files = context.docs.files();
  const auto lists_it = [&](const SiteValue& entry) {
    const std::string path = join_path(site->root, without_suffix(entry.text, "/"));
    const bool is_in_folder = entry.text.ends_with('/') && !files.is_folder(path) && is_within(trace.tried, path);
    return (is_in_folder || holds(destination.paths, path)) && has_long_stood(context.docs, *site->config, entry.text);
  };
  const bool is_page = destination.form == Form::source || destination.form == Form::served;
  if (!is_page || (!trace.namesakes.empty() && !is_one_of(stem_of(trace.tried), {"index", "README"}))) return false;
  return is_in_output_folder(files, trace.tried) || (site && std::ranges::any_of(site->navigation, lists_it));
}

// Why the absence of a file that history never had proves nothing; empty if it does.
std::string why_doubtful(const Context& context, const File& file, const Excerpt& target,
                         const Destination& destination, const Trace& trace) {
  const auto& habits = context.docs.view<Habits>();
  const Site* site = site_of(context, file, destination);
  const auto in_site = std::ranges::count_if(
      trace.namesakes, [&](std::string_view namesake) { return site && is_within(namesake, site->root); });
  if (destination.state == State::doubtful) {
    // An open site may get any page from elsewhere, but hardly one that it has in another folder.
    // Nor does it, or a server, put one among those that the repository has.
    const bool is_open = destination.is_in_open_site || (site && destination.form == Form::rooted);
    const bool is_plain = is_open && is_doc(file.language()) &&
                          ((destination.is_in_open_site && in_site == 1) ||
                           (trace.namesakes.empty() && is_among_its_kind(context.docs.files(), destination))) &&
                          habits.is_understood(file, destination);
    if (!is_plain && !is_mislaid_on_forge(target, trace)) return destination.why;
  }
  // A wrong entry among real pages can go unnoticed; a missing include or folder cannot.
  const bool is_among_pages = suffix_of(destination.written).empty() && trace.namesakes.empty() &&
                              context.docs.files().is_folder(folder_of(trace.tried));
  if (destination.form == Form::listed && site && in_site == 0 && !is_among_pages &&
      has_long_stood(context.docs, file, target.view())) {
    return "every build would have complained of it for a long time, so the build must write it";
  }
  if (site && destination.form == Form::source && trace.namesakes.empty() && !is_within(trace.tried, site->root) &&
      site->builds(file.path()) && !context.docs.files().is_folder(folder_of(trace.tried)) &&
      has_long_stood(context.docs, file, destination.written)) {
    return "it has long led out of the site, which must be published inside another";
  }
  if (seems_generated(context, site, destination, trace)) return "the build may write it";
  if (trace.namesakes.empty() && is_planned(file, target)) return "the section tells of what is planned";
  if (!trace.namesakes.empty() && destination.form != Form::address && is_shown_elsewhere(context, file, target))
    return "the text is shown as a part of some other page";
  return is_doc(file.language()) ? habits.why_doubtful(file, destination) : "";
}

// The docs of the latest release keep a page for a while after the default branch has lost it.
bool may_be_in_release(const Codebase& code, std::string_view address, const Removal& removal) {
  if (!contains(address, "/stable/") || split_url(address).is_relative()) return false;
  const auto month_of = [](const std::string& date) {
    const auto number = [](std::string_view digits) {
      int value = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), value);
      return value;
    };
    return number(date) * 12 + number(after(date, "-"));
  };
  constexpr int months = 12;
  return removal.state == 0 ||
         month_of(code.source().timeline->commit(1).date) - month_of(removal.commit.date) < months;
}

}  // namespace

bool is_literal(const File& file, const Excerpt& target, std::string_view part) {
  return file.text().slice(target.source(part)) == part;
}

void record_link(const Context& context, const File& page, const Link& link, Verdict verdict, Ledger& ledger) {
  if (verdict.outcome == Verdict::Outcome::drifted && is_unused_definition(page, link, context.docs.view<Inclusions>()))
    verdict = unknown("no text uses this definition");
  ledger.record({&page, link.target.source()}, link.target.view(), std::move(verdict));
}

Verdict judge_destination(const Context& context, const File& file, const Excerpt& target,
                          const Destination& destination) {
  const LinkedRepository* linked = destination.linked;
  if (destination.state == State::found) return verified(linked ? Place() : Place{destination.file, {}});
  if (destination.state == State::unknown) return unknown(destination.why);
  if (!linked && !split_url(target.view()).is_relative() && is_release_branch(context.branch)) {
    return unknown("it is about the default branch, and this is a release's");
  }

  const Codebase& code = linked ? *linked->code : context.code;
  Trace trace = trace_of(code, linked ? code.files() : context.docs.files(), destination);
  if (!trace.was_there()) trace_page_move(trace, code, file, destination);
  const bool was_there = trace.was_there();
  std::string meant = was_there ? "" : misspelled_file(code, destination);
  if (!was_there && meant.empty() && destination.is_in_open_site) meant = reworded_file(code.files(), trace.tried);
  if (!was_there && meant.empty() && (destination.is_in_open_site || split_forge_url(target.view())))
    meant = reshaped_file(code.files(), trace.tried);
  if (!meant.empty()) trace.namesakes = {meant};
  if (!was_there && meant.empty()) {
    if (auto why = why_doubtful(context, file, target, destination, trace); !why.empty())
      return unknown(std::move(why));
  }
  if (destination.is_checked_by_build && trace.other_case.empty() && !trace.page_move &&
      has_passed_strict_builds(context.docs, site_of(context, file, destination), file, target.view(), trace.removal)) {
    return unknown("a build that fails on warnings has long accepted it");
  }
  if (trace.removal && may_be_in_release(code, target.view(), *trace.removal)) {
    return unknown("the latest release may still have the page");
  }
  if (trace.removal && destination.form != Form::listed && is_record(file, *trace.removal)) {
    return unknown("the page is a record of its time");
  }
  if (linked && !was_there && linked->is_older_than(context.code, {&file, target.source()})) {
    return unknown("the link is newer than the clone of " + linked->name);
  }
  return explain(file, target, destination, trace);
}

}  // namespace checkdocs::rules
