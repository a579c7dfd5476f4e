// Pieces that several views share.

import { html, joined } from "./dom.js";
import { go, link } from "./links.js";

export const termLink = (term) => html("a.term", { href: link("term", { word: term }), dir: "auto" }, term);
export const nodeLink = (id, label) =>
  html("a", { href: link("taxonomy", { node: id }), dir: "auto" }, label);
/** A link to a document, which opens at a place if it has one. */
export const documentLink = ({ id, title, start, end }, content = title || id) =>
  html("a", { href: link("document", { id, ...(end && { start, end }) }), dir: "auto" }, content);
export const button = (label, onclick, more = {}) =>
  html("button.plain", { type: "button", onclick, ...more }, label);
export const section = (title, ...content) => html("section", html("h2", title), content);
export const tick = ({ accepted }) =>
  accepted && html("span.accepted", { role: "img", title: "Accepted in review" }, "✓");
export const meter = (share) => html("span.meter", { style: { "--share": share }, "aria-hidden": "true" });

/** A form whose fields become the parameters of a view. */
export function form(view, action, ...fields) {
  const onsubmit = (event) => {
    event.preventDefault();
    event.target.classList.add("sent");
    go(view, new FormData(event.target));
  };
  return html("form.ask", { onsubmit }, fields, html("button", action));
}

export const field = (name, label, value, more = {}) =>
  html("input", {
    name,
    value,
    placeholder: label,
    "aria-label": label,
    required: true,
    dir: "auto",
    ...more,
  });

export const hidden = (name, value) => html("input", { type: "hidden", name, value });

export const termField = (name, label, value) =>
  field(name, label, value, { list: "terms", autocomplete: "off" });

/** A menu of [value, text] options. By default a choice sends its form. */
export function choice(name, label, options, chosen, onchange = sendForm) {
  const items = options.map(([value, text]) => html("option", { value, selected: value === chosen }, text));
  return html("select", { name, "aria-label": label, "data-job": label, onchange }, items);
}

const sendForm = ({ target: { form } }) => form.checkValidity() && form.requestSubmit();

/**
 * A list of the first items, and a button that adds more while `load(count)` has them. A page has at most one,
 * and its length is kept in the history, so that it is as long when it is drawn again.
 */
export async function growingList(name, step, load, draw) {
  const list = html(name);
  async function grow(length) {
    const items = await load(length + 1);
    const added = await Promise.all(items.slice(list.children.length, length).map(draw));
    more.hidden = items.length <= length;
    list.append(...added);
    return added;
  }
  const more = button("Show more", async () => {
    if (more.ariaBusy) return;
    const length = list.children.length + step;
    history.replaceState({ ...history.state, length }, "");
    more.ariaBusy = "true";
    const [first] = await grow(length).finally(() => (more.ariaBusy = null));
    first?.querySelector("a, button")?.focus();
  });
  await grow(history.state?.length ?? step);
  return list.children.length ? [list, more] : null;
}

/** Show a failure. The words of its "Did you mean" become links, if `retry` gives each an address. */
export function notice(failure, retry) {
  const [, cause, words] = failure.message.match(/^(.* Did you mean: )(.*)\?$/s) ?? [];
  if (!(retry && words)) return html("p.notice", { role: "alert" }, failure.message);
  const links = words.split(", ").map((word) => html("a", { href: retry(word) }, word));
  return html("p.notice", { role: "alert" }, cause, joined(links, ", "), "?");
}

/** Return a text's pieces, with these words marked. */
export function markedWords(text, words) {
  if (!words.length) return text;
  const spellings = words
    .toSorted((a, b) => b.length - a.length)
    .map((each) => each.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  // Only scripts with two cases are sure to put spaces between words.
  const pieces = text.split(new RegExp(`(?<!\\p{LC})(${spellings.join("|")})(?!\\p{LC})`, "iu"));
  return pieces.map((piece, place) => (place % 2 ? html("mark", piece) : piece));
}
