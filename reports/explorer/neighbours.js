// What surrounds the chosen node, for its picture and its panel.
import { distinct, fileOf, isFile, typeName } from "#knowledge.js";
import { neighbourhood } from "#layout.js";
import { boxOf } from "#scenes.js";
import { capitalised, groupBy } from "#values.js";

/** @import { Knowledge } from "#knowledge.js" */
/** @import { GraphNode } from "./report.js" */

const mostNeighbours = 10;

/** What an edge says of its target. @type {Record<string, string>} */
const passives = {
  binds: "bound as", bound_in: "binds", contains: "part of", contains_pass: "runs in", decomposed_by: "decomposes",
  defined_by: "defines", defines: "defined in", documents: "documented in", eager_via: "runs eagerly",
  falls_back_to: "fallback for", implements: "implemented in", imports: "imported by", includes: "included by",
  inherits_from: "inherited by", links_to: "linked from", lowered_by: "lowers", mentions: "mentioned in",
  overload_of: "spellings and overloads", reads_env: "read by", registers: "registered in", tested_by: "tests",
};

/** A node's neighbours, under what they are to it. @param {GraphNode} node @param {Knowledge} knowledge */
export function relationsOf(node, knowledge) {
  const ties = knowledge.ties(node).toSorted((a, b) => a.order - b.order);
  return [...groupBy(ties, (tie) => `${tie.isOutgoing} ${tie.relationship}`).values()].map((group) => {
    const [{ relationship, isOutgoing }] = group;
    const words = relationship.replaceAll("_", " ");
    const title = isOutgoing ? words : Object.hasOwn(passives, relationship) ? passives[relationship] : `${words} it`;
    return { title: capitalised(title), isOutgoing, nodes: distinct(group) };
  });
}

/** Its name where nothing around it tells its folder. @param {GraphNode} node */
export const longLabel = (node) => (isFile(node) && node.type !== "module" ? fileOf(node) : node.label);

/** @param {GraphNode} node @param {number} width @param {Knowledge} knowledge */
export function drawNeighbourhood(node, width, knowledge) {
  const relations = relationsOf(node, knowledge);
  /** @param {boolean} isOutgoing */
  const side = (isOutgoing) => relations.filter((one) => one.isOutgoing === isOutgoing).map(({ title, nodes }) => ({
    title: nodes.length > mostNeighbours ? `${title}  ·  ${mostNeighbours} of ${nodes.length}` : title,
    boxes: nodes.slice(0, mostNeighbours).map((other) => boxOf(other, longLabel(other))),
  }));
  return neighbourhood({ ...boxOf(node), note: typeName(node), isChosen: true }, side(false), side(true), width);
}
