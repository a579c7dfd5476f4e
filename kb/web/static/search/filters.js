// The controls that narrow a search to a topic, or to documents with certain fields.

import { get, refused } from "../api.js";
import { html } from "../dom.js";
import { go } from "../links.js";
import { button, choice, field, hidden } from "../parts.js";

const MOST_MENUS = 3;
const COMPARISONS = [
  ["=", "is"],
  ["!=", "is not"],
  [">=", "is at least"],
  ["<=", "is at most"],
];
const SPACES = [
  ["", "Over words"],
  ["concepts", "Over concepts"],
];

/** A field with few values has a menu. Any other condition is written in a row, and then shows as a chip. */
export async function filters({ where, topic = "", over = "" }, { fields, dictionary }, asks) {
  const menus = fields
    .filter(({ distinct, values }) => distinct > 1 && distinct === values.length)
    .slice(0, MOST_MENUS)
    .map(({ name, values }) => {
      const options = values.map((value) => [`${name}=${value}`, `${name}: ${value}`]);
      const chosen = where.find((condition) => options.some(([own]) => own === condition));
      return { chosen, menu: choice("where", name, [["", `Any ${name}`], ...options], chosen, narrow) };
    });
  return html(
    "div.filters",
    await topicMenu(topic),
    menus.map(({ menu }) => menu),
    dictionary && !asks && choice("over", "Match", SPACES, over, narrow),
    where.filter((condition) => !menus.some(({ chosen }) => chosen === condition)).map(chip),
    fields.length > 0 && newCondition(fields),
  );
}

/** Apply the form as it stands, with one condition less or more. It may have no query yet. */
function narrow({ target: { form } }, change = (where) => where) {
  const asked = new FormData(form);
  form.classList.add("sent");
  go("search", { ...Object.fromEntries(asked), where: change(asked.getAll("where")) });
}

async function topicMenu(chosen) {
  const [[root, ...topics], own] = await Promise.all([
    get("tree", { depth: 1, shares: true }),
    chosen && get("tree", { node: chosen, depth: 1 }).catch(refused),
  ]);
  if (root.share === null) return null;
  const options = new Map(topics.sort((a, b) => b.share - a.share).map(({ id, label }) => [id, label]));
  if (chosen) options.set(chosen, own[0]?.label ?? chosen);
  return choice("topic", "Topic", [["", "Any topic"], ...options], chosen, narrow);
}

function chip(condition) {
  const remove = (event) => narrow(event, (where) => where.filter((each) => each !== condition));
  return [
    hidden("where", condition),
    button(`${condition} ✕`, remove, { "aria-label": `Remove ${condition}` }),
  ];
}

function newCondition(fields) {
  const known = html("datalist", { id: "values" });
  const offer = () =>
    known.replaceChildren(...fields[name.selectedIndex].values.map((value) => html("option", { value })));
  const add = (event) => {
    event.preventDefault();
    if (value.value.trim()) narrow(event, (where) => [...where, name.value + comparison.value + value.value]);
    else value.focus();
  };
  const name = choice(
    null,
    "Field",
    fields.map((each) => [each.name, each.name]),
    null,
    offer,
  );
  const comparison = choice(null, "Comparison", COMPARISONS, null, () => {});
  const onkeydown = (event) => event.key === "Enter" && add(event);
  const value = field(null, "Value", "", { required: false, list: "values", onkeydown });
  offer();
  return html(
    "details",
    html("summary", "Add a condition"),
    html("div.ask", name, comparison, value, known, button("Add", add)),
  );
}
