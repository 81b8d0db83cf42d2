// A graph view: the picture, the way back up, and the panel of the chosen node.
import { draw, hueOf } from "#canvas.js";
import { h } from "#dom.js";
import { findingCard } from "#findings.js";
import { isCode, isTest, typeName } from "#knowledge.js";
import { drawNeighbourhood, longLabel, relationsOf } from "#neighbours.js";
import { isWithin } from "#scenes.js";
import { href, state } from "#state.js";
import { countOf, number } from "#values.js";

/** @import { Knowledge } from "#knowledge.js" */
/** @import { Item, Scene } from "#scenes.js" */
/** @import { GraphNode } from "./report.js" */

const mostOpen = 8;
const mostFindings = 30;

/** @param {GraphNode} node */
export const typeBadge = (node) => h("span", { class: "type", style: `--hue:${hueOf(node.type)}` }, typeName(node));

/** @param {string} title @param {GraphNode[]} nodes @param {boolean} isOpen */
function nodeList(title, nodes, isOpen) {
  if (!nodes.length) return h("p", { class: "none" }, h("b", {}, title), " none found");
  return h("details", { open: isOpen && nodes.length <= mostOpen },
    h("summary", {}, h("b", {}, title), ` ${number(nodes.length)}`),
    h("ul", {}, nodes.map((node) => h("li", {}, h("a", { href: href({ node: node.id }) }, longLabel(node))))));
}

/** @param {GraphNode} node @param {Knowledge} knowledge */
function panel(node, knowledge) {
  const { forge } = knowledge;
  const findings = knowledge.findingsOf(node);
  return h("aside", { class: "panel", "aria-label": "Chosen node" },
    typeBadge(node),
    h("h2", {}, node.label),
    h("p", {}, node.source_file ? forge.source(node.source_file, node.line) : "Defined outside this repository"),
    isCode(node) && [nodeList("Pages", knowledge.pagesOf(node), true), nodeList("Tests", knowledge.testsOf(node), true)],
    relationsOf(node, knowledge).map(({ title, nodes }) => {
      const rest = isCode(node) ? nodes.filter(isCode) : nodes;
      return rest.length > 0 && nodeList(title, rest, false);
    }),
    knowledge.report.findings && h("p", { class: "none" }, h("b", {}, "Findings"), ` ${findings.length || "none"}`),
    findings.slice(0, mostFindings).map((finding) => findingCard(finding, forge)));
}

/** @param {Scene} scene @param {string} folder @param {GraphNode | undefined} node */
function trail(scene, folder, node) {
  const parts = folder ? folder.split("/") : [];
  return h("nav", { class: "trail", "aria-label": "Path" },
    h("a", { href: href({ in: "", node: "" }) }, scene.title),
    parts.map((part, index) => h("a", { href: href({ in: parts.slice(0, index + 1).join("/"), node: "" }) }, part)),
    node && h("span", {}, node.label));
}

/** @param {Item[]} items @param {Knowledge} knowledge */
function tally(items, knowledge) {
  const nodes = [...new Set(items.map((item) => item.node))];
  const code = nodes.filter(isCode);
  if (!code.length) {
    const tests = nodes.filter(isTest).length;
    return `${countOf(nodes.length - tests, "page")}, ${countOf(tests, "test file")}.`;
  }
  return `The docs mention ${number(code.filter((node) => knowledge.pagesOf(node).length).length)} of ${number(code.length)}.`;
}

/** @param {Knowledge} knowledge */
function legend({ report }) {
  return h("p", { class: "legend" },
    h("span", {}, h("i"), "in the docs"),
    h("span", {}, h("i", { class: "dashed" }), "not in the docs"),
    h("span", {}, "✓ a test reaches or imports it"),
    report.findings && h("span", {}, "▲ findings"));
}

/**
 * @param {Scene} scene @param {Item[]} all @param {Knowledge} knowledge
 * @returns {{ element: HTMLElement, mounted: () => unknown }}
 */
export function graphView(scene, all, knowledge) {
  const chosen = state();
  const node = knowledge.nodes.get(chosen.node ?? "");
  const folder = all.some((item) => isWithin(item.path, chosen.in ?? "")) ? (chosen.in ?? "") : "";
  const items = all.filter((item) => isWithin(item.path, folder));
  const stage = h("div", { class: "stage", role: "group", "aria-label": scene.title, "aria-busy": "true" });
  const element = h("div", { class: "graph" },
    h("section", { class: "sheet" },
      h("div", { class: "caption" }, trail(scene, folder, node), legend(knowledge)),
      !node && h("p", { class: "about" }, `${scene.about} ${tally(items, knowledge)}`),
      stage),
    node && panel(node, knowledge));
  /** @param {number} width */
  const lay = (width) => (node ? drawNeighbourhood(node, width, knowledge) : scene.draw(items, folder, width, knowledge));
  return { element, mounted: () => draw(stage, lay, knowledge) };
}
