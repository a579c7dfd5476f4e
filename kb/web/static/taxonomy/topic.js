// What lies under the map: a topic's documents, and its share for each value of a field.

import { Failure, get, refused } from "../api.js";
import { html } from "../dom.js";
import { count, percent } from "../format.js";
import { go, link } from "../links.js";
import { button, choice, documentLink, growingList, meter, notice, section } from "../parts.js";

const DOCUMENTS = 10;
const MOST_BARS = 20;
const MOST_COLUMNS = 400;
const MOST_LABELS = 5;

export async function topicDetails(node, { by, where }, { fields }) {
  if (node.share === null) return [];
  const topic = node.parent === null ? undefined : node.id;
  const same = (changes) => ({ node: topic, by, where, ...changes });
  const plottable = fields.filter(({ distinct }) => distinct > 1);
  return Promise.all([
    documents(topic, where, same),
    topic && plottable.length ? shares(topic, by ?? usualField(plottable), plottable, same) : "",
  ]);
}

async function documents(topic, where, same) {
  const row = (document) => {
    const own = document.topics.find(({ id }) => id === topic);
    const note = own ? [meter(own.weight), percent(own.weight)] : document.topics[0]?.label;
    return html("li", documentLink(document), html("span.quiet", note));
  };
  const load = (top) => get("documents", { topic, where, top });
  const list = await growingList("ol.weights", DOCUMENTS, load, row).catch(refused);
  return section(
    topic ? "Documents, the most typical first" : "Documents",
    html(
      "p.actions",
      html("a", { href: link("search", { topic, where }) }, "Search in these"),
      where.length > 0 && button(`${where.join(", ")} ✕`, () => go("taxonomy", same({ where: [] }))),
    ),
    list instanceof Failure ? notice(list) : (list ?? html("p.quiet", "No document has this topic.")),
  );
}

const usualField = (fields) =>
  (fields.find(({ kind }) => kind === "date") ?? fields.toSorted((a, b) => a.distinct - b.distinct)[0]).name;

async function shares(topic, by, fields, same) {
  const options = fields.flatMap(({ name, kind }) => [
    [name, name],
    ...(kind === "date" ? [[`${name}:month`, `${name}, by month`]] : []),
  ]);
  const menu = choice("by", "Field", options, by, () => go("taxonomy", same({ by: menu.value, where: [] })));
  const found = await get("topics", { topic, by }).catch(refused);
  const { name, kind } = fields.find((each) => [each.name, `${each.name}:month`].includes(by)) ?? {};
  const href = (value) => link("taxonomy", same({ by, where: `${name}=${value}` }));
  const values = found instanceof Failure ? [] : Object.entries(found[0].by);
  const ordered = kind !== "text" && values.length <= MOST_COLUMNS;
  return section(
    "Its share of the documents",
    html("label.actions", "by", menu),
    found instanceof Failure ? notice(found) : (ordered ? columns : bars)(values, href, kind),
  );
}

const greatest = (values) => values.reduce((most, [, share]) => Math.max(most, share), 0) || 1;

function bars(values, href) {
  const [most, rest] = [greatest(values), values.length - MOST_BARS];
  const bar = ([value, share]) =>
    html(
      "li",
      html("a", { href: href(value), dir: "auto" }, value),
      meter(share / most),
      html("span.quiet", percent(share)),
    );
  return [
    html(
      "ol.bars",
      values
        .toSorted((a, b) => b[1] - a[1])
        .slice(0, MOST_BARS)
        .map(bar),
    ),
    rest > 0 && html("p.quiet", `And ${count(rest, "value")} with no greater share.`),
  ];
}

function columns(values, href, kind) {
  // JavaScript lists an object's whole-number keys first, whatever order they came in.
  const order = kind === "number" ? ([a], [b]) => a - b : ([a], [b]) => a.localeCompare(b);
  const [most, every] = [greatest(values), Math.ceil(values.length / MOST_LABELS)];
  const column = ([value, share], place) => {
    const name = `${value}: ${percent(share)}`;
    return html(
      "a",
      { href: href(value), title: name, "aria-label": name, style: { "--share": share / most } },
      place % every === Math.floor(every / 2) &&
        place + every / 2 <= values.length &&
        html("span.quiet", value),
    );
  };
  return html("figure.plot", html("p.quiet", percent(most)), html("div", values.toSorted(order).map(column)));
}
