// Ranked documents with the words that explain each hit, or the passages that answer a question.

import { Failure, address, refused, request } from "../api.js";
import { html, marked } from "../dom.js";
import { count, quoted } from "../format.js";
import { link } from "../links.js";
import { documentLink, field, form, hidden, notice, section } from "../parts.js";
import { filters } from "./filters.js";
import { passages } from "./passages.js";

const HITS = 20;
const QUESTION = /[?？؟]\s*$/;

export async function searchView(parameters, info) {
  const { query = "", where, topic, over, show, page } = parameters;
  const asks = show ? show === "passages" : QUESTION.test(query);
  const same = (changes) => link("search", { query, where, topic, over, show, ...changes });
  const found = asks
    ? query && passages({ question: query, where, topic }, info)
    : query && documents({ query, where, topic, over }, Math.max(parseInt(page) || 1, 1), same, info);
  const [narrowing, results] = await Promise.all([
    filters(parameters, info, asks),
    found && found.catch(refused),
  ]);
  const words = { type: "search", list: "terms", autocomplete: "off" };
  const ask = form(
    "search",
    "Search",
    field("query", "Words, or a question", query, words),
    hidden("show", show),
  );
  ask.append(narrowing);
  const tab = (text, value, current) =>
    html("a", { href: same({ show: value }), "aria-current": current && "page", "data-job": text }, text);
  const element = html(
    "div.page.narrow",
    ask,
    query
      ? html(
          "nav.tabs",
          { "aria-label": "Results" },
          tab("Documents", "documents", !asks),
          tab("Passages", "passages", asks),
        )
      : html(
          "p.lead",
          'Words find documents, and may hold "a phrase", -word and prefix*. A question finds the passages that together answer it.',
        ),
    results instanceof Failure ? notice(results) : results,
  );
  return { title: query || "Search", element };
}

async function documents(question, page, same, { language }) {
  const offset = (page - 1) * HITS;
  const response = await request(address("search", { ...question, offset, top: HITS + 1 }));
  const found = await response.json();
  const hits = found.slice(0, HITS).map((each, place) => ({ ...each, rank: offset + place + 1 }));
  const list = (some) => html("ol.hits", { lang: language }, some.map(hit));
  const related = hits.filter((each) => each.related);
  const turn = (text, to) => html("a", { href: same({ page: to }) }, text);
  return [
    remarks(response.headers, same),
    list(hits.filter((each) => !each.related)),
    related.length > 0 &&
      section(
        "Related documents",
        html("p.quiet", "These lack your words, and have words that go with them."),
        list(related),
      ),
    (page > 1 || found.length > HITS) &&
      html(
        "nav.pages",
        { "aria-label": "Pages" },
        page > 1 ? turn("‹ Previous", page - 1) : html("span"),
        html("span.quiet", `Page ${page}`),
        found.length > HITS ? turn("Next ›", page + 1) : html("span"),
      ),
  ];
}

function remarks(headers, same) {
  const matches = Number(headers.get("KB-Matches"));
  const unknown = headers.get("KB-Unknown-Words")?.split(",").map(decodeURIComponent);
  const meant = decodeURIComponent(headers.get("KB-Did-You-Mean") ?? "");
  return html(
    "p.remarks",
    `${matches ? count(matches, "document") : "No document"} ${matches > 1 ? "match" : "matches"}.`,
    unknown && ` Nothing has ${unknown.map(quoted).join(", ")}.`,
    meant && [" Did you mean ", html("a", { href: same({ query: meant }), dir: "auto" }, meant), "?"],
  );
}

function hit(found) {
  const { id, rank, score, title, source, snippet, matched, highlights } = found;
  const mark = (piece, { term }) =>
    term === null ? html("span.related", { title: "Related to the query" }, piece) : html("mark", piece);
  const details = [title && id, score.toFixed(2), matched.length && `matches ${matched.join(", ")}`];
  return html(
    "li",
    { value: rank },
    html("h3", documentLink(found)),
    html("p.prose", { dir: "auto" }, marked(Array.from(snippet), highlights, mark)),
    html("p.quiet", { title: source }, details.filter(Boolean).join(" · ")),
  );
}
