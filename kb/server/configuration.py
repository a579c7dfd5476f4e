"""The local server's ports, memory and `neo4j.conf`."""

import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from kb.server.folder import LOOPBACK, Ports

#: What any Neo4j that serves `kb` should have. `docker-compose.yml` repeats these.
COMMON_SETTINGS = {
    # Neo4j and Browser would report usage to their maker.
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    # A read-only query could read any of the user's files.
    "dbms.security.allow_csv_import_from_file_urls": "false",
    # An empty database would take 515 MB, and logs would pile up for two days.
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    # Removed text would stay in the log until 256 MB more had been written.
    "db.tx_log.rotation.size": "16m",
    # The writer's lock relies on transaction timeouts, which are enforced at this interval.
    "db.transaction.monitor.check.interval": "200ms",
    # Stopping would take 10 seconds.
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
}

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


class Memory(NamedTuple):
    """Upper bounds in megabytes. The server takes memory only as it needs it."""

    heap: int
    page_cache: int

    @classmethod
    def share_of(cls, total: int) -> "Memory":
        """Return the server's share of `total` megabytes, which leaves most for learning.

        >>> Memory.share_of(8192)
        Memory(heap=2048, page_cache=512)
        """
        return cls(heap=min(max(total // 4, 512), 4096), page_cache=min(max(total // 16, 128), 4096))


def machine_megabytes() -> int:
    """Return the machine's memory, or the container's limit if that is lower."""
    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):  # No such file, or "max".
        total = min(total, int(_CONTAINER_LIMIT.read_bytes()))
    return total >> 20


def free_ports(preferred: Ports | None) -> Ports:
    """Return two free loopback ports, keeping each preferred one that is free."""
    with ExitStack() as held:

        def claim(port: int) -> int | None:
            try:
                return int(held.enter_context(socket.create_server((LOOPBACK, port))).getsockname()[1])
            except (OSError, OverflowError):
                if port == 0:
                    raise
                return None

        kept = [claim(port) for port in preferred or (0, 0)]
        return Ports._make(port or claim(0) for port in kept)


def settings(ports: Ports, memory: Memory) -> dict[str, str]:
    bolt, http = (f"{LOOPBACK}:{port}" for port in ports)
    return {
        "server.default_listen_address": LOOPBACK,
        "server.default_advertised_address": LOOPBACK,
        "server.bolt.listen_address": bolt,
        "server.bolt.advertised_address": bolt,
        "server.http.listen_address": http,
        "server.http.advertised_address": http,
        # Browser would load third-party scripts, even with telemetry off.
        "dbms.security.http_static_content_security_policy_header": (
            f"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://{bolt}"
        ),
        "server.memory.pagecache.size": f"{memory.page_cache}m",
        **COMMON_SETTINGS,
    }


def configuration_text(ports: Ports, memory: Memory) -> str:
    lines = (f"{name}={value}\n" for name, value in settings(ports, memory).items())
    return "# kb writes this file again at each start.\n" + "".join(lines)
