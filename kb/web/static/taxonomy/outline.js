// The part of the outline that has been fetched. A large taxonomy is never loaded whole.

import { get } from "../api.js";

const LEVELS_DRAWN = 2;
const GOLDEN = 0.618;
const FIRST_HUE = 235;
const HUE_SPREAD = 44;

export class Outline {
  #nodes = new Map();
  #children = new Map();
  #opened = new Map();

  /** Return a node, the root by default, once its way from the root and the levels below it are here. */
  async open(id = "") {
    if (this.#opened.has(id)) return this.#opened.get(id);
    const nodes = await get("tree", { node: id, depth: LEVELS_DRAWN, shares: true });
    const [top] = nodes;
    if (top.parent !== null && !this.#nodes.has(top.id)) await this.open(top.parent);
    // A base that has not learned its documents' topics is drawn by its terms.
    for (const node of nodes) node.size = node.share ?? node.probability;
    for (const node of nodes.toSorted((a, b) => a.level - b.level || b.size - a.size)) this.#add(node);
    const node = this.#nodes.get(top.id);
    this.#opened.set(id, node).set(node.id, node);
    return node;
  }

  children(node) {
    return this.#children.get(node.id);
  }

  /** Return the nodes from the root down to this one. */
  way(node) {
    return node.parent === null ? [node] : [...this.way(this.#nodes.get(node.parent)), node];
  }

  /** Each topic has a hue far from those of its size, and its subtopics keep close to it. */
  #add(node) {
    if (this.#nodes.has(node.id)) return;
    const siblings = this.#children.get(node.parent) ?? [];
    const turn = ((siblings.length * GOLDEN + 0.5) % 1) - 0.5;
    const spread = node.level > 1 ? HUE_SPREAD / (node.level - 1) : 360;
    node.hue = (this.#nodes.get(node.parent)?.hue ?? FIRST_HUE) + turn * spread;
    siblings.push(node);
    this.#nodes.set(node.id, node);
    this.#children.set(node.id, []);
  }
}
