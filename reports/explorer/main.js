// The page is a function of the report and the URL, and is built anew when either changes.
import { coverageView } from "#coverage.js";
import { h } from "#dom.js";
import { findingsView } from "#findings.js";
import { graphView } from "#graph.js";
import { Knowledge } from "#knowledge.js";
import { follow } from "#live.js";
import { scenes } from "#scenes.js";
import { searchBox } from "#search.js";
import { href, state, viewHref } from "#state.js";
import { number } from "#values.js";

/** @import { Report } from "./report.js" */
/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} title
 * @property {number} [count]
 * @property {() => { element: HTMLElement, mounted?: () => unknown }} build
 */

/** Those that have something to show. @param {Knowledge} knowledge @returns {View[]} */
function viewsOf(knowledge) {
  const { findings, coverage } = knowledge.report;
  /** @type {View[]} */
  const views = [];
  if (findings) {
    views.push({ id: "findings", title: "Findings", count: findings.length, build: () => ({ element: findingsView(knowledge) }) });
  }
  if (coverage?.ops.length) {
    views.push({ id: "coverage", title: "Coverage", build: () => ({ element: coverageView(knowledge) }) });
  }
  for (const [id, scene] of Object.entries(scenes)) {
    const items = scene.items(knowledge);
    if (items.length) views.push({ id, title: scene.title, build: () => graphView(scene, items, knowledge) });
  }
  return views;
}

const isLive = document.body.dataset.live === "true";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const identity = h("div", { class: "identity" });
const connection = h("span", { class: "connection", role: "status" });
const themeLink = h("a", { class: "button" });
const tabs = h("nav", { class: "tabs", "aria-label": "Views" });
const main = h("main", { tabindex: -1 });

let reportText = "";
/** @type {Knowledge} */
let knowledge;
/** @type {View[]} */
let views = [];

function showHeader() {
  const { forge, report: { source } } = knowledge;
  document.title = forge.name ? `${forge.name} · check-docs` : "check-docs";
  identity.replaceChildren(
    h("h1", {}, h("span", {}, "check-docs "), forge.name),
    h("p", {}, source.branch, " ", source.revision ? forge.commit(source.revision) : "working tree"));
  const isDark = state().theme ? state().theme === "dark" : prefersDark.matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  themeLink.href = href({ theme: isDark ? "light" : "dark", rows: state().rows });
  themeLink.textContent = isDark ? "Light" : "Dark";
}

/** A link may ask for a node under a view that is hidden here; any graph view can show it. */
function chosenView() {
  const { view, node } = state();
  return views.find(({ id }) => id === view) ?? views.find(({ id }) => !node || id in scenes);
}

function show() {
  const focused = document.activeElement;
  const caret = focused instanceof HTMLInputElement ? focused.selectionStart : null;
  const view = chosenView();
  showHeader();
  tabs.replaceChildren(...views.map(({ id, title, count }) =>
    h("a", { id: `view-${id}`, href: viewHref(id), "aria-current": id === view?.id && "page" },
      title, count !== undefined && h("b", {}, number(count)))));
  const built = view?.build();
  main.replaceChildren(built?.element ?? h("p", { class: "empty" }, "This report has nothing to show."));
  built?.mounted?.();

  if (!focused || focused.isConnected) return;
  const heir = document.getElementById(focused.id) ?? main;
  heir.focus({ preventScroll: true });
  if (heir instanceof HTMLInputElement) heir.setSelectionRange(caret, caret);
}

/** @param {Report} report */
function load(report) {
  const text = isLive ? JSON.stringify(report) : "";
  if (text && text === reportText) return;
  reportText = text;
  knowledge = new Knowledge(report);
  views = viewsOf(knowledge);
  show();
}

document.body.append(h("header", {}, identity, connection, searchBox(() => knowledge), themeLink, tabs), main);
load(JSON.parse(document.getElementById("report")?.textContent ?? ""));

prefersDark.addEventListener("change", show);
addEventListener("hashchange", ({ oldURL }) => {
  const before = new URLSearchParams(new URL(oldURL).hash.slice(1));
  show();
  if (/** @type {const} */ (["view", "in", "node"]).some((key) => (before.get(key) ?? undefined) !== state()[key])) scrollTo(0, 0);
});
let width = innerWidth;
addEventListener("resize", () => {
  if (width !== innerWidth) show();
  width = innerWidth;
});
if (isLive) {
  follow(load, (isConnected) => {
    connection.textContent = isConnected ? "● live" : "○ disconnected";
    connection.classList.toggle("backed", isConnected);
  });
}
