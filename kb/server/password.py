"""Give a new server a generated password."""

import secrets
import subprocess
from pathlib import Path

from kb.errors import UnavailableError
from kb.server import java
from kb.server.folder import Folder, write_private

_PASSWORD_BYTES = 16
_ADMIN_TOOL = "org.neo4j.cli.AdminTool"


def set_initial_password(folder: Folder, library: Path) -> None:
    """Set the password unless the server has run before. An attempt that was cut short is made again."""
    if folder.has_accounts():
        return
    # A killed attempt may have left its tool running, so every attempt must give the same password.
    if not folder.password_file.exists():
        write_private(folder.password_file, f"{secrets.token_hex(_PASSWORD_BYTES)}\n")
    # Java reads arguments from an @file, which keeps the password out of the list of processes.
    arguments = folder.path / "admin.args"
    write_private(arguments, f"{_ADMIN_TOOL} dbms set-initial-password {folder.password()}\n")
    places = {"NEO4J_HOME": str(folder.path), "NEO4J_CONF": str(folder.configuration.parent)}
    try:
        with folder.log.open("wb") as log:
            tool = subprocess.run(
                java.command(library, f"@{arguments.name}"),
                cwd=folder.path,
                env=java.environment() | places,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
    finally:
        arguments.unlink()
    if tool.returncode:
        raise UnavailableError(f"The local Neo4j could not be set up. The cause is in {folder.log}.")
