// One document of the base, opened at the place that led to it.

import { Failure, get, post, refused } from "../api.js";
import { html } from "../dom.js";
import { link } from "../links.js";
import { documentLink, notice, section } from "../parts.js";
import { annotated, topicList } from "./annotated.js";

const SIMILAR = 6;
const LONGEST_READ_AT_ONCE = 200_000;
const UNREAD = { chains: null, segments: [], sentences: [], keyphrases: [] };

export async function documentView({ id = "", start, end, whole }, info) {
  const named = id
    ? await get("documents", { ids: id }).catch(refused)
    : new Failure(404, "No document is named.");
  if (named instanceof Failure) return { title: id, element: html("div.page.narrow", notice(named)) };
  const [{ title, fields, topics, text }] = named;
  const waits = text.length > LONGEST_READ_AT_ONCE && !whole;
  const [found, similar] = await Promise.all([
    waits ? UNREAD : post("read", { text }).catch(refused),
    get("search", { like: id, top: SIMILAR }),
  ]);
  const others = similar.map((each) => html("li", documentLink({ id: each.id, title: each.title })));
  const { element, show } = annotated(text, found instanceof Failure ? UNREAD : found, info, [
    topicList(topics),
    others.length > 0 && section("Similar documents", html("ol.documents", others)),
  ]);
  const page = html(
    "div.page",
    html(
      "header.title",
      html("h1", { dir: "auto", lang: info.language }, title || id),
      html("dl.fields", Object.entries({ id, ...fields }).map(entry)),
    ),
    found instanceof Failure && notice(found),
    waits &&
      html(
        "p.notice",
        "This document is long. ",
        html("a", { href: link("document", { id, start, end, whole: true }) }, "Find its chains and summary"),
      ),
    element,
  );
  const place = { start: parseInt(start), end: parseInt(end) };
  return {
    title: title || id,
    element: page,
    shown: (fresh) => place.start < place.end && show(place, fresh),
  };
}

function entry([name, value]) {
  const written = (each) => (typeof each === "string" ? each : JSON.stringify(each));
  return html("div", html("dt", name), html("dd", { dir: "auto" }, [value].flat().map(written).join(", ")));
}
