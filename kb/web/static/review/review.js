// The queue of proposals, the decisions made so far, and the export.

import { address, get, refused, request } from "../api.js";
import { html } from "../dom.js";
import { count, percent, quoted } from "../format.js";
import { link } from "../links.js";
import { button, growingList, nodeLink, notice, termLink } from "../parts.js";
import { actionMenu } from "./actions.js";
import { decide, report, withdraw } from "./decide.js";

const ROWS = 25;
const EXPORTS = [
  ["Thesaurus", "SKOS, in Turtle", { format: "skos" }],
  ["Accepted thesaurus", "SKOS, with only what was accepted", { format: "skos", accepted: true }],
  ["Review sheet", "CSV, for a spreadsheet", { format: "csv" }],
  ["Synonym rules", "For Solr, Elasticsearch and OpenSearch", { format: "solr" }],
  ["Graph", "GraphML", { format: "graphml" }],
];
const PARTS = new Map([
  ["proposals", ["Proposals", proposals]],
  ["decisions", ["Decisions", decisions]],
  ["export", ["Export", exports]],
]);

/** Proposals take seconds to find, so the queue is fetched once and kept through its own decisions. */
let queue = {};

export async function reviewView({ show }, info) {
  const current = PARTS.has(show) ? show : "proposals";
  const [title, content] = PARTS.get(current);
  const tabs = [...PARTS].map(([part, [text]]) =>
    html("a", { href: link("review", { show: part }), "aria-current": part === current && "page" }, text),
  );
  const element = html(
    "div.page.narrow",
    html("h1", "Review"),
    !info.edit && html("p.quiet", "This service is read-only, so it takes no decisions."),
    html("nav.tabs", { "aria-label": "Review" }, tabs),
    await content(info),
  );
  return { title, element };
}

async function proposals({ revision, edit }) {
  if (queue.revision !== revision) queue = { revision, items: await get("proposals") };
  const rows = await growingList(
    "ol.rows",
    ROWS,
    () => queue.items,
    (each) => proposal(each, edit),
  );
  return [html("p.remarks", `${count(queue.items.length, "proposal")}, the most useful first.`), rows];
}

function proposal(item, edit) {
  const { kind, id, decision, value, reason, score } = item;
  const broader = decision.includes("broader");
  const relation = broader ? "belongs under" : "is the same as";
  const answer = (text, edits, done) => {
    const keep = ({ revision }) => {
      queue = { revision, items: queue.items.filter((each) => each !== item) };
    };
    // The job is the row's place, so the focus passes to the proposal that takes it.
    const job = `${text} ${queue.items.indexOf(item)}`;
    const onclick = () => decide([edits], done, keep).catch((failure) => report(failure.message));
    return button(text, onclick, { "data-job": job });
  };
  const claim = value ? `${quoted(id)} ${relation} ${quoted(value)}` : quoted(id);
  const denial = broader ? { id, decision: "not-broader", value } : { id, decision: "accept" };
  return html(
    "li",
    html(
      "div",
      html(
        "p.prose",
        decision ? termLink(id) : id,
        value && [html("span.quiet", ` ${relation} `), termLink(value)],
      ),
      html("p.quiet", [kind, reason, decision && percent(score)].filter(Boolean).join(" · ")),
    ),
    edit &&
      decision &&
      html(
        "div.actions",
        answer("Yes", { id, decision, value }, `Agreed: ${claim}.`),
        value &&
          answer(
            "No",
            denial,
            broader ? `Declined: ${claim}.` : `Accepted ${quoted(id)} as a term of its own.`,
          ),
        actionMenu({ term: id }),
      ),
  );
}

async function decisions({ edit }) {
  const made = (await get("decisions")).reverse();
  const row = async (each) => {
    const { kind, id, decision, value, lapsed } = each;
    const nodes = decision === "move" || (kind === "node" && decision === "merge");
    const target = nodes ? await Promise.all(value.split(" ").map(namedNode)) : [value];
    const subject = kind === "node" ? await namedNode(id) : termLink(id);
    return html(
      "li",
      html(
        "div",
        html(
          "p.prose",
          subject,
          html("span.quiet", ` ${decision}`),
          target.map((part) => [" ", part]),
        ),
        lapsed && html("p.quiet", `Lapsed: ${lapsed}`),
      ),
      edit && button("Undo", () => withdraw({ added: [each] }), { "data-job": `undo ${made.indexOf(each)}` }),
    );
  };
  const rows = await growingList("ol.rows", ROWS, () => made, row);
  return [
    html("p.remarks", rows ? `${count(made.length, "decision")}, the latest first.` : "No decisions yet."),
    rows,
  ];
}

/** A node that was rejected or merged away has only its id. */
async function namedNode(id) {
  const label = (await get("tree", { node: id, depth: 1 }).catch(refused))[0]?.label;
  return label ? nodeLink(id, label) : html("code", id);
}

function exports({ name }) {
  const fault = html("div");
  const download = async ({ target }, options) => {
    target.ariaBusy = "true";
    try {
      const response = await request(address("export", options));
      const [, extension] = response.headers.get("Content-Disposition").match(/\.(\w+)"/);
      const href = URL.createObjectURL(await response.blob());
      html("a", { href, download: `${name}.${extension}` }).click();
      URL.revokeObjectURL(href);
      fault.replaceChildren();
    } catch (failure) {
      fault.replaceChildren(notice(failure));
    }
    target.ariaBusy = "false";
  };
  const row = ([title, note, options]) =>
    html(
      "li",
      html("div", html("p.prose", title), html("p.quiet", note)),
      button("Download", (event) => download(event, options), { "aria-label": `Download: ${title}` }),
    );
  return [html("ul.rows", EXPORTS.map(row)), fault];
}
