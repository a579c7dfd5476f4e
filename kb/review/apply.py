"""The state of some items under a plan.

An item's state follows from what was learned and from the standing decisions alone, never from the order in
which they were applied. So undoing is exact, and only the items that a change reaches are worked out.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from kb.language.folding import fold
from kb.review.items import LINKS, Catalog, Item, Links, State, form_properties
from kb.review.plan import Plan, made_by
from kb.review.records import SEPARATOR, Decision, Verb
from kb.terms.vocabulary import Form

_REGROUPING = (Verb.REJECT, Verb.MERGE, Verb.MOVE, Verb.SPLIT)
_LABEL_SEPARATOR = ", "


class Outcome(NamedTuple):
    items: dict[str, Item]
    """The new state of every item that may have changed."""
    deleted: set[str]


def apply_plan(
    catalog: Catalog,
    plan: Plan,
    before: Sequence[Decision],
    documents: int,
    forgotten: Collection[str],
    respelled: Collection[str],
) -> Outcome:
    """Return what changes when the plan takes the place of the decisions `before`.

    The `forgotten` terms go for good, and the `respelled` ones have lost learned forms.
    """
    reached = _reached(catalog, before, plan.decisions, {*forgotten, *respelled})
    unmade = {made for each in before if (made := made_by(each))} - plan.made.keys()
    deleted = (unmade - catalog.kinds(unmade).keys()) | set(forgotten)
    wanted: set[str] = set()
    old = catalog.items(reached)
    while (
        more := {to for id_ in {*old, *reached} for to in (plan.fate(id_), *plan.moves.get(id_, ()))} - wanted
    ):
        wanted |= more
        old = catalog.items(wanted)
    editor = _Editor(plan, old, deleted, documents)
    return Outcome(editor.edit(reached), deleted & old.keys())


def _reached(
    catalog: Catalog, before: Sequence[Decision], after: Sequence[Decision], terms: set[str]
) -> set[str]:
    """Return the ids of the items that depend on a decision that came, went or lapsed, or on `terms`."""
    changed = [each for each, _ in {(d, d.lapsed) for d in before} ^ {(d, d.lapsed) for d in after}]
    merged = {each.id for each in (*before, *after) if each.decision == Verb.MERGE}
    tied: dict[str, set[str]] = defaultdict(set)
    for each in {*before, *after}:
        if other := each.value if each.decision == Verb.MERGE else made_by(each):
            tied[each.id].add(other)
            tied[other].add(each.id)
        elif each.decision in (Verb.BROADER, Verb.NOT_BROADER) and each.value in merged:
            tied[each.value].add(each.id)

    def with_tied(ids: Iterable[str]) -> set[str]:
        found, waiting = set(), list(ids)
        while waiting:
            if (id_ := waiting.pop()) not in found:
                found.add(id_)
                waiting += tied[id_]
        return found

    regrouped = with_tied(each.id for each in changed if each.kind == "node" and each.decision in _REGROUPING)
    return with_tied({each.id for each in changed} | terms | catalog.below(regrouped | terms))


class _Editor:
    def __init__(self, plan: Plan, old: Mapping[str, Item], deleted: set[str], documents: int) -> None:
        self._plan, self._old, self._deleted, self._documents = plan, old, deleted, documents
        self._sources: dict[str, list[str]] = defaultdict(list)
        for source, target in plan.merged.items():
            self._sources[target].append(source)
        self._split_forms: dict[str, set[str]] = defaultdict(set)
        self._split_members: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for made, decision in plan.made.items():
            for part in filter(None, decision.value.split(SEPARATOR)):
                if decision.kind == "term":
                    self._split_forms[decision.id].add(fold(part))
                else:
                    self._split_members[plan.fate(part)].append((decision.id, made))
        self._new: dict[str, Item] = {}

    def edit(self, reached: set[str]) -> dict[str, Item]:
        """Edit the items, and then recount and rename the nodes above the terms among them."""
        present = [id_ for id_ in sorted(reached) if id_ in self._old or id_ in self._plan.made]
        gained: dict[str, int] = defaultdict(int)
        renamed: dict[str, dict[str, str]] = defaultdict(dict)
        for term in [item for item in map(self._edited, present) if item.kind == "term"]:
            was = self._nodes_above(term.id, edited=False) if term.id in self._old else set()
            now = self._nodes_above(term.id, edited=True)
            name = term.learned.properties["name"]
            for node in was | now:
                gained[node] += (node in now) - (node in was)
                if name in self._edited(node).learned.properties["name"]:
                    renamed[node][name] = term.now.properties["name"] if node in now else ""
        gone = {self._old[id_].learned.properties["name"] for id_ in self._deleted if id_ in self._old}
        return {
            id_: item if item.kind == "term" else self._recounted(item, gained[id_], renamed[id_], gone)
            for id_, item in ((id_, self._edited(id_)) for id_ in dict.fromkeys([*present, *gained]))
        }

    def _nodes_above(self, id_: str, edited: bool) -> set[str]:
        get = self._edited if edited else self._old.__getitem__
        found, waiting = set(), [id_]
        while waiting:
            if (each := waiting.pop()) not in found and not (state := get(each).now).withdrawn:
                found.add(each)
                waiting += [*state.links["MEMBER_OF"], *state.links["CHILD_OF"]]
        return found - {id_}

    def _recounted(self, node: Item, gained: int, renamed: dict[str, str], gone: set[str]) -> Item:
        """A learned label loses the terms that have left its node, and may so become empty."""
        terms = [t for t in node.learned.properties["name"].split(_LABEL_SEPARATOR) if t not in gone]
        changed = {
            old: new for old, new in (node.label_terms | renamed).items() if old in terms and old != new
        }
        label = _LABEL_SEPARATOR.join(filter(None, (changed.get(term, term) for term in terms)))
        return replace(
            node,
            learned=node.learned.having(name=_LABEL_SEPARATOR.join(terms)),
            now=node.now.having(name=self._plan.labels.get(node.id, label)),
            size=node.size + gained,
            label_terms=changed,
        )

    def _edited(self, id_: str) -> Item:
        if id_ not in self._new:
            plan, item = self._plan, self._made(id_) if id_ in self._plan.made else self._old[id_]
            links = {
                kind: {end: values for end, values in own.items() if end not in self._deleted}
                for kind, own in item.learned.links.items()
            }
            item = replace(item, learned=item.learned._replace(links=links))
            state = (self._term(item) if item.kind == "term" else self._node(item)).having(
                accepted=id_ in plan.accepted or None,
                rejected=plan.fate(id_) in plan.rejected or id_ in self._deleted or None,
                mergedInto=None if plan.fate(id_) in plan.rejected else plan.merged.get(id_),
            )
            self._new[id_] = replace(item, now=state)
        return self._new[id_]

    def _made(self, id_: str) -> Item:
        """Return a term or a cluster that a decision creates, as if it had been learned."""
        decision, links = self._plan.made[id_], {kind: Links() for kind in LINKS}
        if decision.kind == "node":
            state = State({"name": "", "depth": 0, "level": 0}, links | self._parents(decision.id))
        else:
            keys = set(map(fold, decision.value.split(SEPARATOR)))
            taken = self._learned(decision.id).forms if decision.value else [Form(id_, 0)]
            forms = [Form(f.text, f.frequency) for f in taken if fold(f.text) in keys or not decision.value]
            counts = {"frequency": sum(form.frequency for form in forms), "documentFrequency": 0}
            state = State({"name": id_, "key": fold(id_)} | counts | form_properties(forms), links)
        item = self._old.get(id_) or Item(id_, "cluster" if decision.kind == "node" else "term", state, state)
        return replace(item, learned=state)

    def _learned(self, id_: str) -> State:
        return (self._made(id_) if id_ in self._plan.made else self._old[id_]).learned

    def _term(self, item: Item) -> State:
        """A merge's target gains forms, counts and senses. It keeps its vectors and its neighbours."""
        plan, learned = self._plan, item.learned
        state = State(dict(learned.properties), learned.links | {"MEMBER_OF": self._clusters(item)})
        broader = dict(learned.links["IS_A"])
        for other, holds in plan.broader.get(item.id, {}).items():
            if not holds:
                broader.pop(other, None)
            elif other != item.id:
                broader[other] = broader.get(other, {}) | {"score": 1.0, "origin": "review"}
        state.links["IS_A"] = broader
        if self._sources[item.id] or self._split_forms[item.id] or item.id in plan.labels:
            state.properties.update(self._spelled(item.id))
        if item.id in plan.moves:
            state = state.having(nearClusters=None)
        return state.having(definition=plan.definitions.get(item.id))

    def _spelled(self, id_: str) -> dict[str, Any]:
        """Return the name, the forms and the counts of a term that is labelled, split or merged into."""
        forms: list[Form] = []
        frequency = documents = 0
        for source in [id_, *self._sources[id_]]:
            learned = self._learned(source)
            kept = [form for form in learned.forms if fold(form.text) not in self._split_forms[source]]
            forms += kept if source == id_ else [form._replace(kind="merged") for form in kept]
            frequency += learned.properties["frequency"] - sum(
                f.frequency for f in {*learned.forms} - {*kept}
            )
            documents += learned.properties["documentFrequency"]
        counts = {"frequency": frequency, "documentFrequency": min(documents, self._documents)}
        if label := self._plan.labels.get(id_):
            names = {"name": label, "key": fold(label), "learnedKey": self._learned(id_).properties["key"]}
            return form_properties(forms) | counts | names
        return form_properties(forms) | counts

    def _clusters(self, term: Item) -> Links:
        plan, clusters = self._plan, Links()
        for source in [*map(self._learned, self._sources[term.id]), term.learned]:
            for cluster, values in source.links["MEMBER_OF"].items():
                strongest = max(values["membership"], clusters.get(cluster, values)["membership"])
                # Only the term's own links say which of its senses a cluster is.
                clusters[cluster] = (values if source is term.learned else {}) | {"membership": strongest}
        if term.id in plan.moves:
            clusters = {each: clusters.get(each, {"membership": 1.0}) for each in plan.moves[term.id]}
        clusters = self._following_merges(clusters)
        for old, new in self._split_members[term.id]:
            if old in clusters:
                kept = {each: own for each, own in clusters.items() if each not in (old, plan.fate(old))}
                clusters = kept | self._following_merges({new: clusters[old]})
        return clusters

    def _node(self, item: Item) -> State:
        state = State(dict(item.learned.properties), item.learned.links | self._parents(item.id))
        for kind, rank in (("CHILD_OF", "depth"), ("SUBTOPIC_OF", "level")):
            for parent in state.links[kind].keys() - self._plan.merged.keys():
                state.properties[rank] = self._edited(parent).now.properties[rank] + 1
        return state

    def _parents(self, id_: str) -> dict[str, Links]:
        links, moved = self._learned(id_).links, {to: Links() for to in self._plan.moves.get(id_, ())}
        return {kind: self._following_merges(moved or links[kind]) for kind in ("CHILD_OF", "SUBTOPIC_OF")}

    def _following_merges(self, links: Links) -> Links:
        return {self._plan.fate(end): values for end, values in links.items()} | links
