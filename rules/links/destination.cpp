#include "rules/links/destination.h"

#include "base/path.h"
#include "base/spelling.h"
#include "base/url.h"
#include "graph/history/history.h"
#include "graph/names/near_misses.h"
#include "prose/stance.h"

namespace checkdocs::rules {
namespace {

using State = Destination::State;

// Where the missing file went, or may be.
struct Trace {
  std::optional<Removal> removal;
  std::string tried;  // the path that these are about
  std::string other_case;
  std::vector<std::string_view> namesakes;
};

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
  verdict.evidence.push_back({destination.paths.empty() ? "it climbs out of the repository"
                                                        : fmt::format("there is no {}{}", trace.tried, where)});
  if (trace.namesakes.size() == 1) {
    verdict.evidence.push_back({fmt::format("there is {}", trace.namesakes.front())});
    lead_to(trace.namesakes.front(), false);
  } else if (const auto host = before(destination.written, "/");
             !is_in_url && (host.starts_with("www.") || is_one_of(suffix_of(host), {".com", ".org", ".io", ".net"}))) {
    verdict.fix = contains(host, '@') ? "Put `mailto:` before it" : "Put `https://` before it";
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

// A release branch's links into the default branch are about a later tree than its own.
bool is_release_branch(std::string_view branch) {
  const auto name = without_prefix(branch, "v");
  return branch.starts_with("release") || branch.starts_with("stable") ||
         (!name.empty() && is_digit(name[0]) && contains(name, '.'));
}

}  // namespace

bool is_literal(const File& file, const Excerpt& target, std::string_view part) {
  return file.text().slice(target.source(part)) == part;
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
  const bool was_there = trace.removal || !trace.other_case.empty();
  const std::string meant = was_there ? "" : misspelled_file(code, destination);
  if (!meant.empty()) trace.namesakes = {meant};
  if (destination.state == State::doubtful && !was_there && meant.empty()) return unknown(destination.why);
  if (trace.removal && is_doc(file.language()) && is_record_page(file.path(), file.document())) {
    return unknown("the page is a record of its time");
  }
  if (linked && !was_there && linked->is_older_than(context.code, {&file, target.source()})) {
    return unknown("the link is newer than the clone of " + linked->name);
  }
  return explain(file, target, destination, trace);
}

}  // namespace checkdocs::rules
