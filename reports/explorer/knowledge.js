// The report's graph, indexed for the questions that the views ask.
import { Forge } from "#forge.js";
import { groupBy, matches } from "#values.js";

/** @import { GraphNode, Report } from "./report.js" */
/** @typedef {{ node: GraphNode, relationship: string, isOutgoing: boolean, order: number }} Tie */

const fileTypes = new Set(["module", "file", "page", "test_file"]);

/** @param {GraphNode} node */
export const isFile = (node) => fileTypes.has(node.type);
/** @param {GraphNode} node */
export const isTest = (node) => node.type === "test" || node.type === "test_file";
/** Neither a page nor a test. @param {GraphNode} node */
export const isCode = (node) => node.type !== "page" && !isTest(node);
/** @param {GraphNode} node */
export const fileOf = (node) => node.source_file ?? "";
/** @param {GraphNode} node */
export const typeName = (node) => (node.type === "env_var" ? "variable" : node.type.replaceAll("_", " "));
/** @param {string} name */
const lastName = (name) => name.replace(/[(=].*/, "").replace(/.*[.:]/, "");

export class Knowledge {
  /** @type {Map<string, Tie[]>} */
  #ties = new Map();
  #findingsByFile;
  #findingsByName;

  /** @param {Report} report */
  constructor(report) {
    this.report = report;
    this.forge = new Forge(report);
    this.nodes = new Map(report.graph?.nodes.map((node) => [node.id, node]));
    this.byType = groupBy(this.nodes.values(), (node) => node.type);
    for (const { source, target, relationship, order = 0 } of report.graph?.edges ?? []) {
      const [from, to] = [this.nodes.get(source), this.nodes.get(target)];
      if (!from || !to) continue;
      this.#tie(from, { node: to, relationship, isOutgoing: true, order });
      this.#tie(to, { node: from, relationship, isOutgoing: false, order });
    }
    this.#findingsByFile = groupBy(report.findings ?? [], (finding) => finding.file);
    this.#findingsByName = groupBy(report.findings ?? [], (finding) => lastName(finding.subject));
  }

  /** @param {GraphNode} node @param {Tie} tie */
  #tie(node, tie) {
    if (!this.#ties.get(node.id)?.push(tie)) this.#ties.set(node.id, [tie]);
  }

  /** @param {...string} types */
  ofType(...types) {
    return types.flatMap((type) => this.byType.get(type) ?? []);
  }

  /** @param {GraphNode} node */
  ownTies(node) {
    return this.#ties.get(node.id) ?? [];
  }

  /** @param {GraphNode} node */
  isOverload(node) {
    return this.ownTies(node).some((tie) => tie.isOutgoing && tie.relationship === "overload_of");
  }

  /** An op has those of its overloads too. @param {GraphNode} node @returns {Tie[]} */
  ties(node) {
    return this.ownTies(node).flatMap((tie) => {
      if (tie.isOutgoing || tie.relationship !== "overload_of") return [tie];
      return [tie, ...this.ownTies(tie.node).filter((other) => other.node !== node)];
    });
  }

  /** @param {GraphNode} node */
  pagesOf(node) {
    return distinct(this.ties(node).filter((tie) => tie.node.type === "page" && !tie.isOutgoing));
  }

  /** @param {GraphNode} node */
  testsOf(node) {
    return isCode(node) ? distinct(this.ties(node).filter((tie) => isTest(tie.node))) : [];
  }

  /** Those in a file; for anything else, those that name it and point at its file. @param {GraphNode} node */
  findingsOf(node) {
    if (isFile(node)) return this.#findingsByFile.get(fileOf(node)) ?? [];
    const isUnique = node.type === "op" || node.type === "env_var";
    return (this.#findingsByName.get(lastName(node.label)) ?? []).filter(
      (finding) =>
        [finding, ...finding.evidence].some((place) => place.file === node.source_file) ||
        (isUnique && finding.subject.replace(/=.*/, "") === node.label),
    );
  }

  /** The closest matches first. @param {string} query */
  search(query) {
    const wanted = query.toLowerCase();
    /** @param {GraphNode} node */
    const distance = ({ label }) => {
      const name = label.toLowerCase();
      return name.length + (name === wanted || lastName(name) === wanted ? 0 : name.includes(wanted) ? 1e3 : 1e4);
    };
    return [...this.nodes.values()]
      .filter((node) => matches(`${node.label} ${node.id}`, query) && !this.isOverload(node))
      .map((node) => ({ node, distance: distance(node) }))
      .sort((a, b) => a.distance - b.distance)
      .map(({ node }) => node);
  }
}

/** @param {Tie[]} ties */
export const distinct = (ties) => [...new Set(ties.map((tie) => tie.node))];
