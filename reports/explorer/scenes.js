// What each graph view shows. A large view starts folded by folder, and `in` says which one is open.
import { fileOf, isFile, typeName } from "#knowledge.js";
import { layers, pipelines, shelves } from "#layout.js";
import { href } from "#state.js";
import { capitalised, countOf, groupBy } from "#values.js";

/** @import { Knowledge } from "#knowledge.js" */
/** @import { Arrow, Box, Picture, Shelf } from "#layout.js" */
/** @import { GraphNode } from "./report.js" */
/**
 * @typedef {{ node: GraphNode, path: string }} Item A node, in the folder that the view files it under.
 * @typedef {object} Scene
 * @property {string} title
 * @property {string} about
 * @property {(knowledge: Knowledge) => Item[]} items
 * @property {(items: Item[], folder: string, width: number, knowledge: Knowledge) => Picture} draw
 */

const mostUnfolded = 200;
const mostPreviewed = 14;
const mostInLayers = 60;

/** @param {GraphNode} node @param {string} [label] @returns {Box} */
export const boxOf = (node, label = node.label) => ({ label, node, href: href({ node: node.id }) });
/** @param {string} path */
const folderOf = (path) => path.replace(/\/?[^/]*$/, "");
/** @param {string} folder @param {string} name */
const join = (folder, name) => [folder, name].filter(Boolean).join("/");
/** @param {string} path @param {string} folder */
export const isWithin = (path, folder) => !folder || `${path}/`.startsWith(`${folder}/`);

/** The deepest folder that holds them all. @param {Item[]} items */
function commonFolder(items) {
  let folder = items[0]?.path ?? "";
  for (const { path } of items) while (!isWithin(path, folder)) folder = folderOf(folder);
  return folder;
}

/** By the next folder below `folder`; its own items are under "". @param {Item[]} items @param {string} folder */
function byChild(items, folder) {
  const groups = groupBy(items, ({ path }) => path.slice(folder ? folder.length + 1 : 0).split("/")[0]);
  return [...groups].sort(([a], [b]) => a.localeCompare(b));
}

/** @param {string} folder @param {string} name @param {Item[]} items @returns {Box} */
function foldedBox(folder, name, items) {
  const [first] = items;
  const noun = items.every(({ node }) => node.type === first.node.type) ? typeName(first.node) : items.every(({ node }) => isFile(node)) ? "file" : "op";
  return { label: name, note: countOf(items.length, noun), href: href({ in: join(folder, name), node: "" }) };
}

/** @param {string} title @param {Item[]} items @returns {Shelf} */
function shelfOf(title, items) {
  const boxes = items.map(({ node }) => boxOf(node)).sort((a, b) => a.label.localeCompare(b.label));
  return { title: `${title || "/"}  ·  ${items.length}`, boxes };
}

/** A folder's largest parts, folded, and a way to the rest. @param {string} folder @param {Item[]} items @returns {Shelf} */
function previewOf(folder, items) {
  const parts = byChild(items, folder).sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([name, group]) => (name ? foldedBox(folder, name, group) : group.map(({ node }) => boxOf(node))));
  const rest = { label: `${parts.length - mostPreviewed} more…`, href: href({ in: folder }) };
  const boxes = parts.length > mostPreviewed + 1 ? [...parts.slice(0, mostPreviewed), rest] : parts;
  return { title: `${folder}  ·  ${items.length}`, boxes };
}

/** @type {Scene["draw"]} */
function drawShelves(items, folder, width) {
  if (items.length <= mostUnfolded) {
    const groups = [...groupBy(items, (item) => item.path)].sort(
      ([a, inA], [b, inB]) => Number(a.startsWith(".")) - Number(b.startsWith(".")) || inB.length - inA.length);
    return shelves(groups.map(([path, group]) => shelfOf(path, group)), width);
  }
  const top = commonFolder(items);
  const children = byChild(items, top).sort(([, a], [, b]) => b.length - a.length);
  return shelves(children.map(([name, group]) => (name ? previewOf(join(top, name), group) : shelfOf(top, group))), width);
}

/** @type {Scene["draw"]} */
function drawPipelines(items, folder, width) {
  const all = [...groupBy(items, (item) => item.path)].map(([title, steps]) => ({
    title,
    boxes: steps.map(({ node }, index) => boxOf(node, `${index + 1}. ${node.label}`)),
  }));
  return pipelines(all, width);
}

/** @type {Scene["draw"]} */
function drawDependencies(items, folder, width, knowledge) {
  const top = commonFolder(items);
  /** @type {Map<GraphNode, Box>} */
  const boxes = new Map();
  for (const [name, group] of byChild(items, top)) {
    const folded = name ? foldedBox(top, name, group) : null;
    for (const { node } of group) boxes.set(node, folded ?? boxOf(node, fileOf(node).replace(/.*\//, "")));
  }
  const all = [...new Set(boxes.values())];
  if (all.length > mostInLayers) {
    const kinds = [{ title: "Folders", boxes: all.filter((box) => !box.node) }, { title: "Files", boxes: all.filter((box) => box.node) }];
    return shelves(kinds.filter((shelf) => shelf.boxes.length), width);
  }
  /** @type {Arrow[]} */
  const arrows = [];
  for (const [node, from] of boxes) {
    for (const tie of knowledge.ownTies(node)) {
      const to = tie.isOutgoing && ["imports", "includes"].includes(tie.relationship) && boxes.get(tie.node);
      if (to && to !== from && !arrows.some((arrow) => arrow.from === from && arrow.to === to)) arrows.push({ from, to });
    }
  }
  return layers(all, arrows, width);
}

/** An op stands under each way in which a config says that it is implemented, or else under its file. @param {Knowledge} knowledge */
function operations(knowledge) {
  const ops = knowledge.ofType("op", "kernel").filter((node) => !knowledge.isOverload(node));
  const ways = ops.map((op) => {
    const ties = knowledge.ties(op).filter((tie) => tie.isOutgoing && tie.node.type !== "test");
    return [...new Set(ties.map((tie) => `${capitalised(typeName(tie.node))}s`))];
  });
  const isMapped = ways.some((names) => names.length);
  return ops.flatMap((node, index) => {
    const otherwise = isMapped ? "Other ops" : fileOf(node);
    return (ways[index].length ? ways[index] : [otherwise]).map((path) => ({ node, path }));
  });
}

/** @param {Knowledge} knowledge */
function passes(knowledge) {
  const groups = knowledge.ofType("pass_group").sort((a, b) => fileOf(a).localeCompare(fileOf(b)) || Number(a.line) - Number(b.line));
  return groups.flatMap((group) => knowledge.ownTies(group)
    .filter((tie) => tie.isOutgoing && tie.node.type === "pass_function")
    .sort((a, b) => a.order - b.order)
    .map(({ node }) => ({ node, path: group.label })));
}

/** One node a file, though a config may give a file a second. @param {Knowledge} knowledge */
function sourceFiles(knowledge) {
  const byFile = groupBy(knowledge.ofType("module", "file").filter((node) => node.source_file && node.line === 1), fileOf);
  return [...byFile].map(([file, [node]]) => ({ node, path: folderOf(file) }));
}

/** @type {Record<string, Scene>} */
export const scenes = {
  operations: {
    title: "Operations",
    about: "Ops and kernels, by how or where they are implemented.",
    items: operations,
    draw: drawShelves,
  },
  passes: {
    title: "Compiler Passes",
    about: "Each pipeline's passes, in the order in which they run.",
    items: passes,
    draw: drawPipelines,
  },
  architecture: {
    title: "Architecture",
    about: "Source files and folders. An arrow is an import; point at a box for all of its own.",
    items: sourceFiles,
    draw: drawDependencies,
  },
  configuration: {
    title: "Configuration",
    about: "Environment variables, by the file that reads them.",
    items: (knowledge) => knowledge.ofType("env_var").map((node) => ({ node, path: fileOf(node) })),
    draw: drawShelves,
  },
  docs: {
    title: "Docs and Tests",
    about: "Pages and test files, by folder. Choose one to see what it documents or tests.",
    items: (knowledge) => knowledge.ofType("page", "test_file").map((node) => ({ node, path: folderOf(fileOf(node)) })),
    draw: drawShelves,
  },
};

/** The view that a node belongs to. @param {GraphNode} node */
export function sceneOf({ type }) {
  if (["module", "file", "class", "dataclass", "function"].includes(type)) return "architecture";
  if (["page", "test", "test_file"].includes(type)) return "docs";
  return type === "env_var" ? "configuration" : type.startsWith("pass_") ? "passes" : "operations";
}
