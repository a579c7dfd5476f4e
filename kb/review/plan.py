"""Work out what a list of decisions means as a whole, and which of them cannot apply."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from kb.language.folding import fold
from kb.review.items import Catalog, ItemKind
from kb.review.records import SEPARATOR, Decision, Kind, Review, Verb, node_id


def made_by(decision: Decision) -> str | None:
    """Return the id of the term or the cluster that a decision creates."""
    if decision.decision == Verb.SPLIT:
        first = decision.value.split(SEPARATOR)[0]
        return first if decision.kind == "term" else node_id(f"{decision.id} {decision.value}")
    return decision.id if decision.decision == Verb.ADD else None


def learned_owners(catalog: Catalog, review: Review, keys: Collection[str]) -> dict[str, str]:
    """Return the id of the term that was learned with each of these folded spellings, and with some more."""
    now = {key: id_ for key, id_ in catalog.owners(keys).items() if id_ not in review.spellings}
    return now | {fold(text): id_ for id_, texts in review.spellings.items() for text in texts}


class Plan:
    """The standing decisions, arranged by what they do. Of two that clash, the older wins."""

    def __init__(self, catalog: Catalog, decisions: Sequence[Decision], stored: Review) -> None:
        self._catalog = catalog
        self._by_verb: dict[tuple[Kind, Verb], list[Decision]] = defaultdict(list)
        for decision in decisions:
            self._by_verb[decision.kind, decision.decision].append(decision)
        ids = {id_ for each in decisions for id_ in (each.id, made_by(each), *_targets(each)) if id_}
        self._kinds: dict[str, ItemKind] = dict(catalog.kinds(ids))
        names = [each.value for each in self._by_verb["term", Verb.LABEL]]
        names += [name for each in self._by_verb["term", Verb.SPLIT] for name in each.value.split(SEPARATOR)]
        self._owners = learned_owners(catalog, stored, set(map(fold, [*names, *ids - self._kinds.keys()])))
        self._lapsed: dict[Decision, str] = {}

        self.made: dict[str, Decision] = {}
        """The terms and clusters that were not learned, each with the decision that creates it."""
        self._make()
        self.rejected = {each.id for each in self._each(Verb.REJECT)}
        self.merged: dict[str, str] = {}
        """For each merged item, the one that it ends up in."""
        self.moves: dict[str, list[str]] = {}
        self._regroup(decisions)
        self.labels = self._label()
        self.accepted = {each.id for verb in (Verb.ACCEPT, Verb.ADD) for each in self._each(verb)}
        self.definitions = {each.id: each.value for each in self._each(Verb.DEFINE)}
        self.broader: dict[str, dict[str, bool]] = defaultdict(dict)
        """For each term, whether each of some others is broader."""
        for each in (*self._each(Verb.BROADER), *self._each(Verb.NOT_BROADER)):
            self.broader[self.fate(each.id)][self.fate(each.value)] = each.decision == Verb.BROADER
        self.decisions = [
            each if each.lapsed == (reason := self._lapsed.get(each)) else replace(each, lapsed=reason)
            for each in decisions
        ]
        """As given, with the reason for each that does not apply."""

    def fate(self, id_: str) -> str:
        """Return the item that stands for this one: itself, or the last of a run of merges."""
        while id_ in self.merged:
            id_ = self.merged[id_]
        return id_

    def _each(self, verb: Verb) -> Iterator[Decision]:
        """Yield the decisions whose items exist and are of the right kinds."""
        for decision in (*self._by_verb["term", verb], *self._by_verb["node", verb]):
            if reason := self._obstacle(decision):
                self._lapsed[decision] = reason
            elif decision not in self._lapsed:
                yield decision

    def _obstacle(self, decision: Decision) -> str | None:
        verb, targets = decision.decision, _targets(decision)
        if verb == Verb.ADD and self._owners.get(fold(decision.id), decision.id) == decision.id:
            return None
        for id_ in (decision.id, *targets):
            if id_ not in self._kinds:
                return self._gone(id_, decision.kind == "term" and (id_ == decision.id or verb != Verb.MOVE))
        kind = self._kinds[decision.id]
        if kind == "topic" and verb in (Verb.REJECT, Verb.SPLIT):
            return f'{decision.id} is a topic above clusters, and "{verb}" is for its clusters'
        for target in targets:
            if verb == Verb.MERGE and self._kinds[target] != kind:
                return f"{decision.id} is a {kind} and {target} is a {self._kinds[target]}"
            if verb == Verb.MOVE and kind == "term" and self._kinds[target] != "cluster":
                return f"{target} is a topic above clusters, and only a cluster has members"
            if verb == Verb.MOVE and kind != "term" and self._kinds[target] != "topic":
                return f'{target} is a cluster, and has only terms under it (to join the two, write "merge")'
        return None

    def _gone(self, id_: str, is_term: bool) -> str:
        if not is_term:
            return f"the base no longer has {id_}"
        if (owner := self._owners.get(fold(id_), id_)) != id_:
            return f'"{id_}" is now a form of "{owner}"'
        return f'the base no longer has the term "{id_}"'

    def _make(self) -> None:
        for decision in (each for verb in (Verb.ADD, Verb.SPLIT) for each in self._each(verb)):
            made, is_term = str(made_by(decision)), decision.kind == "term"
            if made in self._kinds:
                continue  # The documents have since taught the same.
            keys = [fold(text) for text in (decision.value or decision.id).split(SEPARATOR)] * is_term
            if decision.value and any(self._owners.get(key) not in (decision.id, made) for key in keys):
                self._lapsed[decision] = f'"{decision.id}" has no form "{decision.value}"'
            elif not is_term and not self._above(decision.id):
                self._lapsed[decision] = f"{decision.id} is the only cluster, with no topic to hold another"
            else:
                self.made[made], self._kinds[made] = decision, "term" if is_term else "cluster"
                self._owners |= dict.fromkeys(keys, made)

    def _regroup(self, decisions: Sequence[Decision]) -> None:
        """Take merges and moves in the order in which they were decided, since each may close a cycle."""
        valid = {*self._each(Verb.MERGE), *self._each(Verb.MOVE)}
        nodes = {id_ for each in valid if each.kind == "node" for id_ in (each.id, each.value)}
        items = self._catalog.items(nodes)
        for decision in filter(valid.__contains__, decisions):
            id_, targets = decision.id, _targets(decision)
            if decision.kind == "node" and any(
                node in items and "level" not in items[node].learned.properties for node in (id_, *targets)
            ):
                self._lapsed[decision] = "only the topics that the tree shows can be merged or moved"
            elif decision.decision == Verb.MERGE and self.fate(decision.value) == id_:
                self._lapsed[decision] = f'"{id_}" would be merged into itself'
            elif decision.kind == "node" and self._is_under(decision.value, id_):
                self._lapsed[decision] = f"{decision.value} is under {id_}"
            elif decision.decision == Verb.MERGE:
                self.merged[id_] = decision.value
            elif closed := [target for target in targets if target in self.rejected]:
                self._lapsed[decision] = f"the cluster {closed[0]} is rejected"
            else:
                self.moves[id_] = targets
        self.merged = {id_: self.fate(id_) for id_ in self.merged}
        for decision in valid:
            if decision.decision == Verb.MERGE and self.merged.get(decision.id) in self.rejected:
                self._lapsed[decision] = f'"{decision.value}" is rejected, and all that is merged into it too'

    def _is_under(self, node: str | None, top: str) -> bool:
        while node and node != top:
            node = self.merged.get(node) or self.moves.get(node, [None])[0] or self._above(node)
        return node == top

    def _above(self, node: str) -> str | None:
        if node in self.made:
            return self._above(self.made[node].id)
        return next(iter(self._catalog.items([node])[node].learned.links["CHILD_OF"]), None)

    def _label(self) -> dict[str, str]:
        labels = {}
        for decision in self._each(Verb.LABEL):
            owner = decision.id
            if decision.kind == "term":
                owner = self._owners.setdefault(fold(decision.value), decision.id)
            if self.fate(owner) == decision.id:
                labels[decision.id] = decision.value
            else:
                self._lapsed[decision] = (
                    f'"{decision.value}" already names the term "{owner}" (to make the two one, merge them)'
                )
        return labels


def _targets(decision: Decision) -> list[str]:
    """Return the ids in a decision's value."""
    if decision.decision == Verb.MOVE:
        return decision.value.split()
    return [decision.value] if decision.decision in (Verb.MERGE, Verb.BROADER, Verb.NOT_BROADER) else []
