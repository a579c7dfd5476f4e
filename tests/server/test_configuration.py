import socket
from pathlib import Path

from kb.server.configuration import COMMON_SETTINGS, Memory, free_ports
from kb.server.jars import pinned_jars

COMPOSE = Path(__file__).parents[2] / "docker-compose.yml"


def test_only_a_taken_port_is_replaced():
    before = free_ports(None)
    assert free_ports(before) == before
    with socket.create_server(("127.0.0.1", before.bolt)):
        after = free_ports(before)
    assert after.http == before.http
    assert after.bolt not in before


def test_memory_is_bounded_on_small_and_large_machines():
    assert Memory.share_of(1024) == Memory(heap=512, page_cache=128)
    assert Memory.share_of(1 << 20) == Memory(heap=4096, page_cache=4096)


def test_docker_runs_the_same_version_with_the_same_settings():
    lines = {line.strip().replace('"', "") for line in COMPOSE.read_text("utf-8").splitlines()}
    assert f"image: neo4j:{pinned_jars()[0].version}-community" in lines
    for name, value in COMMON_SETTINGS.items():
        assert f"NEO4J_{name.replace('_', '__').replace('.', '_')}: {value}" in lines
