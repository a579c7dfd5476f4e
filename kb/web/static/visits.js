// What each entry of the tab's history showed, so that Back finds it as it was left.

const MOST_KEPT = 20;
const CONTROLS = "a, button, input, select, textarea, summary";

const visits = new Map();

history.scrollRestoration = "manual";

/** Return the record of the present entry, in which the caller keeps its page, scroll and focus. */
export function presentVisit() {
  if (!history.state?.visit) history.replaceState({ ...history.state, visit: Math.random() }, "");
  const { visit: key } = history.state;
  const visit = visits.get(key) ?? {};
  visits.delete(key);
  visits.set(key, visit);
  if (visits.size > MOST_KEPT) visits.delete(visits.keys().next().value);
  return visit;
}

/** Return a control if it is still within an element, or else the one that now does its job. */
export function counterpart(control, within) {
  if (!control || control === within || !control.matches(CONTROLS)) return undefined;
  if (within.contains(control)) return control;
  return [...within.querySelectorAll(control.localName)].find((each) => job(each) === job(control));
}

const job = (control) =>
  control.dataset.job ?? (control.name || control.getAttribute("href") || control.textContent);
