// Two words, and the ancestor that explains their score.

import { Failure, get, refused } from "../api.js";
import { html } from "../dom.js";
import { count, significant } from "../format.js";
import { link } from "../links.js";
import { choice, form, nodeLink, notice, section, termField, termLink } from "../parts.js";

const information = (node) => Math.abs(Math.log(node.probability));
const fixed = (node) => information(node).toFixed(2);
const fraction = (above, below) => html("span.fraction", html("span", above), html("span", below));
const nodesBetween = (ancestor, a, b) => a.depth + b.depth - 2 * ancestor.depth + 1;
const byInformation = (node) => `P = ${significant(node.probability)} · information ${fixed(node)}`;
const byDepth = (node) => `depth ${node.depth + 1}`;
const bySteps = (node, ancestor) => node !== ancestor && `${count(node.depth - ancestor.depth, "step")} down`;

/** How each measure places a node, what it shows of one, and its formula in words and in numbers. */
const MEASURES = {
  lin: {
    name: "Lin",
    scale: information,
    detail: byInformation,
    formula: (ancestor, a, b) =>
      information(a) + information(b) > 0 && [
        fraction("2 × shared information", "information of both senses"),
        fraction(`2 × ${fixed(ancestor)}`, `${fixed(a)} + ${fixed(b)}`),
      ],
  },
  resnik: {
    name: "Resnik",
    scale: information,
    detail: (node, ancestor) => node === ancestor && byInformation(node),
    formula: (ancestor) => ["shared information", `−ln ${significant(ancestor.probability)}`],
  },
  jcn: {
    name: "Jiang–Conrath",
    scale: information,
    detail: byInformation,
    formula: (ancestor, a, b) => [
      fraction("1", "1 + information not shared"),
      fraction("1", `1 + ${fixed(a)} + ${fixed(b)} − 2 × ${fixed(ancestor)}`),
    ],
  },
  lch: {
    name: "Leacock–Chodorow",
    scale: (node) => node.depth,
    detail: bySteps,
    formula: (ancestor, a, b, height) => [
      ["ln", fraction("2 × depth of the tree", "nodes on the path")],
      ["ln", fraction(`2 × ${height + 1}`, String(nodesBetween(ancestor, a, b)))],
    ],
  },
  wup: {
    name: "Wu–Palmer",
    scale: (node) => node.depth,
    detail: byDepth,
    formula: (ancestor, a, b) => [
      fraction("2 × shared depth", "depth of both senses"),
      fraction(`2 × ${ancestor.depth + 1}`, `${a.depth + 1} + ${b.depth + 1}`),
    ],
  },
  path: {
    name: "Path",
    scale: (node) => node.depth,
    detail: bySteps,
    formula: (ancestor, a, b) => [
      fraction("1", "nodes on the path"),
      fraction("1", String(nodesBetween(ancestor, a, b))),
    ],
  },
  distributional: { name: "Distributional" },
};

export async function compareView({ a = "", b = "", measure = "lin" }, info) {
  [a, b] = [a, b].map((word) => word.trim().replace(/\s+/g, " "));
  const names = Object.entries(MEASURES).map(([key, { name }]) => [key, name]);
  const element = html(
    "div.page.narrow",
    form(
      "compare",
      "Compare",
      termField("a", "One term", a),
      termField("b", "Another", b),
      choice("measure", "Measure", names, measure),
    ),
    a && b
      ? await comparison({ a, b, measure }, info)
      : html(
          "p.lead",
          "Two terms are alike when the smallest topic that holds them both is nearly as specific as they are.",
        ),
  );
  return { title: a && b ? `${a} and ${b}` : "Compare", element };
}

async function comparison(question, { height }) {
  const pair = await get("similarity", question).catch(refused);
  if (pair instanceof Failure) {
    const unknown = pair.message.startsWith(`"${question.a}"`) ? "a" : "b";
    return notice(pair, (word) => link("compare", { ...question, [unknown]: word }));
  }
  if (pair.score === null)
    return notice({ message: "One of the two is in no cluster, so the tree cannot compare them." });
  const measure = MEASURES[pair.measure];
  const steps = pair.ancestor && measure.formula(pair.ancestor, pair.a_sense, pair.b_sense, height);
  return [
    html(
      "header.verdict",
      html("strong", pair.score.toFixed(2)),
      html("h1", `${measure.name} similarity of `, termLink(pair.a), " and ", termLink(pair.b)),
    ),
    pair.ancestor
      ? section(
          "Why",
          fork(pair, await sharedTopic(pair), measure),
          steps &&
            html(
              "p.formula",
              steps.map((step) => [html("span", step), "="]),
              html("b", pair.score.toFixed(2)),
            ),
        )
      : html("p.lead", "This measure compares the contexts of the two terms, and does not use the tree."),
  ];
}

/** Return the lowest node of the outline above both senses. Other measures than Lin's also use the merges below it. */
async function sharedTopic({ a, b, a_sense: first, b_sense: second }) {
  const ways = await Promise.all([a, b].map((word) => get("tree", { word })));
  const nodes = new Map(ways.flat().map((node) => [node.id, node]));
  const upward = (id) => (id ? [id, ...upward(nodes.get(id)?.parent)] : []);
  return nodes.get(upward(first.id).find((id) => upward(second.id).includes(id)));
}

/** The ways from the root to both senses, drawn to the measure's scale. */
function fork({ a, b, ancestor, a_sense: first, b_sense: second }, topic, { scale, detail }) {
  const deepest = Math.max(scale(first), scale(second)) || 1;
  const stem = (name, length) => html(`div.stem.${name}`, { style: { "--length": length / deepest } });
  const stop = (role, label, node) =>
    html("div.stop", html("p.quiet", role), html("h3", label), html("p.quiet", detail(node, ancestor)));
  const branch = (word, node) =>
    html(
      "div",
      stem("own", scale(node) - scale(ancestor)),
      stop([html("b", word), " in the cluster"], nodeLink(node.id, node.label), node),
    );
  const apart = first.id !== second.id || scale(first) + scale(second) > 2 * scale(ancestor);
  const role =
    topic.id !== ancestor.id
      ? "their clusters merge inside"
      : topic.children
        ? "both are under"
        : "both are in";
  return html(
    "figure.fork",
    ancestor.depth > 0 && [html("p.quiet", "All topics"), stem("shared", scale(ancestor))],
    stop(role, nodeLink(topic.id, topic.parent ? topic.label : "All topics"), ancestor),
    apart && html("div.branches", branch(a, first), branch(b, second)),
  );
}
