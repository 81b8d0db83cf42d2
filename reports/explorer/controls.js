// What the lists are filtered and paged with. Each control only changes the URL.
import { h } from "#dom.js";
import { href, state } from "#state.js";
import { countOf, number } from "#values.js";

/** @import { Key } from "#state.js" */
/** @typedef {{ mark: string, meaning: string }} Kind */

/** A link that sets a key, or clears it if it has that value already. @param {Key} key @param {string} value */
export function toggle(key, value) {
  const isOn = state()[key] === value;
  return { href: href({ [key]: isOn ? "" : value }), "aria-current": isOn && "true", id: `${key}-${value}` };
}

/**
 * A tile for each kind, which counts it and filters by it.
 * @param {Key} key @param {Record<string, Kind>} kinds
 * @param {string[]} values The kind of each row.
 */
export function tiles(key, kinds, values) {
  return Object.entries(kinds).map(([kind, { mark, meaning }]) =>
    h("a", { class: `tile ${kind}`, ...toggle(key, kind) },
      h("span", { class: "name" }, `${mark} ${kind}`),
      h("strong", {}, number(values.filter((value) => value === kind).length)),
      h("small", {}, meaning)));
}

/** A box that filters as one types, and leaves no trail in the history. @param {string} label */
export function filterBox(label) {
  const input = h("input", { type: "search", id: "filter", "aria-label": label, placeholder: label });
  input.value = state().q ?? "";
  const apply = () => location.replace(href({ q: input.value }));
  // Filtering builds the box anew, which would cut short an accent or an input method's word.
  input.addEventListener("input", (event) => (event instanceof InputEvent && event.isComposing) || apply());
  input.addEventListener("compositionend", apply);
  return input;
}

const pageSize = 100;

/**
 * The first rows of a long list, and a link to more.
 * @template Row
 * @param {Row[]} rows
 * @param {string} noun
 */
export function firstRows(rows, noun) {
  const shown = rows.slice(0, Math.max(Number(state().rows) || 0, pageSize));
  const left = rows.length - shown.length;
  const link = { class: "button more", id: "more", href: href({ rows: String(shown.length * 3) }) };
  return { shown, more: left > 0 && h("a", link, `Show more (${countOf(left, noun)} left)`) };
}
