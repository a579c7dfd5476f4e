// The map: a topic's subtopics and theirs, each with an area that is its share of the documents.

import { html, joined } from "../dom.js";
import { percent } from "../format.js";
import { link } from "../links.js";
import { nodeLink, termLink, tick } from "../parts.js";
import { actionMenu } from "../review/actions.js";
import { squarify, sum } from "./squarify.js";

const GAP = 5;
const HEADING = 26;
const LINE = 15;
const PADDING = 10;
const LEAST_AREA_HEADED = 16_000;
const SMALLEST_HEADED = 64;
const SMALLEST_LISTED = 130;
const [NARROWEST, LOWEST] = [50, 21];
/** Words are wide, so boxes tend to this shape rather than to squares. */
const WIDENING = 1.7;
const ZOOM = { duration: 320, easing: "cubic-bezier(.2, .7, .2, 1)" };

const ruler = new OffscreenCanvas(0, 0).getContext("2d");

export class TopicMap {
  element = html("div.map", { role: "group", "aria-label": "Map of the topic" });
  /** Links to the subtopics that are too small to draw. */
  rest = html("p.way.rest");
  #outline;
  #editing;
  #node;
  #size;

  constructor(outline, editing) {
    this.#editing = editing;
    this.#outline = outline;
    new ResizeObserver(() => this.#size !== this.#measure() && this.#draw()).observe(this.element);
  }

  show(node) {
    const before = this.#node;
    const from = this.#boxOf(node);
    const focused = this.element.contains(document.activeElement);
    this.#node = node;
    this.#draw();
    if (focused) this.element.querySelector("a")?.focus({ preventScroll: true });
    this.#zoom(from, before && this.#boxOf(before));
  }

  #measure() {
    return `${this.element.clientWidth} ${this.element.clientHeight}`;
  }

  #draw() {
    if (!this.element.isConnected) return;
    const node = this.#node;
    this.element.classList.toggle("cluster", !node.children);
    if (!node.children && this.element.firstChild?.dataset.cluster === node.id) return;
    this.#size = this.#measure();
    ruler.font = `500 12px ${getComputedStyle(this.element).fontFamily}`;
    const { clientWidth: width, clientHeight: height } = this.element;
    const { drawn, small, rest } = this.#divide(node, width, height, GAP);
    const member = (term) => html("li", termLink(term), this.#editing && actionMenu({ term }));
    this.element.replaceChildren(
      node.children
        ? html(
            "div.layer",
            { style: { "--hue": node.hue } },
            drawn.map(([child, box]) => this.#topic(child, box)),
            rest && others("div", small, rest),
          )
        : html(
            "ul.members",
            { "data-cluster": node.id, style: { "--hue": node.hue } },
            node.members.map(member),
          ),
    );
    const links = small.map(({ id, label }) => nodeLink(id, label));
    this.rest.replaceChildren(...(small.length ? ["Smaller: ", ...joined(links, " · ")] : []));
  }

  /** Give each child a box. Those too `small` to bear a label share one, the `rest`, if that can. */
  #divide(node, width, height, gap) {
    const children = this.#outline.children(node);
    const whole = { x: 0, y: 0, width: (width + gap) / WIDENING, height: height + gap };
    const inset = (box) => ({
      x: box.x * WIDENING,
      y: box.y,
      width: box.width * WIDENING - gap,
      height: box.height - gap,
    });
    for (let kept = children.filter(({ size }) => size).length; ; kept--) {
      const [large, small] = [children.slice(0, kept), children.slice(kept)];
      const lump = { size: sum(small.map(({ size }) => size)) };
      const parts = [...large, lump].filter(({ size }) => size).sort((a, b) => b.size - a.size);
      const boxes = squarify(
        parts.map(({ size }) => size),
        whole,
      ).map(inset);
      const boxOf = (part) => boxes[parts.indexOf(part)];
      const drawn = large.map((child) => [child, boxOf(child)]);
      if (drawn.every(([, box]) => legible(box)))
        return { drawn, small, rest: legible(boxOf(lump), NARROWEST / 2) && boxOf(lump) };
    }
  }

  #topic(node, box) {
    const style = { ...placed(box), "--hue": node.hue };
    const cramped = box.width * box.height < LEAST_AREA_HEADED;
    if (cramped || Math.min(box.width, box.height) < SMALLEST_HEADED) return cell(node, box, { style });
    const { drawn, small, rest } = this.#divide(node, box.width, box.height - HEADING, 1);
    if (node.children && !drawn.length) return cell(node, box, { style });
    const terms = node.members.map((term) => Object.assign(termLink(term), { tabIndex: -1 }));
    return html(
      "div.topic",
      { "data-node": node.id, style },
      html("a.heading", { ...linked(node), dir: "auto" }, node.label, tick(node)),
      node.children
        ? html(
            "div.inside",
            drawn.map(([child, room]) => cell(child, room, { tabindex: -1 })),
            rest && others("a", small, rest, { ...linked(node), tabindex: -1 }),
          )
        : html("div.inside.leaf", html("p.terms", joined(terms, ", "))),
    );
  }

  #boxOf(node) {
    const drawn = [...this.element.querySelectorAll("[data-node]")].find(
      (each) => each.dataset.node === node.id,
    );
    if (!drawn) return null;
    const [inner, outer] = [drawn.getBoundingClientRect(), this.element.getBoundingClientRect()];
    return {
      x: inner.x - outer.x,
      y: inner.y - outer.y,
      across: inner.width / outer.width,
      down: inner.height / outer.height,
    };
  }

  /** Grow the new picture out of the place that it had, or shrink the old one into the place that it has. */
  #zoom(from, into) {
    if (!(from || into) || matchMedia("(prefers-reduced-motion)").matches) return;
    const start = from
      ? `translate(${from.x}px, ${from.y}px) scale(${from.across}, ${from.down})`
      : `scale(${1 / into.across}, ${1 / into.down}) translate(${-into.x}px, ${-into.y}px)`;
    this.element.firstChild.animate({ transform: [start, "none"], opacity: [0.4, 1] }, ZOOM);
  }
}

/** A box with as much of its label as fits, and a cluster's members if it is large. */
function cell(node, box, attributes) {
  const fits = (text) => ruler.measureText(text).width <= box.width - PADDING;
  const roomy = node.members.length > 0 && Math.min(box.width, box.height) >= SMALLEST_LISTED;
  const [first, ...rest] = node.label.split(", ");
  return html(
    "a.cell",
    { ...linked(node), "data-node": node.id, "aria-label": node.label, style: placed(box), ...attributes },
    roomy
      ? [html("span", node.label, tick(node)), html("p.terms", node.members.join(", "))]
      : lines([first, ...rest.filter(fits)], box),
  );
}

function others(tag, nodes, box, attributes) {
  const names = nodes.map(({ label }) => label.split(", ")[0]);
  const content = legible(box) ? lines([`${nodes.length} more`, ...names], box) : `+${nodes.length}`;
  return html(`${tag}.cell.others`, { style: placed(box), ...attributes }, content);
}

const lines = (texts, box) =>
  texts.slice(0, Math.max((box.height - PADDING / 2) / LINE, 1)).map((text) => html("span.line", text));

const legible = (box, width = NARROWEST) => box?.width >= width && box.height >= LOWEST;
const linked = (node) => ({
  href: link("taxonomy", { node: node.id }),
  title: `${node.label} · ${percent(node.size)}`,
});
const placed = ({ x, y, width, height }) => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});
