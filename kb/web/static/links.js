// Every state of the page is an address, "#/view?parameters", so that it can be shared.

/** Write parameters as a query. An array repeats its name, and an empty value is left out. */
export function queryOf(parameters = {}) {
  const entries = parameters instanceof FormData ? [...parameters] : Object.entries(parameters);
  const pairs = entries.flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  return String(new URLSearchParams(pairs.filter(([, value]) => value || value === 0)));
}

export function link(view, parameters) {
  const query = queryOf(parameters);
  return `#/${view}${query && "?"}${query}`;
}

export function here() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  const listed = new URLSearchParams(query);
  const where = [...new Set(listed.getAll("where"))];
  return { view, parameters: { ...Object.fromEntries(listed), where, ...history.state?.unlisted } };
}

/** Show a view. `unlisted` parameters stay in the tab's history, outside the address. */
export function go(view, parameters, unlisted) {
  history.pushState({ unlisted }, "", link(view, parameters));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Show the present view afresh, or put another address in its place. */
export function refresh(address = location.hash) {
  history.replaceState(history.state, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}
