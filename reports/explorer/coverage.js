// The matrix of op by device. Each status has a mark and a word as well as a colour.
import { filterBox, firstRows, tiles } from "#controls.js";
import { bar, h } from "#dom.js";
import { state, viewHref } from "#state.js";
import { countOf, groupBy, matches } from "#values.js";

/** @import { Kind } from "#controls.js" */
/** @import { Knowledge } from "#knowledge.js" */
/** @import { Cell, Status } from "./report.js" */

/** @type {Record<Status, Kind>} */
const statuses = {
  backed: { mark: "✓", meaning: "A test reaches it; it may still fail" },
  "skipped-only": { mark: "◐", meaning: "Only skipped tests reach it" },
  unbacked: { mark: "✖", meaning: "No test reaches it" },
  unknown: { mark: "?", meaning: "The code does not tell" },
};

/** @param {string} device */
const deviceName = (device) => ({ any: "Any device", none: "No implementation" })[device] ?? device.toUpperCase();

/** @param {string} device @param {Cell[]} cells */
function deviceHeading(device, cells) {
  const groups = groupBy(cells, (cell) => cell.status);
  return h("th", { scope: "col" }, deviceName(device),
    bar(Object.keys(statuses).map((status) => [status, groups.get(status)?.length ?? 0])));
}

/** @param {Cell | undefined} cell */
function statusCell(cell) {
  if (!cell) return h("td");
  return h("td", { class: `cell ${cell.status}`, title: cell.why ?? cell.dtypes.join(" ") },
    h("b", {}, `${statuses[cell.status].mark} ${cell.status}`),
    h("small", {}, cell.dtypes.length > 3 ? countOf(cell.dtypes.length, "dtype") : cell.dtypes.join(" ")));
}

/** @param {Cell[]} row @param {string[]} devices @param {Knowledge} knowledge */
function tableRow(row, devices, { nodes, forge }) {
  const { op, kind, file, line } = row[0];
  const node = kind === "binding" ? `binding::${file}::${op}` : `${kind}::${op}`;
  const name = h("code", {}, op);
  const test = row.flatMap((cell) => cell.tests).at(0);
  return h("tr", {},
    h("th", { scope: "row" }, nodes.has(node) ? h("a", { href: viewHref("operations", { node }) }, name) : name,
      h("small", {}, forge.source(file, line))),
    devices.map((device) => statusCell(row.find((cell) => cell.device === device))),
    h("td", { title: test?.via.join(" → ") },
      test ? forge.source(test.file, test.line, test.name) : h("small", {}, row.find((cell) => cell.why)?.why)));
}

/** @param {Knowledge} knowledge */
export function coverageView(knowledge) {
  const { status, q = "" } = state();
  const cells = knowledge.report.coverage?.ops ?? [];
  const columns = [...groupBy(cells, (cell) => cell.device)].sort(([, a], [, b]) => b.length - a.length);
  const devices = columns.map(([device]) => device);
  const rows = [...groupBy(cells, (cell) => `${cell.op} ${cell.file}:${cell.line}`)]
    .filter(([key, row]) => matches(key, q) && (!status || row.some((cell) => cell.status === status)));
  const { shown, more } = firstRows(rows, "op");
  return h("div", { class: "coverage" },
    h("div", { class: "tiles" }, tiles("status", statuses, cells.map((cell) => cell.status))),
    h("div", { class: "toolbar" }, filterBox("Filter by op or file"), h("span", { role: "status" }, countOf(rows.length, "op"))),
    h("div", { class: "sheet", tabindex: 0, role: "region", "aria-label": "Coverage of ops by device" },
      h("table", {},
        h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Op"),
          columns.map(([device, ofDevice]) => deviceHeading(device, ofDevice)), h("th", { scope: "col" }, "Nearest test"))),
        h("tbody", {}, shown.map(([, row]) => tableRow(row, devices, knowledge))))),
    more);
}
