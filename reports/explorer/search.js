import { h } from "#dom.js";
import { typeBadge } from "#graph.js";
import { sceneOf } from "#scenes.js";
import { viewHref } from "#state.js";

/** @import { Knowledge } from "#knowledge.js" */

const mostResults = 12;

/** A box that finds any node of the graph. `/` goes to it, and the arrow keys walk its results. @param {() => Knowledge} knowledge */
export function searchBox(knowledge) {
  const input = h("input", { type: "search", id: "search", "aria-label": "Search the graph", placeholder: "Search the graph  ( / )", autocomplete: "off" });
  const results = h("div", { class: "results" });
  const close = () => {
    input.value = "";
    results.replaceChildren();
  };
  input.addEventListener("input", () => {
    const query = input.value.trim();
    const links = (query ? knowledge().search(query).slice(0, mostResults) : []).map((node) =>
      h("a", { href: viewHref(sceneOf(node), { node: node.id }), click: () => setTimeout(close) },
        h("code", {}, node.label), typeBadge(node), h("small", {}, node.source_file)));
    results.replaceChildren(...(query && !links.length ? [h("p", {}, "Nothing has that name.")] : links));
  });

  const box = h("div", { class: "search", role: "search" }, input, results);
  box.addEventListener("keydown", (event) => {
    const links = [...results.querySelectorAll("a")];
    const stops = /** @type {HTMLElement[]} */ ([input, ...links]);
    const at = stops.findIndex((stop) => stop === document.activeElement);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    } else if (event.key === "Enter" && at === 0) {
      links[0]?.click();
    } else if (event.key === "Escape") {
      close();
      input.focus();
    }
  });
  document.addEventListener("click", (event) => event.composedPath().includes(box) || close());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    input.focus();
  });
  return box;
}
