"""The stated limits. Each is set above what users bring; docs/inputs.md lists them."""

DOCUMENT_CHARACTERS = 50_000_000
"""One document, and one line, row or JSON record as written. *War and Peace* has 3 million."""

REQUEST_BYTES = 16 * 2**20
"""The body of one HTTP request: a long book in any script."""

TOKEN_CHARACTERS = 64
"""A longer token is a blob or an address, and never becomes a term."""

ID_BYTES = 4096
"""A document's id, in UTF-8: the longest file path, and half of what Neo4j can index."""

NESTING = 100
"""Levels of arrays and objects in a record's other fields."""

EXPANSION_RATIO = 500
"""How many times its own size a compressed file may expand to. Prose expands 3 to 10 times."""

EXPANSION_FREE_BYTES = 16 * 2**20
"""A compressed file may expand to this size at any ratio."""

PACKED_FILE_BYTES = 2**30
"""A file that is read whole: a PDF, an office file once unpacked, or a member of an archive."""

PACKED_MARKUP_BYTES = 128 * 2**20
"""The XML of a document, a presentation or a book, which is parsed in memory."""

HTML_NESTING = 2_048
"""Elements open at once in a page, which is the most that libxml2 parses."""
