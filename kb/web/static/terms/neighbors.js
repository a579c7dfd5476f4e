// A term's nearest terms as a graph: nearer is more alike, and neighbours that are alike are joined.

import { post } from "../api.js";
import { html, svg } from "../dom.js";
import { link } from "../links.js";

const MOST_SHOWN = 12;
const [NEAREST, FARTHEST] = [100, 145];
const TIES_A_TERM = 2;
const LABEL_OFFSET = 15;
const MARGIN = 4;
const LINE = 14;
const MOST_LINES = 3;
const UPRIGHT = { across: (sine) => 0.5 * Math.sign(sine) * Math.abs(sine) ** 0.4, down: 1.6, longest: 12 };
const ROUND = { across: (sine) => sine, down: 1, longest: 22 };

export async function neighborGraph({ term, neighbors, senses }) {
  const shown = neighbors.slice(0, MOST_SHOWN);
  const alike = await similarities(shown);
  // A phone has no room for labels beside a circle, so there the graph is tall and narrow.
  const shape = matchMedia("(width < 560px)").matches ? UPRIGHT : ROUND;
  const [highest, lowest] = [shown[0].score, shown.at(-1).score];
  const points = tour(shown, alike).map((neighbor, place) => {
    const strength = (neighbor.score - lowest) / (highest - lowest || 1);
    const angle = (2 * Math.PI * place) / shown.length;
    const radius = FARTHEST - strength * (FARTHEST - NEAREST);
    const sense = senses.findIndex(({ members }) => members.includes(neighbor.term)) + 1;
    const [x, y] = [radius * shape.across(Math.sin(angle)), -shape.down * radius * Math.cos(angle)];
    return { ...neighbor, strength, sense, angle, x, y };
  });
  const closest = (a, b) => points.filter((other) => alike(a, other) > alike(a, b)).length < TIES_A_TERM;
  const ties = pairsOf(points).filter(
    ([a, b]) => alike(a, b) > Math.max(a.score, b.score) && (closest(a, b) || closest(b, a)),
  );
  const figure = html(
    "figure.graph",
    svg(
      "svg",
      { viewBox: "-280 -195 560 390", role: "group", "aria-label": `The terms nearest to ${term}` },
      ties.map(([a, b]) =>
        svg("path.tie", { d: `M${a.x},${a.y} Q${(a.x + b.x) * 0.4},${(a.y + b.y) * 0.4} ${b.x},${b.y}` }),
      ),
      points.map(({ x, y, strength }) =>
        svg("line.spoke", { x2: x, y2: y, "stroke-width": 1 + 1.5 * strength }),
      ),
      svg("text.centre", shortened(term, ROUND.longest)),
      points.map((point) => vertex(point, shape.longest)),
    ),
    html(
      "figcaption.quiet",
      "Nearer is more alike. A number marks a shared sense. A dashed line joins two terms that are closer to each other than to this one.",
    ),
  );
  new ResizeObserver((_, observer) => {
    if (!figure.isConnected) return;
    observer.disconnect();
    frame(figure.firstChild);
  }).observe(figure);
  return figure;
}

/** Fit the view to what is drawn, so that no label is cut off, and never magnify it. */
function frame(drawing) {
  const { x, y, width, height } = drawing.getBBox();
  drawing.setAttribute(
    "viewBox",
    [x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN].join(" "),
  );
  drawing.style.maxWidth = `${width + 2 * MARGIN}px`;
}

async function similarities(neighbors) {
  const pairs = pairsOf(neighbors.map(({ term }) => term));
  const scored = await post("similarity", { pairs, measure: "distributional" });
  const scores = new Map(
    scored.flatMap(({ a, b, score }) => [
      [`${a}\n${b}`, score],
      [`${b}\n${a}`, score],
    ]),
  );
  return (a, b) => scores.get(`${a.term}\n${b.term}`) ?? 0;
}

/** Order the terms around the circle so that each is followed by the most alike of those left. */
function tour([first, ...rest], alike) {
  return rest.length
    ? [
        first,
        ...tour(
          rest.sort((a, b) => alike(first, b) - alike(first, a)),
          alike,
        ),
      ]
    : [first];
}

function vertex({ term, score, sense, angle, x, y }, longest) {
  const [across, up] = [Math.sin(angle), Math.cos(angle)];
  const anchor = Math.abs(across) < 0.3 ? "middle" : across > 0 ? "start" : "end";
  const lines = wrapped(term, longest);
  const raised = (lines.length - 1) * LINE * (anchor === "middle" ? Number(up > 0) : 0.5);
  const label = {
    x: anchor === "middle" ? 0 : LABEL_OFFSET * Math.sign(across),
    y: -LABEL_OFFSET * up * (anchor === "middle" ? 1.9 : 0.6) - 5 - raised,
    "text-anchor": anchor,
  };
  return svg(
    "a",
    { href: link("term", { word: term }), transform: `translate(${x} ${y})`, "data-tint": sense || null },
    svg("title", term),
    svg("circle", { r: sense ? 9 : 5 }),
    sense > 0 && svg("text.number", String(sense)),
    svg(
      "text.name",
      label,
      lines.map((line, place) => svg("tspan", { x: label.x, dy: place && LINE }, line)),
      svg("tspan.score", { x: label.x, dy: LINE }, score.toFixed(2)),
    ),
  );
}

/** Break a term between its words, into lines of about `longest` characters. */
function wrapped(term, longest) {
  const lines = [];
  for (const word of term.split(" ")) {
    const room = lines.length === MOST_LINES || `${lines.at(-1)} ${word}`.length <= longest;
    lines.push(lines.length && room ? `${lines.pop()} ${word}` : word);
  }
  return lines.map((line) => shortened(line, ROUND.longest));
}

const pairsOf = (items) => items.flatMap((a, place) => items.slice(place + 1).map((b) => [a, b]));
const shortened = (term, longest) =>
  [...term].length > longest ? `${[...term].slice(0, longest - 1).join("")}…` : term;
