// Pieces that several views share.

import { html, joined } from "./dom.js";
import { go, link } from "./links.js";

export const termLink = (term) => html("a.term", { href: link("term", { word: term }), dir: "auto" }, term);
export const nodeLink = (id, label) =>
  html("a", { href: link("taxonomy", { node: id }), dir: "auto" }, label);
export const section = (title, ...content) => html("section", html("h2", title), content);
export const tick = ({ accepted }) =>
  accepted && html("span.accepted", { role: "img", title: "Accepted in review" }, "✓");
export const meter = (share) => html("span.meter", { style: { "--share": share }, "aria-hidden": "true" });

/** A form whose fields become the parameters of a view. */
export function form(view, action, ...fields) {
  const onsubmit = (event) => {
    event.preventDefault();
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

export const termField = (name, label, value) =>
  field(name, label, value, { list: "terms", autocomplete: "off" });

export function choice(name, label, options, chosen) {
  const onchange = (event) => event.target.form.checkValidity() && event.target.form.requestSubmit();
  const items = Object.entries(options).map(([value, text]) =>
    html("option", { value, selected: value === chosen }, text),
  );
  return html("select", { name, "aria-label": label, onchange }, items);
}

/** Show a failure. The words of its "Did you mean" become links, if `retry` gives each an address. */
export function notice(failure, retry) {
  const [, cause, words] = failure.message.match(/^(.* Did you mean: )(.*)\?$/s) ?? [];
  if (!(retry && words)) return html("p.notice", { role: "alert" }, failure.message);
  const links = words.split(", ").map((word) => html("a", { href: retry(word) }, word));
  return html("p.notice", { role: "alert" }, cause, joined(links, ", "), "?");
}
