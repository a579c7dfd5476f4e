// A text with its chains coloured in place, beside its summary, segments and keyphrases. Each leads into it.

import { html, joined, marked } from "../dom.js";
import { percent } from "../format.js";
import { link } from "../links.js";
import { button, meter, nodeLink, section } from "../parts.js";
import { strip } from "./strip.js";

const CHAINS_COLOURED = 6;

/** Return the element, and `show({start, end}, moving)`, which marks a place and goes there. */
export function annotated(text, { chains, segments, sentences, keyphrases }, { language }, beside) {
  const characters = Array.from(text);
  const numbered = (chains ?? []).map((chain, place) => ({
    ...chain,
    number: place + 1,
    spans: chain.members.flatMap((member) => member.mentions).sort(([a], [b]) => a - b),
  }));
  const article = html("article.text.prose", { lang: language });
  const stepper = html("div.stepper", { hidden: true, role: "group", "aria-label": "The chosen chain" });
  let chosen, mention, place;

  function paint() {
    const coloured = chosen ? [chosen] : numbered.slice(0, CHAINS_COLOURED);
    article.replaceChildren(...passages(characters, segments, coloured, place));
    for (const lane of element.querySelectorAll("button.lane")) {
      lane.ariaPressed = String(Number(lane.dataset.tint) === chosen?.number);
    }
    stepper.hidden = !chosen;
  }

  /** Mark one chain alone, and go to its first mention from an offset on. */
  function choose(chain, offset) {
    chosen = chain;
    paint();
    const [marks, position] = [
      [...article.querySelectorAll("mark")],
      html("span.quiet", { "aria-live": "polite" }),
    ];
    const step = (to) => {
      marks[mention]?.classList.remove("current");
      mention = (to + marks.length) % marks.length;
      marks[mention]?.classList.add("current");
      marks[mention]?.scrollIntoView({ block: "center" });
      position.textContent = `${mention + 1} of ${marks.length}`;
    };
    const next = button("›", () => step(mention + 1), { "aria-label": "Next mention" });
    stepper.replaceChildren(
      html("span.badge", { "data-tint": chain.number }, String(chain.number)),
      html("b", { dir: "auto" }, chain.label),
      position,
      button("‹", () => step(mention - 1), { "aria-label": "Previous mention" }),
      next,
      button("All chains", release),
    );
    next.focus({ preventScroll: true });
    step(marks.findIndex((mark) => Number(mark.dataset.start) >= offset));
  }

  function release() {
    const lane = element.querySelector('.lane[aria-pressed="true"]');
    chosen = undefined;
    paint();
    lane.focus();
  }

  function show(span, moving = true) {
    if (!moving && place) return;
    place = span;
    paint();
    const target = article.querySelector(".place");
    if (!moving || !target) return;
    const { top, bottom } = target.getBoundingClientRect();
    const long = bottom - top > innerHeight / 2;
    if (top < 0 || bottom > innerHeight * 0.9) target.scrollIntoView({ block: long ? "start" : "center" });
    target.focus({ preventScroll: true });
  }

  const jump = (span, content) => html("button.jump", { onclick: () => show(span), dir: "auto" }, content);
  const listed = (title, name, items) => items.length > 0 && section(title, html(name, items));
  const element = html(
    "div",
    chains &&
      section(
        "Chains",
        chains.length
          ? strip(numbered, segments, characters.length, choose, show)
          : html("p.quiet", "No two terms of this text are related."),
      ),
    html(
      "div.columns.reading",
      section("Text", article),
      html(
        "aside",
        { lang: language },
        beside,
        listed(
          "Summary",
          "ul.prose",
          sentences.map((each) => html("li", jump(each, each.text))),
        ),
        segments.length > 1 &&
          listed(
            "Segments",
            "ol.segments",
            segments.map((each, at) =>
              html("li", jump(each, [html("span.quiet", `§${at + 1} `), each.label])),
            ),
          ),
        listed("Keyphrases", "p.prose", joined(keyphrases.map(searchLink), ", ")),
      ),
    ),
    stepper,
  );
  paint();
  return { element, show };
}

export function topicList(topics) {
  const row = ({ id, label, weight }) =>
    html("li", nodeLink(id, label), html("span.quiet", meter(weight), percent(weight)));
  return topics?.length > 0 && section("Topics", html("ol.weights", { "data-tint": 1 }, topics.map(row)));
}

const searchLink = ({ text }) => html("a.term", { href: link("search", { query: text }), dir: "auto" }, text);

/** The text under its segments' labels. A mention has the colour of its strongest chain, and the number of each. */
function passages(characters, segments, chains, place) {
  const mentions = new Map();
  for (const chain of chains) {
    for (const [start, end] of chain.spans) {
      if (!mentions.has(start)) mentions.set(start, { start, end, chains: [] });
      mentions.get(start).chains.push(chain);
    }
  }
  const spans = [...mentions.values()].sort((a, b) => a.start - b.start);
  const mark = (piece, { start, chains: own }) =>
    html(
      "mark",
      {
        "data-tint": own[0].number,
        "data-chains": own.map((chain) => chain.number).join(),
        "data-start": start,
        title: own[0].label,
      },
      piece,
    );
  const pieces = (start, end) => marked(characters, spans, mark, start, end);
  const edges = [0, ...segments.slice(1).map((segment) => segment.start), characters.length];
  return edges.slice(1).map((end, at) => {
    const start = edges[at];
    const [from, to] = [place?.start, place?.end].map((edge = 0) => Math.min(Math.max(edge, start), end));
    return html(
      "div.passage",
      segments.length > 1 && html("h3", html("span.quiet", `§${at + 1}`), " ", segments[at].label),
      html(
        "p",
        { dir: "auto" },
        pieces(start, from),
        from < to && html("span.place", { tabindex: -1 }, pieces(from, to)),
        pieces(to, end),
      ),
    );
  });
}
