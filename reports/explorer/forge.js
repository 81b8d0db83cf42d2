import { h } from "#dom.js";

/** @import { Report } from "./report.js" */

/** Links to the audited commit on the repository's forge. With no forge, they are plain text. */
export class Forge {
  /** @param {Report} report */
  constructor(report) {
    const url = report.graph?.metadata.repository_url ?? "";
    this.url = url.startsWith("https://") ? url : "";
    this.name = this.url.split("/").slice(3).join("/");
    this.ref = report.source.revision ?? report.source.branch ?? "HEAD";
    const isForgejo = this.url.startsWith("https://codeberg.org/");
    this.files = isForgejo ? `src/${report.source.revision ? "commit" : "branch"}` : "blob";
  }

  /** @param {string} file @param {number | null} [line] @param {string} [text] */
  source(file, line, text = line ? `${file}:${line}` : file) {
    const path = `${this.ref}/${file}`.split("/").map(encodeURIComponent).join("/");
    // A forge renders these, and then has no lines to go to.
    const plain = /\.(mdx?|markdown|re?st|ipynb|svg)$/i.test(file) ? "?plain=1" : "";
    return this.#link(`${this.files}/${path}${line ? `${plain}#L${line}` : ""}`, text);
  }

  /** @param {string} id */
  commit(id) {
    return this.#link(`commit/${encodeURIComponent(id)}`, id.slice(0, 7));
  }

  /** @param {string} path @param {string} text */
  #link(path, text) {
    if (!this.url) return h("span", { class: "place" }, text);
    return h("a", { class: "place", href: `${this.url}/${path}`, target: "_blank", rel: "noreferrer" }, text);
  }
}
