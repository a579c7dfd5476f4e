// One row for each chain, with a tick wherever it is mentioned, under the text's segments.

import { html, svg } from "../dom.js";
import { count } from "../format.js";

const ROWS_AT_FIRST = 6;
const MOST_ROWS = 200;
const MEMBERS_NAMED = 12;
const WIDTH = 1000;
const NARROWEST_NAMED = 50;
const MOST_GUIDES = 20;
const TICK_REACH = 6;

export function strip(chains, segments, length, choose, show) {
  const along = (offset) => Math.round((WIDTH * offset) / length);
  const borders = segments.slice(1).map((segment) => along(segment.start));
  const guides = borders.length <= MOST_GUIDES ? borders : [];
  const rows = (some) => some.map((chain) => row(chain, length, along, guides, choose));
  const rest = chains.slice(ROWS_AT_FIRST, MOST_ROWS);
  return html(
    "div.strip",
    segments.length > 1 && ruler(segments, borders, show),
    rows(chains.slice(0, ROWS_AT_FIRST)),
    html("p.quiet", "Choose a chain to follow it through the text."),
    rest.length > 0 &&
      html(
        "details",
        html(
          "summary",
          count(rest.length, "weaker chain"),
          chains.length > MOST_ROWS && `, of ${count(chains.length, "chain")} in all`,
        ),
        rows(rest),
      ),
  );
}

function ruler(segments, borders, show) {
  const edges = [0, ...borders, WIDTH];
  const cell = (segment, place) => {
    const { label } = segment;
    const width = edges[place + 1] - edges[place];
    const style = { width: `${(100 * width) / WIDTH}%` };
    return html(
      "button.jump",
      { title: label, style, tabindex: -1, onclick: () => show(segment) },
      width < NARROWEST_NAMED ? "\u00a0" : `§${place + 1} ${label}`,
    );
  };
  return html("div.lane", html("span"), html("div.ruler.quiet", segments.map(cell)));
}

function row(chain, length, along, guides, choose) {
  const places = [...new Set(chain.spans.map(([start, end]) => along((start + end) / 2)))];
  const members = chain.members
    .slice(0, MEMBERS_NAMED)
    .map(({ term, mentions }) => (mentions.length > 1 ? `${term} ×${mentions.length}` : term));
  const uprights = (xs, from, to) => xs.map((x) => `M${x},${from}V${to}`).join("");
  // A click among the ticks goes to that part of the text.
  const onclick = ({ target, clientX }) => {
    const box = target.closest("svg")?.getBoundingClientRect();
    choose(chain, box ? (length * (clientX - box.x - TICK_REACH)) / box.width : 0);
  };
  return html(
    "button.lane",
    {
      onclick,
      "data-tint": chain.number,
      title: `${members.join(", ")}\nScore ${chain.score.toFixed(2)}, cohesion ${chain.cohesion.toFixed(2)}`,
    },
    html(
      "span.key",
      html("span.badge", String(chain.number)),
      html("span.names", html("b", chain.label), html("span.quiet", members.join(", "))),
    ),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} 10`, preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("path.border", { d: uprights(guides, 0, 10) }),
      svg("path.reach", { d: `M${Math.min(...places)},5H${Math.max(...places)}` }),
      svg("path.ticks", { d: uprights(places, 3.3, 6.7) }),
    ),
  );
}
