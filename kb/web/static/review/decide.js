// Sends decisions, and says what became of them.

import { get, post } from "../api.js";
import { html } from "../dom.js";
import { refresh } from "../links.js";
import { button } from "../parts.js";

const CONFLICT = 409;
const BRIEFLY = 4_000;
const outcome = document.querySelector("#outcome");

/** The revision that the page shows. A decision made on an older one is refused, so no tab overwrites another. */
export const basis = { revision: undefined };

let sending = false;

/**
 * Apply edits, then report `done` and show the view afresh, or the address that `after(reviewed)` returns.
 * A refusal is thrown, for the caller to show beside what was typed.
 */
export async function decide(edits, done, after = () => {}) {
  const before = location.hash;
  const reviewed = await send(edits);
  if (!reviewed) return;
  const moved = after(reviewed);
  const undo = () => withdraw(reviewed, location.hash === moved ? before : undefined);
  report(done, reviewed.added.length > 0 && button("Undo", undo, { "aria-keyshortcuts": "Control+Z" }));
  refresh(moved);
}

/** Withdraw the decisions that were `added`, and bring back those that were `withdrawn` for them. */
export async function withdraw({ added: decisions, withdrawn: replaced = [], revision }, address) {
  if (sending) return;
  try {
    report("Saving…");
    // The verb `undo` clears its subject, so the subject's other decisions are made again.
    const subjects = new Set(decisions.map(({ id }) => id));
    const gone = new Set(decisions.map((each) => JSON.stringify(edit(each))));
    const kept = (await get("decisions")).filter(
      (each) => subjects.has(each.id) && !gone.has(JSON.stringify(edit(each))),
    );
    const cleared = [...subjects].map((id) => ({ id, decision: "undo" }));
    if (!(await send([...cleared, ...[...kept, ...replaced].map(edit)], revision))) return;
    report("Undone.");
    setTimeout((message) => message.remove(), BRIEFLY, outcome.firstChild);
    refresh(address);
  } catch (failure) {
    report(failure.message);
  }
}

const edit = ({ id, decision, value }) => ({ id, decision, value });

async function send(edits, revision = basis.revision) {
  if (sending) return undefined;
  sending = true;
  report("Saving…");
  try {
    const reviewed = await post("decide", { edits, revision });
    basis.revision = reviewed.revision;
    return reviewed;
  } catch (failure) {
    outcome.replaceChildren();
    if (failure.status === CONFLICT) {
      refresh();
      failure.message = "The base was changed elsewhere, so nothing was applied. Look again, then try again.";
    }
    failure.message = failure.message.replace(/^The edits(, row \d+)?: /, "");
    throw failure;
  } finally {
    sending = false;
  }
}

export function report(message, action) {
  const close = button("✕", () => outcome.replaceChildren(), { "aria-label": "Dismiss" });
  outcome.replaceChildren(html("div", html("p", message), action, close));
}

addEventListener("keydown", (event) => {
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.target.matches("input, textarea"))
    return;
  outcome.querySelector("[aria-keyshortcuts]")?.click();
});
