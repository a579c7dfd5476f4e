"""A real Neo4j Community that `kb` downloads and runs for a user who names no server."""
