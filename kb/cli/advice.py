"""Spell the library's messages for the command line.

The library advises in Python's terms, between backticks: `update=True`, `rebuild()`. See `kb.errors`.
"""

import re
import shlex

from kb.errors import ADVICE

_COMMANDS = {
    "bases": "list",
    "decisions": "review",
    "import_thesaurus": "import",
    "load_synonyms": "synonyms",
    "kb.train_tagger": "tagger train",
    "kb.LocalServer().start": "db start",
    "kb.LocalServer().stop": "db stop",
}
_OPTIONS = {"name": "kb", "text_columns": "text-column"}


def for_terminal(message: str, base: str = "default") -> str:
    """Turn the calls and keyword arguments in a message into commands and options.

    >>> for_terminal("Use `update=True`, or run `build(SOURCE, text_columns=NAME)`.", "news")
    'Use --update, or run `kb build SOURCE --text-column NAME --kb news`.'
    >>> for_terminal('"`terms()`" is not a term.')
    '"`terms()`" is not a term.'
    """

    def spell(found: re.Match[str]) -> str:
        if found["keyword"]:
            return _argument(found["keyword"])
        if not (function := found["function"]):
            return found[0]
        words = ["kb", _COMMANDS.get(function, function), *map(_argument, found["arguments"].split(", "))]
        if base != "default" and not function.startswith("kb."):
            words += ["--kb", shlex.quote(base)]
        return f"`{' '.join(filter(None, words))}`"

    return ADVICE.sub(spell, message)


def _argument(argument: str) -> str:
    name, equals, value = argument.partition("=")
    if not equals:
        return argument
    option = f"--{_OPTIONS.get(name, name.replace('_', '-'))}"
    return option if value == "True" else f"{option} {value}"
