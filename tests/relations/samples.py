"""Small texts, taken through the stages that come before is-a."""

from functools import cache

from kb.language.analyzer import Analyzer
from kb.relations.learn import describe_terms
from kb.settings import Settings
from kb.taxonomy.learn import learn_taxonomy
from kb.terms.learn import learn_vocabulary


@cache
def described(*texts, language="en", keep=(), apart=False):
    """Return the terms and the stream of some texts, which are one shard or a shard each."""
    batches = [[text] for text in texts] if apart else [list(texts)]
    shards = [Analyzer(language).analyze(batch) for batch in batches]
    settings = Settings(keep_terms=keep)
    vocabulary, stream = learn_vocabulary(shards, language, settings)
    taxonomy = learn_taxonomy(vocabulary, stream, settings)
    return describe_terms(shards, vocabulary, stream, taxonomy, language), stream
