// Terms that complete what is being typed, in the browser's own list under the field.

import { get } from "./api.js";
import { html } from "./dom.js";

const MOST = 8;
const PAUSE = 120;
const LAST_WORD = /^(.*[\s"-])([^\s"-]{2,})$/s;

let waiting;

/** Listen to input. In a search, which may have several terms, the last word is completed too. */
export function suggest({ target: input }) {
  if (input.list?.id !== "terms") return;
  clearTimeout(waiting);
  waiting = setTimeout(async () => {
    const typed = input.value;
    const [, head, word] = (input.type === "search" && typed.match(LAST_WORD)) || [];
    const found = await Promise.all([completions("", typed), completions(head, word)]);
    if (input.value !== typed) return;
    const values = [...new Set(found.flat())].slice(0, MOST);
    input.list?.replaceChildren(...values.map((value) => html("option", { value })));
  }, PAUSE);
}

async function completions(head, prefix) {
  const terms = prefix?.trim() ? await get("terms", { prefix, top: MOST }).catch(() => []) : [];
  return terms.map(({ term }) => head + term);
}
