"""The nominal units of texts, with no base."""

from collections.abc import Iterable, Iterator

from kb.language.analyzer import Analyzer
from kb.language.detect import check_language
from kb.language.user_taggers import trained_tagger
from kb.queries.records import Unit
from kb.terms.matching import find_mentions
from kb.terms.mentions import Mentions
from kb.util.batches import text_batches


def units_of(mentions: Mentions, text: int) -> list[Unit]:
    own = slice(*mentions.bounds[text : text + 2])
    terms = map(mentions.terms.__getitem__, mentions.term[own].tolist())
    return list(map(Unit, terms, *mentions.spans[own].T.tolist()))


def nominal_units(texts: Iterable[str], language: str) -> Iterator[list[Unit]]:
    """Yield the units of each text, from its tags and patterns alone."""
    language = check_language(language)
    analyzer = Analyzer(language, trained_tagger(language))
    for batch in text_batches(texts):
        mentions = find_mentions(analyzer.analyze(batch), language, None)
        yield from (units_of(mentions, text) for text in range(len(batch)))
