import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest
from distributed import LocalCluster

from kb import Document, Progress
from kb.errors import UnavailableError
from kb.util.workers import start_workers
from tests import sample
from tests.graph.helpers import learned


def test_results_come_in_order_from_other_processes():
    with start_workers(2) as workers:
        answers = list(workers.map(lambda number: (number, os.getpid()), range(20)))
    assert [number for number, _ in answers] == list(range(20))
    assert os.getpid() not in {pid for _, pid in answers}


def test_a_killed_local_worker_gets_a_message():
    with pytest.raises(UnavailableError, match="workers=N"), start_workers(2) as workers:
        list(workers.map(lambda _: os.kill(os.getpid(), signal.SIGKILL), range(2)))


def test_a_missing_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("kb.util.workers._CONNECT_SECONDS", 1)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(UnavailableError, match="No Dask scheduler"):
            start_workers(scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}").__enter__()


@pytest.mark.filterwarnings("error:Sending large graph")
def test_a_cluster_that_loses_a_worker_builds_the_same_base(new_base, tmp_path):
    class KillsAWorker(Progress):
        @contextmanager
        def stage(self, name, total=None):
            def advance(_):
                if name == "Tagging" and not killed:
                    killed.append(next(iter(cluster.workers.values())).pid)
                    os.kill(killed[0], signal.SIGKILL)

            before = cluster.scheduler.n_tasks
            yield advance
            tasks[name] = cluster.scheduler.n_tasks - before

    killed, tasks = [], {}
    documents = [
        Document(f"{t}/{n}", sample.text_about(t, n, 150)) for t in sample.TOPICS for n in range(110)
    ]
    synonyms = tmp_path / "synonyms.txt"
    synonyms.write_text("lawyer, attorney\nbank, lender\nbank, shore\nriver, stream\n")
    alone = new_base()
    alone.build(documents, language="en", synonyms=synonyms)
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        spread = new_base(scheduler=cluster.scheduler_address, progress=KillsAWorker())
        spread.build(documents, language="en", synonyms=synonyms)
        assert killed
        with start_workers(scheduler=cluster.scheduler_address) as workers:
            assert list(workers.map(len, [bytes(11_000_000)] * 2)) == [11_000_000] * 2
    assert min(tasks[stage] for stage in ("Tagging", "Training the MRF", "Indexing concepts")) > 1
    assert learned(spread) == learned(alone)
    text = sample.text_about("river")
    assert spread.disambiguate(text, sense_order=False) == alone.disambiguate(text, sense_order=False)


def test_workers_end_with_a_killed_parent():
    script = """
import os
from kb.util.workers import start_workers
with start_workers(2) as workers:
    print(*set(workers.map(lambda _: os.getpid(), range(9))), flush=True)
    input()
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        workers = [psutil.Process(int(pid)) for pid in parent.stdout.readline().split()]
        parent.kill()
    assert workers
    assert psutil.wait_procs(workers, timeout=30)[1] == []


def test_a_cluster_with_no_workers_is_refused(monkeypatch):
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        monkeypatch.setattr("kb.util.workers._WORKER_SECONDS", 0.2)
        with pytest.raises(UnavailableError, match="has no workers"):
            start_workers(scheduler=cluster.scheduler_address).__enter__()
