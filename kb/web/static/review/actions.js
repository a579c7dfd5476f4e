// The decisions that can be made where a term or a topic is seen.
//
// A subject is a term, as `{ term, accepted }`, or a node of the tree.

import { Failure, get, refused } from "../api.js";
import { html } from "../dom.js";
import { quoted } from "../format.js";
import { here, link } from "../links.js";
import { button, field, notice, termField } from "../parts.js";
import { decide, report } from "./decide.js";

const termInput = (label) => () => termField("value", label, "");

/** Each has its button's name and the words that report it. Those with an `input` first `ask` for a value. */
const DECISIONS = {
  accept: { name: "Accept", suits: (subject) => !subject.accepted, done: (it) => `Accepted ${it}` },
  reject: {
    name: "Reject",
    suits: (subject) => subject.term || isCluster(subject),
    done: (it) => `Rejected ${it}`,
  },
  label: {
    name: "Label",
    ask: (it) => `Label ${it} as`,
    input: (subject) => field("value", "The new label", nameOf(subject), { autocomplete: "off" }),
    done: (it, value) => `Labelled ${it} as ${value}`,
  },
  merge: {
    name: "Merge",
    ask: (it) => `Merge ${it} into`,
    input: (subject) =>
      subject.term
        ? termInput("The term to keep")()
        : nodePicker(subject, (node) => isCluster(node) === isCluster(subject)),
    done: (it, value) => `Merged ${it} into ${value}`,
  },
  move: {
    name: "Move",
    ask: (it) => `Move ${it} to`,
    input: (subject) => nodePicker(subject, (node) => isCluster(node) === Boolean(subject.term)),
    done: (it, value) => `Moved ${it} to ${value}`,
  },
  broader: {
    name: "Broader term",
    suits: (subject) => subject.term,
    ask: (it) => `Put ${it} under`,
    input: termInput("The broader term"),
    done: (it, value) => `Put ${it} under ${value}`,
  },
  define: {
    name: "Define",
    suits: (subject) => subject.term,
    ask: (it) => `Define ${it}`,
    input: () => field("value", "The definition", "", { autocomplete: "off" }),
    done: (it) => `Defined ${it}`,
  },
};

const nameOf = (subject) => subject.term ?? subject.label;
const isCluster = (node) => node.children === 0;

/** A button for each decision. */
export function actions(subject) {
  const offered = Object.entries(DECISIONS).filter(([, { suits = () => true }]) => suits(subject));
  const act = (verb) => (DECISIONS[verb].input ? ask(subject, verb) : applyNow(subject, verb));
  return html(
    "div.actions",
    { role: "group", "aria-label": `Decide on ${nameOf(subject)}` },
    offered.map(([verb, { name, input }]) => button(input ? `${name}…` : name, () => act(verb))),
  );
}

/** One small button that opens them all, for an item of a list. */
export const actionMenu = (subject) =>
  button("⋯", () => openDialog(nameOf(subject), actions(subject)), {
    "aria-label": `Decide on ${nameOf(subject)}`,
    "data-job": `decide ${nameOf(subject)}`,
    class: "plain menu",
  });

/** A button that takes an is-a link away. */
export function unlink(narrower, broader) {
  const denial = `${quoted(narrower)} does not belong under ${quoted(broader)}`;
  const edits = [{ id: narrower, decision: "not-broader", value: broader }];
  const onclick = () => decide(edits, `${denial}.`).catch((failure) => report(failure.message));
  return button("✕", onclick, { "aria-label": denial, title: denial, class: "plain menu" });
}

function applyNow(subject, verb) {
  closeDialog();
  apply(subject, verb).catch((failure) => report(failure.message));
}

function ask(subject, verb) {
  const { name, ask: question, input } = DECISIONS[verb];
  const fault = html("div");
  const onsubmit = async (event) => {
    event.preventDefault();
    const given = form.querySelector("[name=value]:is(:checked, :not([type=radio]))");
    if (!given) return fault.replaceChildren(notice({ message: "Type a term, then choose from the list." }));
    await apply(subject, verb, given.value.trim(), given.dataset.label).catch((failure) =>
      fault.replaceChildren(notice(failure)),
    );
  };
  const form = html("form.ask", { onsubmit }, input(subject), html("button", name));
  openDialog(question(quoted(nameOf(subject))), form, fault);
  form.querySelector("input").select();
}

function apply(subject, verb, value = "", shown = value) {
  const done = `${DECISIONS[verb].done(quoted(nameOf(subject)), quoted(shown))}.`;
  return decide([{ id: subject.term ?? subject.id, decision: verb, value }], done, () => {
    closeDialog();
    return successor(subject, verb, value);
  });
}

/** Where to go if the page is about a subject whose address the decision has ended. */
function successor(subject, verb, value) {
  const { view, parameters } = here();
  if (subject.term) {
    const renamed = view === "term" && parameters.word && ["label", "merge"].includes(verb);
    return renamed ? link("term", { word: value }) : undefined;
  }
  const node = { merge: value, reject: subject.parent }[verb];
  return node && parameters.node === subject.id ? link("taxonomy", { node }) : undefined;
}

/** Nodes are chosen by a term that is in them, since nobody knows them by id. */
function nodePicker(subject, suits) {
  const choices = html("div.choices", { role: "radiogroup", "aria-label": "Where" });
  const word = termField(null, "A term that is already there", "");
  const option = ({ id, label, parent, members }, place) =>
    html(
      "label",
      html("input", { type: "radio", name: "value", value: id, "data-label": label, checked: place === 0 }),
      html(
        "span",
        html("b", parent ? label : "All topics"),
        " ",
        html("span.quiet", members.slice(0, 8).join(", ")),
      ),
    );
  word.addEventListener("input", async () => {
    const typed = word.value;
    choices.replaceChildren();
    const nodes = typed.trim() && (await get("tree", { word: typed }).catch(refused));
    if (word.value !== typed || !nodes || nodes instanceof Failure) return;
    const found = nodes.filter((node) => node.id !== subject.id && suits(node));
    choices.replaceChildren(...found.toSorted((a, b) => !a.parent - !b.parent).map(option));
  });
  return [word, choices];
}

function openDialog(title, ...content) {
  closeDialog();
  const dialog = html(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    html("h3", { dir: "auto" }, title),
    content,
    button("✕", closeDialog, { "aria-label": "Cancel", class: "plain cancel" }),
  );
  document.body.append(dialog);
  dialog.showModal();
}

const closeDialog = () => document.querySelector("dialog[open]")?.close();

addEventListener("hashchange", closeDialog);
