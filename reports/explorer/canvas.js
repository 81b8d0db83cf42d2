// Draws a picture with Cytoscape.js, which is loaded only when a graph view first opens.
import { h } from "#dom.js";
import { typeName } from "#knowledge.js";
import { letterWidth } from "#layout.js";

/** @import cytoscape from "cytoscape" */
/** @import { Knowledge } from "#knowledge.js" */
/** @import { Area, Box, Picture } from "#layout.js" */

const margin = 3;
const documentable = new Set(["op", "kernel", "module", "file", "class", "dataclass", "function", "env_var", "pass_function"]);

/** @type {Record<string, number>} */
const hues = {
  op: 215, kernel: 180, module: 35, file: 35, class: 275, dataclass: 295, function: 245, env_var: 160, page: 195,
  test: 125, test_file: 125, pass_group: 260, pass_function: 260,
};

/** A config may name types of its own. @param {string} type */
export function hueOf(type) {
  return Object.hasOwn(hues, type) ? hues[type] : [...type].reduce((hue, c) => (hue * 31 + c.charCodeAt(0)) % 360, 0);
}

/** The end of a name says the most. @param {string} text @param {number} letters */
function shortened(text, letters) {
  const head = Math.floor(letters / 4);
  return text.length <= letters ? text : `${text.slice(0, head)}…${text.slice(head + 1 - Math.max(letters, 2))}`;
}

/** @param {Area} area */
const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2 + margin, y: y + height / 2 + margin });

/** @param {Box} box @param {Area} area @param {Knowledge} knowledge @param {boolean} isDark */
function boxElement({ node, label, note, isChosen }, area, knowledge, isDark) {
  const findings = node ? knowledge.findingsOf(node).length : 0;
  const marks = (node && knowledge.testsOf(node).length ? " ✓" : "") + (findings ? ` ▲${findings}` : "");
  const letters = Math.floor((area.width - 10) / letterWidth);
  const colour = `${hueOf(node?.type ?? "op")},${node ? (isDark ? 42 : 75) : 15}%`;
  const isUnmentioned = node && documentable.has(node.type) && !knowledge.isOverload(node) && !knowledge.pagesOf(node).length;
  return {
    data: {
      ...area,
      label: shortened(label, letters - marks.length) + marks + (note ? `\n${note}` : ""),
      fill: `hsl(${colour},${isDark ? 22 : 93}%)`,
      line: `hsl(${colour},${isDark ? 50 : 55}%)`,
    },
    position: centreOf(area),
    classes: ["box", isUnmentioned ? "unmentioned" : "", findings ? "faulty" : "", isChosen ? "chosen" : ""].join(" "),
  };
}

/** @param {HTMLElement} container @returns {cytoscape.StylesheetJson} */
function styles(container) {
  /** @param {string} name */
  const token = (name) => getComputedStyle(container).getPropertyValue(`--${name}`).trim();
  return [
    { selector: "node", style: { shape: "round-rectangle", width: "data(width)", height: "data(height)", label: "data(label)",
      "font-size": 12, "border-width": 1, "overlay-opacity": 0, "z-index-compare": "manual" } },
    { selector: ".frame", style: { "background-color": token("page"), "border-color": token("line"), color: token("soft"),
      "font-family": token("sans"), "font-weight": "bold", "text-valign": "top", "text-margin-y": 22, events: "no", "z-index": 0 } },
    { selector: ".box", style: { "background-color": "data(fill)", "border-color": "data(line)", color: token("ink"),
      "font-family": token("mono"), "text-valign": "center", "text-wrap": "wrap", "line-height": 1.35, "z-index": 2 } },
    { selector: ".unmentioned", style: { "border-style": "dashed", "background-color": token("card") } },
    { selector: ".faulty", style: { "border-color": token("warning"), "border-width": 1.5 } },
    { selector: ".chosen, .box.lit", style: { "border-color": token("accent"), "border-width": 2.5 } },
    { selector: "edge", style: { width: 1.2, "curve-style": "bezier", "target-arrow-shape": "triangle", "arrow-scale": 0.8,
      "line-color": token("arrow"), "target-arrow-color": token("arrow"), events: "no", "z-index-compare": "manual", "z-index": 1 } },
    { selector: ".sideways", style: { "curve-style": "taxi", "taxi-direction": "rightward", "taxi-turn": "50%" } },
    { selector: ".implied", style: { display: "none" } },
    { selector: "edge.lit", style: { display: "element", width: 1.8, "line-color": token("accent"), "target-arrow-color": token("accent") } },
  ];
}

/** @param {Picture} picture @param {Knowledge} knowledge @param {boolean} isDark @returns {cytoscape.ElementDefinition[]} */
function elementsOf(picture, knowledge, isDark) {
  const ids = new Map([...picture.boxes.keys()].map((box, index) => [box, String(index)]));
  const frames = picture.frames.map((frame) => ({
    data: { ...frame, label: shortened(frame.title, Math.floor(frame.width / 7.4)) },
    position: centreOf(frame),
    classes: "frame",
  }));
  const boxes = [...picture.boxes].map(([box, area]) => {
    const element = boxElement(box, area, knowledge, isDark);
    return { ...element, data: { ...element.data, id: ids.get(box) } };
  });
  const arrows = picture.arrows.map(({ from, to, isImplied, isSideways }) => ({
    data: { source: ids.get(from), target: ids.get(to) },
    classes: isImplied ? "implied" : isSideways ? "sideways" : "",
  }));
  return [...frames, ...boxes, ...arrows];
}

/** @type {cytoscape.Core | undefined} */
let drawing;

/**
 * A link lies over each box, so that the pointer, the keyboard and a screen reader all reach it.
 * @param {Box} box @param {Area} area @param {number} index
 */
function linkOver({ href, label, note, node }, { x, y, width, height }, index) {
  /** @param {boolean} isLit */
  const light = (isLit) => () => drawing?.$id(String(index)).toggleClass("lit", isLit).connectedEdges().toggleClass("lit", isLit);
  const title = `${label} (${note ?? (node && typeName(node))})`;
  const style = `left:${x + margin}px;top:${y + margin}px;width:${width}px;height:${height}px`;
  return h("a", { href, title, style, mouseenter: light(true), mouseleave: light(false), focus: light(true), blur: light(false) });
}

/**
 * @param {HTMLElement} stage It must be in the document, which gives it its width.
 * @param {(width: number) => Picture} lay
 * @param {Knowledge} knowledge
 */
export async function draw(stage, lay, knowledge) {
  const picture = lay(stage.clientWidth - 2 * margin);
  const bottom = [...picture.boxes.values(), ...picture.frames].reduce((most, { y, height }) => Math.max(most, y + height), 0);
  const container = h("div", { class: "drawing", "aria-hidden": "true", style: `height:${bottom + 2 * margin}px` });
  stage.replaceChildren(container, ...[...picture.boxes].map(([box, area], index) => linkOver(box, area, index)));

  const { default: cytoscape } = await import("cytoscape");
  if (!container.isConnected) return;
  drawing?.destroy();
  const elements = elementsOf(picture, knowledge, document.documentElement.dataset.theme === "dark");
  drawing = cytoscape({ container, elements, style: styles(container), layout: { name: "preset", fit: false } });
  stage.removeAttribute("aria-busy");
}
