// The tree beside the map, with the keys of the ARIA tree pattern.

import { html } from "../dom.js";
import { percent } from "../format.js";
import { go } from "../links.js";
import { tick } from "../parts.js";

export class TopicTree {
  element = html("div.tree", {
    role: "tree",
    "aria-label": "Topics",
    onkeydown: (event) => this.#press(event),
  });
  #outline;
  #expanded = new Set();
  #rows = [];
  #selected;
  #current;

  constructor(outline) {
    this.#outline = outline;
  }

  show(node) {
    this.#selected = node;
    this.#expanded = new Set(this.#outline.way(node));
    this.#draw(node, true);
  }

  #draw(current, preventScroll = false) {
    const focused = this.element.contains(document.activeElement);
    const visible = (node) => [
      node,
      ...(this.#expanded.has(node) ? this.#outline.children(node).flatMap(visible) : []),
    ];
    this.#current = current;
    this.#rows = visible(this.#outline.way(current)[0]);
    this.element.replaceChildren(...this.#rows.map((node) => this.#row(node)));
    const row = this.element.children[this.#rows.indexOf(current)];
    if (this.element.scrollHeight > this.element.clientHeight) row.scrollIntoView({ block: "nearest" });
    if (focused) row.focus({ preventScroll });
  }

  #row(node) {
    const toggle = (event) => {
      event.stopPropagation();
      this.#toggle(node);
    };
    return html(
      "div.row",
      {
        role: "treeitem",
        tabindex: node === this.#current ? 0 : -1,
        title: node.label,
        "aria-level": node.level + 1,
        "aria-selected": String(node === this.#selected),
        "aria-expanded": node.children > 0 && String(this.#expanded.has(node)),
        style: { "--level": node.level, "--hue": node.hue },
        onclick: () => go("taxonomy", { node: node.id }),
      },
      html("span.twist", node.children ? { onclick: toggle } : {}),
      html("span.label", { dir: "auto" }, titleOf(node)),
      tick(node),
      html("span.quiet", percent(node.size)),
    );
  }

  async #toggle(node) {
    if (!this.#expanded.delete(node)) {
      // If the base has changed or gone, going to the node says so.
      await this.#outline.open(node.id).catch(() => go("taxonomy", { node: node.id }));
      this.#expanded.add(node);
    }
    this.#draw(node);
  }

  #press(event) {
    const node = this.#current;
    const place = this.#rows.indexOf(node);
    const open = node.children > 0 && this.#expanded.has(node);
    const move = (to) => to && this.#draw(to);
    const action = {
      ArrowDown: () => move(this.#rows[place + 1]),
      ArrowUp: () => move(this.#rows[place - 1]),
      ArrowRight: () => (open ? move(this.#rows[place + 1]) : node.children && this.#toggle(node)),
      ArrowLeft: () => (open ? this.#toggle(node) : move(this.#outline.way(node).at(-2))),
      Home: () => move(this.#rows[0]),
      End: () => move(this.#rows.at(-1)),
      Enter: () => go("taxonomy", { node: node.id }),
    }[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}

export const titleOf = (node) => (node.parent === null ? "All topics" : node.label);
