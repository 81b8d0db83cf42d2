// Where the boxes of a picture go. Every layout is for a given width and grows downwards, so that labels keep their size
// and the page scrolls as any other.

/** @import { GraphNode } from "./report.js" */
/**
 * @typedef {object} Box
 * @property {string} label
 * @property {string} href
 * @property {GraphNode} [node] None for a folded group.
 * @property {string} [note] A second line.
 * @property {boolean} [isChosen]
 *
 * @typedef {{ x: number, y: number, width: number, height: number }} Area
 * @typedef {{ title: string, boxes: Box[] }} Shelf
 * @typedef {{ from: Box, to: Box, isImplied?: boolean, isSideways?: boolean }} Arrow
 * @typedef {{ boxes: Map<Box, Area>, frames: (Area & { title: string })[], arrows: Arrow[] }} Picture
 */

const gap = 6;
const inset = 10;
const titleHeight = 30;
const frameGap = 14;

/** @returns {Picture} */
const blank = () => ({ boxes: new Map(), frames: [], arrows: [] });
/** @param {Box} box */
const heightOf = (box) => (box.note ? 44 : 26);
/** @param {Box} box */
const lengthOf = (box) => Math.max(box.label.length, box.note?.length ?? 0);
/** The width of a character in a box's label. */
export const letterWidth = 7.25;
/** @param {number} letters */
const widthFor = (letters) => (letters + 3) * letterWidth + 14;

/** The width that suits nearly all. @param {Box[]} boxes */
function commonWidth(boxes) {
  const lengths = boxes.map(lengthOf).sort((a, b) => a - b);
  return Math.min(Math.max(widthFor(lengths[Math.floor(lengths.length * 0.93)] ?? 0), 120), 330);
}

/**
 * A titled frame with its boxes in rows. Returns its height.
 * @param {Picture} picture @param {Shelf} shelf
 * @param {{ x: number, y: number, width: number, columns: number, rowGap?: number }} where
 */
function addShelf(picture, { title, boxes }, { x, y, width, columns, rowGap = gap }) {
  const step = (width - 2 * inset + gap) / columns;
  const height = Math.max(...boxes.map(heightOf));
  boxes.forEach((box, index) => picture.boxes.set(box, {
    x: x + inset + (index % columns) * step,
    y: y + titleHeight + Math.floor(index / columns) * (height + rowGap),
    width: step - gap,
    height,
  }));
  const whole = titleHeight + Math.ceil(boxes.length / columns) * (height + rowGap) - rowGap + inset;
  picture.frames.push({ title, x, y, width, height: whole });
  return whole;
}

/** Large shelves take the whole width, and small ones share it. @param {Shelf[]} all @param {number} width */
export function shelves(all, width) {
  const picture = blank();
  const lanes = Math.max(1, Math.floor(width / 320));
  const laneStep = (width + frameGap) / lanes;
  const tops = Array(lanes).fill(0);
  /** @param {Shelf} shelf */
  const isLarge = (shelf) => shelf.boxes.length > 8 || all.length === 1;
  for (const shelf of [...all.filter(isLarge), ...all.filter((other) => !isLarge(other))]) {
    const lane = tops.indexOf(Math.min(...tops));
    const room = isLarge(shelf) ? width : laneStep - frameGap;
    const columns = Math.max(1, Math.floor((room - 2 * inset) / commonWidth(shelf.boxes)));
    tops[lane] += addShelf(picture, shelf, { x: lane * laneStep, y: tops[lane], width: room, columns }) + frameGap;
    if (isLarge(shelf)) tops.fill(tops[0]);
  }
  return picture;
}

/** Each shelf is a column, with an arrow from each box to the next. @param {Shelf[]} all @param {number} width */
export function pipelines(all, width) {
  const picture = blank();
  const lanes = Math.max(1, Math.min(3, Math.floor(width / 320)));
  const laneStep = (width + frameGap) / lanes;
  const tops = Array(lanes).fill(0);
  // Lanes fill one after another, so that reading down and then across keeps the order.
  const share = all.reduce((sum, shelf) => sum + shelf.boxes.length + 1, 0) / lanes;
  let [lane, filled] = [0, 0];
  for (const shelf of all) {
    if (filled > 0 && filled + shelf.boxes.length > share && lane < lanes - 1) [lane, filled] = [lane + 1, 0];
    const where = { x: lane * laneStep, y: tops[lane], width: laneStep - frameGap, columns: 1, rowGap: 14 };
    tops[lane] += addShelf(picture, shelf, where) + frameGap;
    filled += shelf.boxes.length + 1;
    shelf.boxes.slice(1).forEach((to, index) => picture.arrows.push({ from: shelf.boxes[index], to }));
  }
  return picture;
}

/**
 * One box, with the shelves that lead to it on its left and those that it leads to on its right.
 * @param {Box} centre @param {Shelf[]} before @param {Shelf[]} after @param {number} width
 */
export function neighbourhood(centre, before, after, width) {
  if (width < 640) return shelves([{ title: "Chosen", boxes: [centre] }, ...before, ...after], width);
  const picture = blank();
  const sides = [before, after].filter((side) => side.length).length;
  const middle = Math.min(Math.max(widthFor(lengthOf(centre) + 3), 150), width * (sides === 2 ? 0.26 : 0.4));
  const side = Math.min((width - middle) / (sides || 1) - 50, 380);
  const reach = Math.min((width - middle) / (sides || 1) - side, 140);
  const left = (width - middle - sides * (side + reach)) / 2;
  const x = left + (before.length ? side + reach : 0);
  /** @param {Shelf[]} column @param {number} at */
  const stack = (column, at) =>
    column.reduce((y, shelf) => y + addShelf(picture, shelf, { x: at, y, width: side, columns: 1 }) + frameGap, 0);
  const height = Math.max(stack(before, left), stack(after, x + middle + reach));
  picture.boxes.set(centre, { x, y: Math.max(0, Math.min(height / 2 - 22, 280)), width: middle, height: 44 });
  for (const from of before.flatMap((shelf) => shelf.boxes)) picture.arrows.push({ from, to: centre, isSideways: true });
  for (const to of after.flatMap((shelf) => shelf.boxes)) picture.arrows.push({ from: centre, to, isSideways: true });
  return picture;
}

/**
 * Gives each box a depth below all that lead to it, and marks the arrows that close a cycle or that others imply.
 * @param {Box[]} boxes @param {Arrow[]} arrows
 */
function depthsOf(boxes, arrows) {
  const balance = new Map(boxes.map((box) => [box, 0]));
  for (const { from, to } of arrows) balance.set(from, Number(balance.get(from)) + 1).set(to, Number(balance.get(to)) - 1);
  /** @type {Map<Box, Set<Box>>} */
  const above = new Map();
  /** @type {Map<Box, number>} */
  const depths = new Map();
  const waiting = boxes.toSorted((a, b) => Number(balance.get(b)) - Number(balance.get(a)));
  const sources = new Map(boxes.map((box) => [box, arrows.filter((arrow) => arrow.to === box)]));
  while (waiting.length) {
    const ready = waiting.findIndex((box) => sources.get(box)?.every((arrow) => depths.has(arrow.from)));
    const [box] = waiting.splice(Math.max(ready, 0), 1);
    const incoming = sources.get(box) ?? [];
    const parents = incoming.map((arrow) => arrow.from).filter((parent) => depths.has(parent));
    const ancestors = new Set(parents.flatMap((parent) => [...(above.get(parent) ?? [])]));
    for (const arrow of incoming) arrow.isImplied = !depths.has(arrow.from) || ancestors.has(arrow.from);
    above.set(box, new Set([...ancestors, ...parents]));
    depths.set(box, Math.max(-1, ...parents.map((parent) => Number(depths.get(parent)))) + 1);
  }
  return depths;
}

/** Dependents above what they depend on; boxes without an arrow go on a shelf. @param {Box[]} boxes @param {Arrow[]} arrows @param {number} width */
export function layers(boxes, arrows, width) {
  const picture = { ...blank(), arrows };
  const linked = new Set(arrows.flatMap((arrow) => [arrow.from, arrow.to]));
  const depths = depthsOf([...linked], arrows);
  const boxWidth = Math.min(commonWidth(boxes), width / 2 - frameGap);
  const step = boxWidth + frameGap;
  const perRow = Math.max(1, Math.floor((width + frameGap) / step));
  /** @param {Box} box */
  const pull = (box) => {
    const xs = arrows.flatMap((arrow) => (arrow.to === box && !arrow.isImplied && picture.boxes.get(arrow.from)?.x) || []);
    return xs.reduce((sum, x) => sum + x, 0) / (xs.length || 1);
  };
  let y = 0;
  for (let depth = 0; depth <= Math.max(...depths.values()); ++depth) {
    const layer = [...linked].filter((box) => depths.get(box) === depth).sort((a, b) => pull(a) - pull(b));
    while (layer.length) {
      const row = layer.splice(0, Math.ceil(layer.length / Math.ceil(layer.length / perRow)));
      const spread = Math.min((width + frameGap) / row.length, step * 1.6);
      const left = (width - (row.length - 1) * spread - boxWidth) / 2;
      const height = Math.max(...row.map(heightOf));
      row.forEach((box, index) => picture.boxes.set(box, { x: left + index * spread, y, width: boxWidth, height: heightOf(box) }));
      y += height + (layer.length ? frameGap : 30);
    }
  }
  const apart = boxes.filter((box) => !linked.has(box));
  const shelf = { title: linked.size ? "With no import among these" : "", boxes: apart };
  const columns = Math.max(1, Math.floor((width - 2 * inset) / commonWidth(apart)));
  if (apart.length) addShelf(picture, shelf, { x: 0, y, width, columns });
  return picture;
}
