// What the reader has chosen. It lives in the URL's fragment, so every state is a link.
import { countOf, h } from "#dom.js";

/**
 * @typedef {"view" | "in" | "node" | "severity" | "section" | "rule" | "status" | "q" | "rows" | "theme"} Key
 * @typedef {Partial<Record<Key, string>>} State
 */

/** @returns {State} */
export const state = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The present state with some changes; an empty value removes its key. @param {State} changes */
export function href(changes) {
  const entries = Object.entries({ ...state(), rows: "", ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(entries)}`;
}

/** A view from its start. @param {string} view @param {State} changes */
export function viewHref(view, changes = {}) {
  const cleared = Object.fromEntries(Object.keys(state()).map((key) => [key, ""]));
  return href({ ...cleared, theme: state().theme, view, ...changes });
}

/** A link that sets a key, or clears it if it has that value already. @param {Key} key @param {string} value */
export function toggle(key, value) {
  const isOn = state()[key] === value;
  return { href: href({ [key]: isOn ? "" : value }), "aria-current": isOn && "true", id: `${key}-${value}` };
}

/** A box that filters as one types, and leaves no trail in the history. @param {string} label */
export function filterBox(label) {
  const input = h("input", { type: "search", id: "filter", "aria-label": label, placeholder: label });
  input.value = state().q ?? "";
  input.addEventListener("input", () => location.replace(href({ q: input.value })));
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
