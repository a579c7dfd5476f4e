"""Pin the jars of the local Neo4j: resolve them in Maven, and list each with its size and SHA-256.

    python scripts/pin_neo4j.py 5.26.30 5.24.0 > kb/server/jars.tsv

The arguments are the versions of the server and of Neo4j Browser. Resolving takes half a minute, so users
get the list and only download.
"""

import argparse
import hashlib
from concurrent.futures import ThreadPoolExecutor

import jgo
from jgo.maven import Artifact, MavenContext

_THREADS = 8


def resolve(server_version: str, browser_version: str) -> list[Artifact]:
    """Return the server's jar, then those that it needs, then Browser's."""
    server, *needed = jgo.resolve(f"org.neo4j:neo4j:{server_version}")
    jars = sorted((artifact for artifact in needed if artifact.packaging == "jar"), key=str)
    browser = MavenContext().project("org.neo4j.client", "neo4j-browser").at_version(browser_version)
    return [server, *jars, browser.artifact()]


def pin(artifact: Artifact) -> str:
    """Return the artifact's row. `jgo` checks each download against the repository's own checksum."""
    content = artifact.resolve().read_bytes()
    coordinates = (artifact.groupId, artifact.artifactId, artifact.version, artifact.classifier)
    return "\t".join([*coordinates, str(len(content)), hashlib.sha256(content).hexdigest()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("server_version")
    parser.add_argument("browser_version")
    arguments = parser.parse_args()
    with ThreadPoolExecutor(_THREADS) as pool:
        rows = list(pool.map(pin, resolve(arguments.server_version, arguments.browser_version)))
    print("group\tartifact\tversion\tclassifier\tsize\tsha256", *rows, sep="\n")


if __name__ == "__main__":
    main()
