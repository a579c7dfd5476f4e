"""Apply decisions to a stored taxonomy in place.

A node that a decision changes keeps what was learned of it in its `learned` property. One that a decision
takes away is hidden: its labels give way to `KbHidden`, and its relationships' types to `KB_HIDDEN`. So
undoing restores relationships of any type, and no query has to filter.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from kb.errors import InputError
from kb.graph.connection import Transaction
from kb.graph.decisions import REVIEW, StoredReview
from kb.graph.digest import forget_long_forms
from kb.graph.draft import Draft, Properties
from kb.graph.manifest import Part
from kb.graph.packed import pack, unpack
from kb.graph.taxonomy_reader import LONGEST_KEY, TAXONOMY
from kb.graph.thesaurus import find_concepts
from kb.language.folding import fold
from kb.review.apply import Outcome, apply_plan
from kb.review.items import LINKS, PROPERTIES, Item, ItemKind, State, form_properties
from kb.review.plan import Plan, learned_owners, made_by
from kb.review.records import Decision, Review, Verb

_DRIFT = 0.001
"""Every P(C) is worked out again only when the number of clustered terms has moved by this share."""
_WITH_SPELLINGS = (Verb.REJECT, Verb.MERGE, Verb.LABEL, Verb.SPLIT)
_COUNTED_IN = {"term": ["units"], "cluster": ["clusters", "nodes"], "topic": ["nodes"]}
_BYTES_A_NUMBER = 2


@contextmanager
def editing(draft: Draft) -> Iterator["Editor"]:
    """Yield an editor of the draft's taxonomy."""
    part = draft.manifest.part(TAXONOMY)
    with draft.edit(part) as transaction:
        yield Editor(draft, part, transaction)


def replay(draft: Draft, review: Review) -> None:
    """Apply standing decisions to a taxonomy that was just staged."""
    draft.retire(draft.manifest.all(REVIEW))
    if review.decisions:
        with editing(draft) as editor:
            editor.apply(Plan(editor, review.decisions, Review()), review.aliases)


def forget_terms(draft: Draft, terms: Collection[str], forms: Collection[str] = ()) -> None:
    """Delete these terms, and these forms of others, for good, as if they had never been learned."""
    with editing(draft) as editor:
        review = editor.stored.review
        owners = learned_owners(editor, review, {*map(fold, terms), *map(fold, forms)})
        editor.forgotten = set(editor.kinds({owners[key] for key in map(fold, terms) if key in owners}))
        editor.forgotten_forms = {key: owners[key] for key in map(fold, forms) if key in owners}
        kept = {id_: texts for id_, texts in review.spellings.items() if id_ not in editor.forgotten}
        editor.apply(Plan(editor, review.decisions, replace(review, spellings=kept)), review.aliases)
        spellings = {fold(form.text) for id_ in editor.forgotten for form in editor.read[id_].learned.forms}
        forget_long_forms(draft, editor.writer, spellings | editor.forgotten_forms.keys())


class Editor:
    """Reads what a plan needs, as a `Catalog`, and writes what it changes, all in one transaction."""

    def __init__(self, draft: Draft, part: Part, transaction: Transaction) -> None:
        self._draft, self._part, self._transaction = draft, part, transaction
        self._elements: dict[str, str] = {}
        self._looked_up: set[str] = set()
        self._packed: dict[str, bytes | None] = {}
        self._in_new_links: list[str] = []
        self.writer = draft.writer_in(transaction, part)
        self.stored = StoredReview(draft, transaction)
        # A term that a standing decision applies to need not be looked up again.
        standing = self.stored.review.decisions
        terms = {each.id for each in standing if each.kind == "term" and not each.lapsed}
        self._learned_kinds: dict[str, ItemKind] = dict.fromkeys(
            terms.difference(map(made_by, standing)), "term"
        )
        self.read: dict[str, Item] = {}
        self.forgotten: set[str] = set()
        self.forgotten_forms: dict[str, str] = {}

    def kinds(self, ids: Collection[str]) -> dict[str, ItemKind]:
        self._find([id_ for id_ in ids if id_ not in self._learned_kinds])
        return {
            id_: self._learned_kinds[id_] for id_ in {*ids} - self.forgotten if id_ in self._learned_kinds
        }

    def owners(self, keys: Collection[str]) -> dict[str, str]:
        found = self._ask("find_owners", keys=[key for key in keys if 0 < len(key) <= LONGEST_KEY])
        return {key: id_ for key, id_ in found if id_ not in self.forgotten}

    def concepts(self, cells: Collection[str]) -> dict[str, tuple[str, str | None]]:
        return find_concepts(self._transaction, self._draft.manifest, cells)

    def below(self, ids: Collection[str]) -> set[str]:
        return set(self._ask("read_below", elements=self._find(ids)))

    def items(self, ids: Collection[str]) -> Mapping[str, Item]:
        while elements := self._find([id_ for id_ in ids if id_ not in self.read]):
            rows = self._ask("read_items", elements=elements, properties=PROPERTIES, links=LINKS)
            new = [self._item(*row) for row in rows if row[0] not in self.read]
            ids = {
                up for item in new for kind in ("MEMBER_OF", "CHILD_OF") for up in item.learned.links[kind]
            }
        return self.read

    def apply(self, plan: Plan, aliases: Mapping[str, list[str]]) -> list[Decision]:
        """Make the plan's decisions the standing ones, and return them with the reason for each lapse."""
        before, documents = self.stored.review, self._part.facts["documents"]
        respelled = set(self.forgotten_forms.values())
        outcome = apply_plan(self, plan, before.decisions, documents, self.forgotten, respelled)
        self._write(outcome, exact=not plan.decisions)
        items = outcome.items
        decisions = [
            replace(each, lapsed=f"{node} has no terms left")
            if each.decision in (Verb.ACCEPT, Verb.LABEL, Verb.SPLIT)
            and (each.kind, each.lapsed) == ("node", None)
            and (node := made_by(each) or each.id) in items
            and items[node].hidden
            else each
            for each in plan.decisions
        ]
        spellings = {
            id_: [form.text for form in items[id_].learned.forms] if id_ in items else before.spellings[id_]
            for id_ in {d.id for d in decisions if d.kind == "term" and d.decision in _WITH_SPELLINGS}
            if id_ not in outcome.deleted and (id_ in items or id_ in before.spellings)
        }
        self.stored.write(Review(decisions, spellings, dict(aliases)))
        return decisions

    def relabel(self, labels: Mapping[str, str]) -> None:
        """Give nodes these labels until a decision next reaches them. What was learned is kept."""
        items = self.items(labels)
        new = [replace(items[id_], now=items[id_].now.having(name=label)) for id_, label in labels.items()]
        self._write_properties(new, None)

    def refuse_cycles(self) -> None:
        """Fail if what was applied has closed a cycle of is-a links."""
        if names := self._ask("find_cycle", elements=self._find(self._in_new_links)):
            raise InputError(
                f"That would make a cycle of broader terms: {' → '.join([names[-1], *names])}. "
                'Nothing was applied. Take one link out with "not-broader".'
            )

    def _find(self, ids: Collection[str]) -> list[str]:
        """Return the element ids of those items that exist."""
        new = [id_ for id_ in ids if id_ not in self._looked_up and id_ not in self._elements]
        self._looked_up.update(new)
        for id_, element, labels, made in self._ask("find_items", ids=new):
            self._note(id_, element, labels, made)
        return [self._elements[id_] for id_ in ids if id_ in self._elements]

    def _note(self, id_: str, element: str, labels: list[str], made: bool) -> ItemKind:
        kind: ItemKind = "term" if "NominalUnit" in labels else "cluster" if "Cluster" in labels else "topic"
        self._elements[id_] = element
        if not made:
            self._learned_kinds[id_] = kind
        return kind

    def _item(
        self, id_: str, found: list[Any], size: int | None, packed: bytes | None, values: Any, links: Any
    ) -> Item:
        properties = {
            name: value for name, value in zip(PROPERTIES, values, strict=True) if value is not None
        }
        now = State(properties, {kind: {} for kind in LINKS})
        for kind, end, own in links:
            now.links[kind][end] = {name: value for name, value in own.items() if name != "hiddenType"}
        *kept, label_terms = unpack(packed) if packed else (*now, {})
        learned = State(*kept)
        if id_ in self.forgotten_forms.values():
            forms = [form for form in learned.forms if fold(form.text) not in self.forgotten_forms]
            learned = learned._replace(properties=learned.properties | form_properties(forms))
        self._packed[id_] = packed
        self.read[id_] = Item(id_, self._note(id_, *found), learned, now, size or 0, label_terms)
        return self.read[id_]

    def _write(self, outcome: Outcome, exact: bool) -> None:
        items, facts = list(outcome.items.values()), self._part.facts
        root = outcome.items.get(facts["root"])
        if root and not root.size:
            raise InputError("That would leave no cluster at all, so nothing was changed.")
        self._create([item for item in items if item.id not in self.read])
        self._write_properties(items, root.size if root else None)
        relinked = self._write_links(items)
        self._write_visibility(items, relinked)
        self._in_new_links = [item.id for item in items if item.now.links["IS_A"] and not item.hidden]
        for nodes, links in self._run("delete_items", elements=self._find(outcome.deleted)):
            self._part.nodes, self._part.edges = self._part.nodes - nodes, self._part.edges - links
        nameless = [item for item in items if not item.now.properties["name"]]
        nameless.sort(key=lambda item: -item.now.properties["depth"])
        self._run("name_nodes", elements=self._find([item.id for item in nameless]))
        if root and (
            abs(root.size - facts["clustered"]) > (0 if exact else _DRIFT * root.size)
            or any(self._changed(item, "depth") for item in items)
        ):
            facts["clustered"] = root.size
            facts["height"] = self._transaction.run("edits/rescale", part=self._part.id, total=root.size)[0][
                0
            ]

    def _create(self, items: list[Item]) -> None:
        """Create the nodes of items that decisions make. They were not learned, so their vectors are 0."""
        facts = self._part.facts
        vector, topic_vector, kind_vector = (bytes(_BYTES_A_NUMBER * width) for width in facts["widths"])
        for item in items:
            row = {"id": item.id, "number": facts["next_number"], "made": True}
            facts["next_number"] += 1
            if item.kind == "term":
                row |= {"vector": vector, "topicVector": topic_vector, "kindVector": kind_vector}
                row |= {"weight": 0.0, "termhood": 0.0, "examples": []}
                (element,) = self.writer.add_nodes(["NominalUnit"], [row])
            else:
                (element,) = self.writer.add_nodes(
                    ["HierarchyNode", "Cluster"], [row | {"centre": topic_vector}]
                )
                (pole,) = self.writer.add_nodes(["Pole"], [{"number": row["number"], "name": "split off"}])
                self.writer.add_edges("SEEDS", [(pole, element, {})])
            self._elements[item.id] = element
            blank = State({}, {kind: {} for kind in LINKS})
            self.read[item.id] = replace(item, now=blank, size=-1)
            for fact in _COUNTED_IN[item.kind]:
                facts[fact] += 1

    def _write_properties(self, items: list[Item], total: int | None) -> None:
        rows = []
        for item in items:
            changes: Properties = {
                n: item.now.properties.get(n) for n in PROPERTIES if self._changed(item, n)
            }
            edited = item.now != item.learned or item.label_terms
            packed = pack([*item.learned, item.label_terms]) if edited else None
            if packed != self._packed.get(item.id):
                changes["learned"] = packed
            if item.kind != "term" and (item.size != self.read[item.id].size or item.size == total):
                share = 1.0 if item.size == total else min(item.size / self._part.facts["clustered"], 1.0)
                changes |= {"size": item.size, "probability": share}
            rows += [[self._elements[item.id], changes]] * bool(changes)
        self._run("set_properties", rows=rows)

    def _write_links(self, items: list[Item]) -> list[str]:
        """Write again each set of links that has changed, and return the ids of their items."""
        changed = [
            (i, kind) for i in items for kind in LINKS if i.now.links[kind] != self._was(i).links[kind]
        ]
        self._find({end for item, kind in changed for end in item.now.links[kind]})
        old = [[self._elements[item.id], kind] for item, kind in changed if self._was(item).links[kind]]
        self._part.edges -= self._ask("delete_links", rows=old) or 0
        self.writer.adopt(self._elements.values())
        for kind in LINKS:
            edges = (
                (self._elements[item.id], self._elements[end], values)
                for item, own in changed
                for end, values in item.now.links[kind].items()
                if own == kind and end in self._elements
            )
            self.writer.add_edges(kind, edges)
        return [item.id for item, _ in changed]

    def _write_visibility(self, items: list[Item], relinked: list[str]) -> None:
        part, elements = self._part, self._elements
        flipped = [item for item in items if item.hidden != self.read[item.id].hidden]
        for item in flipped:
            for fact in _COUNTED_IN[item.kind]:
                part.facts[fact] += -1 if item.hidden else 1
        terms = [item for item in items if item.kind == "term"]
        terms = [t for t in terms if t.hidden != self.read[t.id].hidden or self._changed(t, "key", "forms")]
        deleted = self._ask("delete_forms", elements=[elements[term.id] for term in terms]) or 0
        touched = self._ask("hide_nodes", rows=[[elements[item.id], item.hidden] for item in flipped])
        forms = {
            fold(form.text): [elements[term.id], fold(form.text), form.text]
            for term in terms
            for form in reversed(term.now.forms)
            if not term.hidden
        }
        created = self._ask("create_forms", rows=list(forms.values())) or 0
        part.nodes, part.edges = part.nodes + created - deleted, part.edges + created - deleted

        moves = []
        for item in items:
            if self._changed(item, "mergedInto"):
                marks = [state.properties.get("mergedInto") for state in (self._was(item), item.now)]
                holders = self._find([holder or item.id for holder in marks])
                moves.append([*holders, *(holder and item.id for holder in marks)])
        self._run("redirect_links", rows=moves)
        self._run(
            "hide_links", elements=list({*touched, *self._find(relinked), *(move[1] for move in moves)})
        )

    def _was(self, item: Item) -> State:
        return self.read[item.id].now

    def _changed(self, item: Item, *names: str) -> bool:
        return any(item.now.properties.get(name) != self._was(item).properties.get(name) for name in names)

    def _run(self, name: str, **parameters: Any) -> Iterable[Any]:
        """Run a statement, unless its first parameter, the list that it works through, is empty."""
        if not next(iter(parameters.values())):
            return []
        return self._transaction.run(f"edits/{name}", part=self._part.id, **parameters)

    def _ask(self, name: str, **parameters: Any) -> Any:
        """Run a statement that returns one value."""
        return next((row[0] for row in self._run(name, **parameters)), [])
