// Elements are built from nodes and strings, never from markup, so audited text stays text.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: Event) => void)>} attributes
 *   A function listens to the event of that name.
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) {
    if (child !== false && child != null) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/** A message, with what it has in backticks as code. @param {string} text */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/** Parts of a whole, as a bar. The numbers beside it say the same. @param {[string, number][]} parts */
export function bar(parts) {
  const pieces = parts.map(([kind, count]) => count > 0 && h("span", { class: kind, style: `flex-grow:${count}` }));
  return h("div", { class: "bar", "aria-hidden": "true" }, pieces);
}
