"""The local server's folder: Neo4j's own files, and the few that `kb` keeps beside them."""

from pathlib import Path
from typing import NamedTuple

from kb.graph.address import DEFAULT_USERNAME, Address
from kb.util.files import replacing

LOOPBACK = "127.0.0.1"


class Ports(NamedTuple):
    bolt: int
    http: int

    @property
    def bolt_uri(self) -> str:
        return f"bolt://{LOOPBACK}:{self.bolt}"

    @property
    def http_url(self) -> str:
        return f"http://{LOOPBACK}:{self.http}"


class Folder:
    """Names the files of the server that lives under one `KB_HOME`."""

    def __init__(self, home: Path) -> None:
        self.path = home / "neo4j"
        self.password_file = self.path / "password"
        self.configuration = self.path / "conf" / "neo4j.conf"
        self.log = self.path / "logs" / "console.log"
        self._databases = self.path / "data" / "databases"
        #: Neo4j locks this file for as long as it lives.
        self.store_lock = self._databases / "store_lock"
        #: Held by the one command that is starting or stopping the server.
        self.lock = self.path / "lock"
        #: Removed before each launch, and made once that server answers.
        self.ready = self.path / "ready"
        self._ports = self.path / "ports"

    def has_accounts(self) -> bool:
        """Tell whether Neo4j has made its system database, after which it takes no initial password."""
        return (self._databases / "system").exists()

    def password(self) -> str:
        return self.password_file.read_text("utf-8-sig").rstrip("\r\n")

    def ports(self) -> Ports | None:
        """Return the ports of the latest launch, if they are known."""
        try:
            bolt, http = self._ports.read_bytes().split()
            return Ports(int(bolt), int(http))
        except (FileNotFoundError, ValueError):
            return None

    def save_ports(self, ports: Ports) -> None:
        write_private(self._ports, f"{ports.bolt} {ports.http}\n")

    def address(self, ports: Ports) -> Address:
        return Address(ports.bolt_uri, DEFAULT_USERNAME, self.password())


def write_private(path: Path, text: str) -> None:
    """Write a file whole or not at all, and readable by the user alone from its creation."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, private=True) as file:
        file.write(text.encode())
