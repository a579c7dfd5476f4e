// A pasted text, read as a document of the base would be.

import { Failure, post, refused } from "../api.js";
import { html } from "../dom.js";
import { go } from "../links.js";
import { button, notice } from "../parts.js";
import { annotated, topicList } from "./annotated.js";

const LONGEST_SHARED = 20_000;
const HTML = /<\/(a|b|body|div|em|h[1-6]|i|li|p|span|strong|td)>|<(br|p) ?\/?>/i;
const TOO_LONG = `An address holds at most ${LONGEST_SHARED.toLocaleString("en")} characters`;

let unsent = "";

export async function readView({ text = "", plain, long }, info) {
  const markup = !plain && HTML.test(text);
  const found = text.trim() && (await post("read", { text, html: markup }).catch(refused));
  if (!found || found instanceof Failure) {
    const lost = long && { message: `${TOO_LONG}, so this link came without its text. Paste it here.` };
    const lead = html(
      "p.lead",
      "Paste a text to see its topics, the chains of related terms that run through it, and its summary.",
    );
    const opening = found || lost ? notice(found || lost) : lead;
    return {
      title: "Read",
      element: html("div.page.narrow", html("h1", "Read a text"), opening, editor(text || unsent)),
    };
  }
  const prose = found.text ?? text;
  const { topics } = await post("classify", { text: prose }).catch(refused);
  const element = html(
    "div.page",
    html("details.edit", html("summary", "Change the text"), editor(text)),
    long && html("p.notice", `${TOO_LONG}, so a link to this page will not have the text.`),
    markup &&
      html(
        "p.notice",
        "This is the prose of your HTML. ",
        button("Read the tags too", () => read(text, true)),
      ),
    annotated(prose, found, info, topicList(topics)).element,
  );
  return { title: found.chains[0]?.label ?? "Read", element };
}

function read(text, plain) {
  if (text.length <= LONGEST_SHARED) go("read", { text, plain });
  else go("read", { long: true, plain }, { text });
}

function editor(text) {
  const onkeydown = (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && area.form.requestSubmit();
  const oninput = () => (unsent = area.value);
  const area = html(
    "textarea.prose",
    { required: true, rows: 12, "aria-label": "The text", dir: "auto", onkeydown, oninput },
    text,
  );
  const onsubmit = (event) => {
    event.preventDefault();
    unsent = "";
    read(area.value);
  };
  return html("form.editor", { onsubmit }, area, html("button", "Read"), html("span.quiet", "or Ctrl+Enter"));
}
