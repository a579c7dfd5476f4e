"""Short ways to ask the language layer about a text or a corpus."""

import random

from kb.language.analyzer import Analyzer
from kb.settings import Settings
from kb.terms.learn import learn_vocabulary
from kb.terms.matching import find_mentions

THINGS = (
    "report plan budget committee factory village river school hospital farmer teacher doctor lawyer engine "
    "bridge garden market contract election museum"
)
VERBS = "discussed criticised praised ignored described visited mentioned reviewed"


def sentences(text, language="en", **options):
    return [text[start:end] for start, end in Analyzer(language).analyze([text], **options).sentence_spans]


def forms(text, language="en"):
    tokens = Analyzer(language).analyze([text])
    return [tokens.forms[form] for form in tokens.form]


def mentions(text, language="en", known=None, **settings):
    """Return each mention's term and its own characters, looking up only the candidate keys."""
    tokens, chosen = Analyzer(language).analyze([text]), Settings(**settings)
    look_up = None if known is None else lambda keys: {key: known[key] for key in keys if key in known}
    found = find_mentions(tokens, language, look_up, chosen)
    return [
        (found.terms[term], text[start:end])
        for term, (start, end) in zip(found.term, found.spans, strict=True)
    ]


def terms(text, language="en", known=None, **settings):
    return [term for term, _ in mentions(text, language, known, **settings)]


def learn(texts, language="en", shard_size=1000, **settings):
    shards = [
        Analyzer(language).analyze(texts[at : at + shard_size]) for at in range(0, len(texts), shard_size)
    ]
    return learn_vocabulary(shards, language, Settings(**settings))


def frequencies(texts, language="en", **settings):
    vocabulary, _ = learn(texts, language, **settings)
    return dict(zip(vocabulary.names, vocabulary.frequency.tolist(), strict=True))


def keys_of(vocabulary):
    units = zip(vocabulary.names, vocabulary.forms, strict=True)
    return {text.lower(): name for name, forms in units for text in (name, *(form.text for form in forms))}


def news(*phrases, times=8):
    """Return distinct sentences, with each phrase as the object of that many."""
    chance, things, made = random.Random(0), THINGS.split(), {}
    for phrase in phrases:
        goal = len(made) + times
        while len(made) < goal:
            verb = chance.choice(VERBS.split())
            made[f"The {chance.choice(things)} {verb} {phrase} in the {chance.choice(things)}."] = None
    return list(made)
