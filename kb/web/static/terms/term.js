// One term in full, or the ranking of all.

import { Failure, get, refused } from "../api.js";
import { html, joined } from "../dom.js";
import { count, percent } from "../format.js";
import { link } from "../links.js";
import {
  documentLink,
  form,
  growingList,
  markedWords,
  meter,
  nodeLink,
  notice,
  section,
  termField,
  termLink,
  tick,
} from "../parts.js";
import { actionMenu, actions, unlink } from "../review/actions.js";
import { neighborGraph } from "./neighbors.js";

const TERMS_RANKED = 120;
const MEMBERS_SHOWN = 12;
const KINDS_SHOWN = 6;

export async function termView({ word = "" }, info) {
  const content = word ? await lookUp(word, info) : await ranking(info);
  return {
    title: word || "Terms",
    element: html("div.page", form("term", "Look up", termField("word", "A term", word)), content),
  };
}

async function ranking({ edit }) {
  const row = (each) =>
    html(
      "li",
      termLink(each.term),
      tick(each),
      html("span.quiet", each.frequency.toLocaleString("en")),
      edit && actionMenu(each),
    );
  return section(
    "The most characteristic terms, and how often each occurs",
    await growingList("ol.ranking", TERMS_RANKED, (top) => get("terms", { top }), row),
  );
}

async function lookUp(word, info) {
  const term = await get("term", { word }).catch(refused);
  if (term instanceof Failure) return notice(term, (other) => link("term", { word: other }));
  const [nodes, graph, { concepts = [] }] = await Promise.all([
    get("tree", { word: term.term }),
    term.neighbors.length > 0 && neighborGraph(term),
    info.dictionary ? get("concepts", { word: term.term }).catch(refused) : {},
  ]);
  const others = term.forms.filter((each) => each !== term.term);
  const split = term.senses.length > 1 && term.senses[0].share !== null;
  const { definitions, broader, narrower, narrower_count: all } = term;
  const kinds = (title, links, pair) => links.length > 0 && section(title, kindList(links, term, pair, info));
  const listed = (title, name, items) => items.length > 0 && section(title, html(name, items));
  return [
    html(
      "header.headword",
      html("h1", { dir: "auto", lang: info.language }, term.term, tick(term)),
      html(
        "p.quiet",
        `Seen ${count(term.frequency, "time")}`,
        others.length > 0 && `, also as ${others.join(", ")}`,
        " · ",
        html("a", { href: link("search", { query: term.term }) }, "Find its documents"),
      ),
      info.edit && actions(term),
    ),
    html(
      "div.columns",
      html(
        "div",
        listed(
          "Definitions",
          "ul.examples",
          definitions.map((each) => example(each, term, info.language)),
        ),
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
        kinds("Broader terms", broader, (other) => [term.term, other]),
        kinds(
          `Narrower terms${all > narrower.length ? `: the surest ${narrower.length} of ${all}` : ""}`,
          narrower,
          (other) => [other, term.term],
        ),
        graph && section("Nearest terms", graph),
        listed("In the dictionary", "ul.concepts", concepts.map(concept)),
      ),
    ),
  ];
}

function sense(
  { cluster, label, membership, members, accepted, share, examples },
  place,
  term,
  nodes,
  language,
) {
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
      : html(
          "span.quiet.strength",
          { title: "Share of mentions" },
          meter(share),
          `${Math.round(100 * share)}%`,
        ),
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

/** Is-a links, each with the sentences that show it. `pair` gives a link's narrower and broader term. */
function kindList(links, { term, forms }, pair, { language, edit }) {
  const row = ({ term: other, score, origin, evidence }) => {
    const reason = `by ${origin} · ${percent(score)}`;
    const quotes = evidence.map((each) => example(each, { term, forms: [...forms, other] }, language));
    return html(
      "li",
      html("p.prose", termLink(other), edit && unlink(...pair(other))),
      quotes.length
        ? html(
            "details",
            html("summary", `${count(quotes.length, "sentence")} · ${reason}`),
            html("ul.examples", quotes),
          )
        : html("p.quiet", reason),
    );
  };
  const rest = links.slice(KINDS_SHOWN);
  return [
    html("ul.kinds", links.slice(0, KINDS_SHOWN).map(row)),
    rest.length > 0 &&
      html("details", html("summary", `${rest.length} more`), html("ul.kinds", rest.map(row))),
  ];
}

function example({ document, source, text, start, end }, { term, forms }, language) {
  return html(
    "li",
    html("p.prose", { dir: "auto", lang: language }, markedWords(text, [term, ...forms])),
    document && html("p.quiet", { title: source }, documentLink({ id: document, start, end })),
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
