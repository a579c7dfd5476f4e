// The passages that answer a question, drawn as the tree of the paths that led to them.

import { get } from "../api.js";
import { html } from "../dom.js";
import { percent } from "../format.js";
import { button, documentLink, markedWords } from "../parts.js";

const PASSAGES = 6;
const SENTENCES = 2;

const keyOf = ({ id, start }) => `${start} ${id}`;

export async function passages(question, { language }) {
  const found = await get("retrieve", { ...question, top: PASSAGES });
  if (!found.length) return html("p.remarks", "No passage has a word of the question.");
  const nodes = new Map(found.map((each, place) => [keyOf(each), { ...each, rank: place + 1, next: [] }]));
  const passed = found.map(({ via }) => via.passage).filter((span) => span && !nodes.has(keyOf(span)));
  for (const node of await passedThrough(passed)) nodes.set(keyOf(node), node);
  const first = [];
  const rankOf = (node) => Math.min(node.rank ?? Infinity, ...node.next.map(rankOf));
  const leadsTo = (node, other) => node === other || node.next.some((each) => leadsTo(each, other));
  for (const node of nodes.values()) {
    const before = node.via.passage && nodes.get(keyOf(node.via.passage));
    // Two passages can each be the way to the other. One of them then stands first.
    (before && !leadsTo(node, before) ? before.next : first).push(node);
  }
  first.sort((a, b) => rankOf(a) - rankOf(b));
  return html(
    "figure.paths",
    { lang: language },
    html("p.question.prose", { dir: "auto" }, question.question),
    html("ol", first.map(step)),
  );
}

/** Read the passages that lie on a path and are not themselves among the best. */
async function passedThrough(spans) {
  const documents = spans.length ? await get("documents", { ids: spans.map(({ id }) => id) }) : [];
  return spans.map((span) => {
    const { title, text } = documents.find(({ id }) => id === span.id);
    const own = Array.from(text).slice(span.start, span.end).join("");
    return { ...span, title, text: own, via: { terms: [] }, next: [] };
  });
}

function step(passage) {
  const { rank, score, text, via, next } = passage;
  const names = [passage, ...next].flatMap((each) => each.via.terms);
  const reason = via.passage ? "by the name " : "has ";
  return html(
    via.passage ? "li.hop" : "li",
    html("p.edge", via.terms.length ? [reason, html("b", via.terms.join(", "))] : "on the way"),
    html(
      "article",
      html(
        "h3",
        rank && html("span.badge", { "data-tint": 1 }, String(rank)),
        documentLink(passage),
        rank && html("span.quiet", { title: "How likely it is that the answer needs it" }, percent(score)),
      ),
      excerpt(
        text,
        names,
        next.map((each) => each.via.terms[0]),
      ),
    ),
    next.length > 0 && html("ol", next.map(step)),
  );
}

/** The sentences with most of the words, and with each name that leads on, so that the paths fit a screen. */
function excerpt(text, words, names) {
  const cuts = new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(text.replace(/\s+/g, " "));
  const sentences = Array.from(cuts, ({ segment }) => segment);
  const weight = (sentence) =>
    words.filter((word) => sentence.toLowerCase().includes(word.toLowerCase())).length;
  const kept = new Set([
    ...sentences.toSorted((a, b) => weight(b) - weight(a)).slice(0, SENTENCES),
    ...names.map((name) => sentences.find((sentence) => sentence.includes(name))),
  ]);
  const gap = (place) => (place === 0 || kept.has(sentences[place - 1]) ? "… " : "");
  const short = sentences.map((sentence, place) => (kept.has(sentence) ? sentence : gap(place))).join("");
  const paragraph = html("p.prose", { dir: "auto", tabindex: -1 }, markedWords(short, words));
  const expand = () => {
    paragraph.replaceChildren(html("span", markedWords(text, words)));
    paragraph.focus();
  };
  if (!sentences.every((sentence) => kept.has(sentence))) paragraph.append(button("Whole passage", expand));
  return paragraph;
}
