// The taxonomy as a map beside its tree. Both last from one topic to the next, until the base changes.

import { Failure, refused } from "../api.js";
import { html, joined } from "../dom.js";
import { count, percent } from "../format.js";
import { go } from "../links.js";
import { form, nodeLink, termField, tick } from "../parts.js";
import { actions } from "../review/actions.js";
import { TopicMap } from "./map.js";
import { Outline } from "./outline.js";
import { topicDetails } from "./topic.js";
import { TopicTree, titleOf } from "./tree.js";

let kept;

export async function taxonomyView(parameters, info) {
  if (kept?.revision !== info.revision || kept.edit !== info.edit) kept = assemble(info);
  const { outline, element, show } = kept;
  const found = await outline.open(parameters.node).catch(refused);
  const missing = found instanceof Failure;
  const node = missing ? await outline.open() : found;
  const details = await topicDetails(node, parameters, info);
  return { title: titleOf(node), element, subject: node.id, shown: () => show(node, missing, details) };
}

addEventListener("keydown", (event) => {
  const above = kept?.element.isConnected && kept.node.parent;
  if (event.key === "Escape" && above && !event.target.matches("input, select, dialog, dialog *"))
    go("taxonomy", { node: above });
});

function assemble({ revision, edit }) {
  const outline = new Outline();
  const [map, tree] = [new TopicMap(outline, edit), new TopicTree(outline)];
  const caption = html("header.caption");
  const below = html("div.columns");
  const element = html(
    "div.taxonomy",
    html("aside", form("term", "Find", termField("word", "A term")), tree.element),
    html("div.stage", caption, map.element, map.rest, below),
  );
  const view = { revision, edit, outline, element, show };

  function show(node, missing, details) {
    view.node = node;
    const way = outline
      .way(node)
      .slice(0, -1)
      .map((each) => nodeLink(each.id, titleOf(each)));
    const measured = node.share === null ? "terms" : "documents";
    const hint = missing
      ? "That topic is no longer in the taxonomy."
      : `Area is the share of ${measured}. Choose to zoom in.`;
    const size = node.children
      ? count(node.children, node.parent ? "subtopic" : "topic")
      : count(node.members.length, "term");
    caption.replaceChildren(
      html("nav.way", { "aria-label": "Broader topics" }, way.length ? joined(way, " › ") : hint),
      html("h1", { dir: "auto" }, titleOf(node), tick(node)),
      html(
        "p.quiet",
        size,
        node.parent && [` · ${percent(node.size)} of ${measured} · `, html("code", node.id)],
      ),
      edit && node.parent ? actions(node) : "",
    );
    below.replaceChildren(...details);
    below.style.setProperty("--hue", node.hue);
    tree.show(node);
    map.show(node);
  }
  return view;
}
