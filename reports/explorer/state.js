// What the reader has chosen. It lives in the URL's fragment, so every state is a link.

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
