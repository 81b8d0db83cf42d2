// The first view: what is wrong, and how much was checked.
import { filterBox, firstRows, tiles, toggle } from "#controls.js";
import { bar, h, prose } from "#dom.js";
import { href, state, viewHref } from "#state.js";
import { countOf, groupBy, matches, number } from "#values.js";

/** @import { Kind } from "#controls.js" */
/** @import { Forge } from "#forge.js" */
/** @import { Knowledge } from "#knowledge.js" */
/** @import { Finding, Report, Severity } from "./report.js" */

/** @type {Record<Severity, Kind>} */
const severities = {
  critical: { mark: "✖", meaning: "Following the docs fails" },
  warning: { mark: "▲", meaning: "Something is untrue" },
  info: { mark: "●", meaning: "An omission or a hint" },
};

/** @param {Finding} finding @param {Forge} forge */
export function findingCard(finding, forge) {
  const evidence = finding.evidence.map(({ text, file, line, commit }) =>
    h("dd", {}, prose(text), " ", file && forge.source(file, line), " ", commit && forge.commit(commit)),
  );
  return h("article", { class: `finding ${finding.severity}` },
    h("h3", {}, prose(finding.message)),
    h("p", { class: "meta" },
      h("span", { class: "badge" }, `${severities[finding.severity].mark} ${finding.severity}`),
      forge.source(finding.file, finding.line),
      h("a", { href: viewHref("findings", { rule: finding.rule }) }, finding.rule),
      h("span", {}, finding.section)),
    h("dl", {}, h("dt", {}, "Evidence"), evidence, h("dt", {}, "Fix"), h("dd", {}, prose(finding.fix.text))));
}

/** @param {NonNullable<Report["claims"]>} claims */
function claimsTile(claims) {
  const parts = Object.entries(claims);
  return h("div", { class: "tile claims" },
    h("span", { class: "name" }, "Claims in the docs"),
    h("p", {}, parts.map(([kind, count]) => h("span", { class: kind }, h("strong", {}, number(count)), ` ${kind} `))),
    bar(parts));
}

/** Clean sections are listed too: that they were checked is news. @param {Report} report @param {Finding[]} findings */
function sectionList(report, findings) {
  const groups = groupBy(findings, (finding) => finding.section);
  const links = (report.summary?.sections ?? []).map(({ section, not_checked: lacked }) => {
    const count = groups.get(section)?.length ?? 0;
    const tally = count ? h("b", {}, number(count)) : h("small", { title: lacked }, lacked ? "not checked" : "0");
    return h("a", { class: count ? null : "quiet", ...toggle("section", section) }, h("span", {}, section), tally);
  });
  return h("nav", { class: "sections", "aria-label": "Sections" }, h("h2", {}, "Sections"), links);
}

/** @param {Finding[]} findings */
function ruleChooser(findings) {
  const chosen = state().rule ?? "";
  const rules = [...new Set([chosen, "", ...findings.map((finding) => finding.rule)])].sort();
  const options = rules.map((rule) => h("option", { value: rule, selected: rule === chosen }, rule || "All rules"));
  const select = h("select", { id: "rule", "aria-label": "Rule" }, options);
  select.addEventListener("change", () => location.assign(href({ rule: select.value })));
  return select;
}

/** @param {Report} report */
function gapList({ not_checked: gaps = [] }) {
  return gaps.length > 0 && h("details", { class: "gaps" },
    h("summary", {}, `Not checked: ${gaps.slice(0, 3).map((gap) => gap.what).join(", ")}`,
      gaps.length > 3 && ` and ${gaps.length - 3} more`),
    h("ul", {}, gaps.map(({ what, why }) => h("li", {}, h("b", {}, what), ": ", prose(why)))));
}

/** @param {Knowledge} knowledge */
export function findingsView({ report, forge }) {
  const { severity, section, rule, q = "" } = state();
  const all = report.findings ?? [];
  const inAnySection = all.filter((finding) =>
    (!severity || finding.severity === severity) && (!rule || finding.rule === rule) &&
    matches(`${finding.message} ${finding.file} ${finding.rule}`, q));
  const chosen = inAnySection.filter((finding) => !section || finding.section === section);
  const { shown, more } = firstRows(chosen, "finding");
  const suppressed = report.summary?.suppressed;
  return h("div", { class: "findings" },
    h("div", { class: "tiles" },
      tiles("severity", severities, all.map((finding) => finding.severity)),
      report.claims && claimsTile(report.claims)),
    sectionList(report, inAnySection),
    h("section", { "aria-label": "Findings" },
      h("div", { class: "toolbar" },
        filterBox("Filter by name, file or rule"),
        ruleChooser(all),
        h("span", { role: "status" }, countOf(chosen.length, "finding"), suppressed ? `, ${suppressed} suppressed` : ""),
        chosen.length < all.length && h("a", { href: viewHref("findings") }, "Clear filters")),
      gapList(report),
      shown.map((finding) => findingCard(finding, forge)),
      !chosen.length && h("p", { class: "empty" }, all.length ? "No finding fits these filters." : "No findings."),
      more));
}
