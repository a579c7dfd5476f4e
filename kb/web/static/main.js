// Shows the view that the address names.
//
// A view is `async (parameters, info) => ({ title, element, subject, shown })`. It fetches all that it needs
// first, so the old view stays until the new one is whole, and a slow answer never replaces a later one.
// Between two pages with one `subject`, the window does not scroll. `shown(fresh)` runs once the page is in
// the document; it is fresh unless the reader has been there before.

import { get, hasToken, rememberToken } from "./api.js";
import { html } from "./dom.js";
import { count } from "./format.js";
import { here } from "./links.js";
import { field, notice } from "./parts.js";
import { documentView } from "./reading/document.js";
import { readView } from "./reading/read.js";
import { referenceView } from "./reference.js";
import { basis } from "./review/decide.js";
import { reviewView } from "./review/review.js";
import { searchView } from "./search/search.js";
import { suggest } from "./suggestions.js";
import { taxonomyView } from "./taxonomy/taxonomy.js";
import { compareView } from "./terms/compare.js";
import { termView } from "./terms/term.js";
import { counterpart, presentVisit } from "./visits.js";

const VIEWS = new Map([
  ["taxonomy", taxonomyView],
  ["term", termView],
  ["search", searchView],
  ["document", documentView],
  ["read", readView],
  ["compare", compareView],
  ["review", reviewView],
  ["api", referenceView],
]);

const main = document.querySelector("main");
let latest = 0;
let showing = {};

async function show() {
  const turn = ++latest;
  const { view, parameters } = here();
  const name = VIEWS.has(view) ? view : "taxonomy";
  const [left, visit] = [showing, presentVisit()];
  Object.assign(left, { scroll: scrollY, focus: document.activeElement });
  main.ariaBusy = "true";
  const loaded = await load(name, parameters, visit).catch((failure) => ({ page: failureView(failure) }));
  if (turn !== latest) return;
  const fresh = !visit.info;
  const { page, info } = (showing = Object.assign(visit, { name, info: null }, loaded));
  document.title = `${page.title} · kb`;
  for (const tab of document.querySelectorAll(".masthead nav a")) {
    tab.ariaCurrent = tab.hash === `#/${name}` ? "page" : null;
  }
  if (info) describe(info);
  if (main.firstChild !== page.element) main.replaceChildren(page.element);
  for (const form of main.querySelectorAll("form.sent")) {
    form.classList.remove("sent");
    form.reset();
  }
  const stays = page.subject !== undefined && page.subject === left.page?.subject;
  if (fresh && !stays) scrollTo(0, 0);
  page.shown?.(fresh);
  if (!fresh || stays) scrollTo(0, (fresh ? left : visit).scroll);
  restoreFocus(fresh ? left : visit, name);
  main.ariaBusy = "false";
}

/** Return a visit's own page while the base is unchanged, and otherwise a new one. */
async function load(name, parameters, visit) {
  const info = Object.assign(...(await Promise.all([get("info"), get("service")])));
  const state = JSON.stringify([location.hash, info.revision, info.edit]);
  const kept = visit.info && visit.state === state;
  return { info, state, page: kept ? visit.page : await VIEWS.get(name)(parameters, info) };
}

function restoreFocus(before, name) {
  if (main.contains(document.activeElement) && document.activeElement !== main) return;
  const sameView = before.name === name;
  const control = sameView ? counterpart(before.focus, main) : undefined;
  // On a phone, a focused field would cover its own results with the keyboard.
  const covers = control?.matches("input") && matchMedia("(pointer: coarse)").matches;
  const heading = sameView ? main.querySelector("h1") : null;
  if (heading) heading.tabIndex = -1;
  const empty = main.querySelector(".page > form :required:invalid");
  for (const target of [covers ? null : control, empty, heading, main]) {
    target?.focus({ preventScroll: true });
    if (document.activeElement === target) return;
  }
}

function describe(info) {
  basis.revision = info.revision;
  document.querySelector("#name").textContent = info.name;
  document.querySelector("#facts").textContent = [
    count(info.documents, "document"),
    count(info.units, "term"),
    ...(info.decisions ? [count(info.decisions, "decision")] : []),
    ...(info.edit ? ["editing"] : []),
  ].join(" · ");
}

function failureView(failure) {
  if (failure.status === 401) return tokenView();
  const again = html("button", { onclick: show }, "Try again");
  return {
    title: "No answer",
    element: html("div.page.narrow", html("h1", "No answer"), notice(failure), again),
  };
}

function tokenView() {
  const token = field("token", "Token", "", { type: "password", pattern: "\\s*[!-~]+\\s*" });
  const onsubmit = (event) => {
    event.preventDefault();
    rememberToken(token.value.trim());
    show();
  };
  const element = html(
    "div.page.narrow",
    html("h1", "This service needs its token"),
    html("p.lead", "It is kept until you close this tab, and is never part of a link."),
    html("form.ask", { onsubmit }, token, html("button", "Open")),
    hasToken() && notice({ message: "That was not the token." }),
  );
  return { title: "Token", element };
}

addEventListener("popstate", show);
addEventListener("input", suggest);
addEventListener("keydown", (event) => {
  const first = main.querySelector("input:not([type=hidden]), textarea");
  if (event.key !== "/" || !first || event.target.matches("input, textarea, dialog *")) return;
  event.preventDefault();
  first.select();
  first.focus();
});
show();
