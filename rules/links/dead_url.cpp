// With --online: an address for which the answer is definitely "no", or whose content lacks its integrity hash.
#include <map>

#include "base/regex.h"
#include "base/url.h"
#include "graph/project/provenance.h"
#include "graph/site/destinations.h"
#include "prose/html.h"
#include "rules/rule.h"

namespace checkdocs::rules {
namespace {

struct UrlClaim {
  Place place;
  std::string url;
  std::string integrity;
  bool is_inventory = false;

  std::string address() const { return std::string(before(url, "#")); }
};

// The names that are reserved for examples, and what authors write for the reader's own.
bool is_example(std::string_view address) {
  static const Regex host(R"((?:.*\.)?(?:example(?:\.(?:com|org|net))?|test|invalid)|(?:.*[.-])?(?:your|my)-.*)");
  static const Regex path(R"((?i)/(?:your|my)[-_]?(?:user|name|org|fork|repo|github)|/(?:username|owner)/|x{3})");
  const Url url = split_url(address);
  return has_placeholder(address) || host.is_all_of(url.host()) || path.is_in(url.path);
}

// Of the tag that an attribute's link stands in.
std::string integrity_of(const File& page, const Link& link) {
  const auto text = page.text().view();
  const Span span = link.target.source();
  const size_t open = link.is_html ? text.rfind('<', span.begin) : npos;
  const size_t close = open == npos ? npos : text.find('>', span.end);
  if (close == npos) return "";
  const auto tokens = tokenize_html(Excerpt(text.substr(open, close + 1 - open), open));
  const Excerpt* integrity = tokens.front().attribute("integrity");
  return integrity ? integrity->text() : "";
}

std::vector<UrlClaim> collect(const Context& context) {
  const Destinations destinations(context.docs, context.probes);
  std::vector<UrlClaim> claims;
  const auto add = [&](const File& page, const Excerpt& target, std::string integrity) {
    if (!split_url(target.view()).is_web() || is_example(target.view())) return;
    claims.push_back({{&page, target.source()}, target.text(), std::move(integrity)});
  };
  for (const File* page : context.pages) {
    if (is_specimen(*page)) continue;
    for (const Link& link : page->document().links) {
      // What a repository at hand can tell is broken-link's.
      const auto state = destinations.of(*page, link).state;
      if (state != Destination::State::found && state != Destination::State::missing) {
        add(*page, link.target, integrity_of(*page, link));
      }
    }
  }
  for (const Site& site : context.docs.view<Sites>().all()) {
    for (const auto& [url, place] : site.inventories) {
      if (context.wants(*place.file) && !is_example(url)) claims.push_back({place, url, "", true});
    }
  }
  return claims;
}

// A browser trusts only the strongest kind of hash that is listed.
Verdict judge_integrity(const UrlClaim& claim, const UrlAnswer& answer) {
  const auto listed = split_words(claim.integrity);
  for (auto digest = answer.digests.rbegin(); digest != answer.digests.rend(); ++digest) {
    const auto is_kind = [&](std::string_view hash) { return before(hash, "-") == before(*digest, "-"); };
    const auto is_same = [&](std::string_view hash) {
      return trim_right(before(hash, "?"), "=") == trim_right(*digest, "=");
    };
    if (std::ranges::any_of(listed, is_same)) return verified({}, "its content has that hash");
    if (std::ranges::none_of(listed, is_kind)) continue;
    return drifted("`{}` does not match its integrity hash, so browsers refuse it", claim.url)
        .because(fmt::format("its content now has {}", *digest))
        .fixed_by("Find out why the file differs; if it is the one you want, update `integrity`");
  }
  return unknown("its integrity hash could not be computed");
}

Verdict judge(const UrlClaim& claim, const UrlAnswer& answer) {
  if (answer.outcome == UrlAnswer::Outcome::unknown) return unknown(answer.detail);
  if (answer.outcome == UrlAnswer::Outcome::alive) {
    return claim.integrity.empty() ? verified({}, answer.detail) : judge_integrity(claim, answer);
  }
  if (claim.is_inventory) {
    return drifted("intersphinx finds no inventory at `{}`", claim.url)
        .because(answer.detail)
        .fixed_by("Point the mapping at where that project's docs are now");
  }
  return drifted("`{}` is dead", claim.url)
      .because(answer.detail)
      .fixed_by("Link to where it is now, or remove the link");
}

void run(const Context& context, Ledger& ledger) {
  if (!context.probes || !context.probes->is_online()) {
    // A checklist with a section for links expects these too. The rest of that section was checked.
    if (!context.config.section_of("dead-url", "links", "").empty())
      ledger.not_checked("external links", "needs --online");
    return;
  }
  const auto claims = collect(context);
  std::map<std::string, size_t> asked;
  std::vector<UrlQuestion> questions;
  for (const UrlClaim& claim : claims) {
    const auto [entry, is_new] = asked.emplace(claim.address(), questions.size());
    if (is_new) questions.push_back({claim.address()});
    if (!claim.integrity.empty()) questions[entry->second].wants_digests = true;
  }
  const UrlAnswers result = context.probes->ask(questions);
  if (!result.problem.empty()) ledger.not_checked("external links", result.problem);
  for (const UrlClaim& claim : claims) {
    ledger.record(claim.place, claim.url, judge(claim, result.answers[asked.at(claim.address())]));
  }
}

}  // namespace

extern const Rule dead_url{.id = "dead-url",
                           .family = "links",
                           .severity = Severity::warning,
                           .summary = "An external address is gone, or fails its integrity hash (with --online)",
                           .run = run};

}  // namespace checkdocs::rules
