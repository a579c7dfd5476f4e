// One term in full, or the ranking of all.

import { Failure, get, notFound } from "../api.js";
import { html, joined } from "../dom.js";
import { count } from "../format.js";
import { link } from "../links.js";
import { form, meter, nodeLink, notice, section, termField, termLink, tick } from "../parts.js";
import { neighborGraph } from "./neighbors.js";

const TERMS_RANKED = 120;
const MEMBERS_SHOWN = 12;

export async function termView({ word = "" }, info) {
  const content = word ? await lookUp(word, info) : await ranking();
  return {
    title: word || "Terms",
    element: html("div.page", form("term", "Look up", termField("word", "A term", word)), content),
  };
}

async function ranking() {
  const terms = await get("terms", { top: TERMS_RANKED });
  const row = (each) =>
    html("li", termLink(each.term), tick(each), html("span.quiet", each.frequency.toLocaleString("en")));
  return section(
    "The most characteristic terms, and how often each occurs",
    html("ol.ranking", terms.map(row)),
  );
}

async function lookUp(word, info) {
  const term = await get("term", { word }).catch(notFound);
  if (term instanceof Failure) return notice(term, (other) => link("term", { word: other }));
  const [nodes, graph, { concepts = [] }] = await Promise.all([
    get("tree", { word: term.term }),
    term.neighbors.length > 0 && neighborGraph(term),
    info.dictionary ? get("concepts", { word: term.term }).catch(notFound) : {},
  ]);
  const others = term.forms.filter((each) => each !== term.term);
  const split = term.senses.length > 1 && term.senses[0].share !== null;
  const listed = (title, name, items) => items.length > 0 && section(title, html(name, items));
  return [
    html(
      "header.headword",
      html("h1", { dir: "auto", lang: info.language }, term.term, tick(term)),
      html(
        "p.quiet",
        `Seen ${count(term.frequency, "time")}`,
        others.length > 0 && `, also as ${others.join(", ")}`,
      ),
    ),
    html(
      "div.columns",
      html(
        "div",
        listed(
          "Senses",
          "ol.senses",
          term.senses.map((each, place) => sense(each, place, term, nodes, split && info.language)),
        ),
        listed(
          "In the documents",
          "ul.examples",
          (split ? [] : term.examples).map((each) => example(each, term, info.language)),
        ),
      ),
      html(
        "div",
        graph && section("Nearest terms", graph),
        listed("In the dictionary", "ul.concepts", concepts.map(concept)),
      ),
    ),
  ];
}

function sense({ cluster, label, membership, members, accepted, share, examples }, place, term, nodes, language) {
  const above = (id) => nodes.find((node) => node.id === nodes.find((each) => each.id === id)?.parent);
  const others = members.filter((member) => member !== term.term);
  const more = others.length - MEMBERS_SHOWN;
  const way = [];
  for (let node = above(cluster); node?.parent; node = above(node.id))
    way.unshift(nodeLink(node.id, node.label));
  return html(
    "li",
    { "data-tint": place + 1 },
    html("span.badge", String(place + 1)),
    html("h3", cluster ? nodeLink(cluster, label) : label, tick({ accepted })),
    share === null
      ? html("span.quiet.strength", { title: "Membership" }, meter(membership), membership.toFixed(2))
      : html("span.quiet.strength", { title: "Share of mentions" }, meter(share), `${Math.round(100 * share)}%`),
    html("p.way", joined(way, " › ")),
    html(
      "p.prose",
      joined(others.slice(0, MEMBERS_SHOWN).map(termLink), ", "),
      more > 0 && [" ", html("span.way", nodeLink(cluster, `and ${more} more`))],
    ),
    language &&
      html(
        "ul.examples",
        examples.map((each) => example(each, term, language)),
      ),
  );
}

function example({ document, source, text }, { term, forms }, language) {
  const spellings = [term, ...forms]
    .sort((a, b) => b.length - a.length)
    .map((each) => each.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  // Only scripts with two cases are sure to put spaces between words.
  const pieces = text.split(new RegExp(`(?<!\\p{LC})(${spellings.join("|")})(?!\\p{LC})`, "iu"));
  return html(
    "li",
    html(
      "p.prose",
      { dir: "auto", lang: language },
      pieces.map((piece, place) => (place % 2 ? html("mark", piece) : piece)),
    ),
    html("p.quiet", { title: source }, document),
  );
}

function concept({ members, gloss, parts_of_speech: parts }) {
  return html(
    "li",
    html(
      "p",
      { dir: "auto" },
      members.slice(0, MEMBERS_SHOWN).join(", "),
      members.length > MEMBERS_SHOWN && ", …",
    ),
    html("p.quiet", [parts.join(", "), gloss].filter(Boolean).join(" · ")),
  );
}
