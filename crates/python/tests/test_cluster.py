import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import partita
import pytest
from conftest import ROOT, eventually
from distributed import Client
from partita import cluster

STARTER = shlex.join([sys.executable, "-S", str(ROOT / "examples/bots/bot.py")])
Processes = list["subprocess.Popen[bytes]"]


@pytest.fixture
def dask(tmp_path: Path) -> Iterator[tuple[str, Processes]]:
    """A scheduler's address, and its two workers. Their bots know them by $WORKER."""
    processes: Processes = []
    contact = tmp_path / "scheduler.json"

    def start(*words: str, **more: str) -> None:
        line = [sys.executable, "-m", "dask", *words, "--scheduler-file", str(contact), "--host", "127.0.0.1"]
        line += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(subprocess.Popen(line, cwd=tmp_path, env=os.environ | more))

    try:
        start("scheduler", "--port", "0")
        for name in "doomed", "spared":
            start("worker", "--nthreads", "1", "--no-nanny", WORKER=name)
        with Client(scheduler_file=contact) as client:
            client.wait_for_workers(2, timeout=120)
        yield json.loads(contact.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_losing_a_worker_changes_no_result(dask: tuple[str, Processes], tmp_path: Path) -> None:
    (address, workers), plan = dask, tmp_path / "cup.json"
    # On the doomed worker the bot hangs, so that worker is sure to die in the middle of a game.
    (tmp_path / "bot.sh").write_text(
        f'[ "$WORKER" != doomed ] || {{ : > hung; sleep 600; }}\n'
        f'[ "$WORKER" != spared ] || until [ -e hung ]; do sleep 0.05; done\nexec {STARTER}\n'
    )
    players = ["engine:2", "random", "exec:sh bot.sh"]
    rules = {"game": "regions", "moves_each": 4, "opening": 2}
    limits = {"games": 8, "nodes": 30, "move_ms": 600_000, "start_ms": 600_000}
    plan.write_text(json.dumps({"rules": rules, "players": players[::-1], "format": "gauntlet", **limits}))
    with ThreadPoolExecutor() as thread:
        spread = thread.submit(cluster.tournament, plan, scheduler=address, out=tmp_path / "many")
        try:
            eventually((tmp_path / "hung").exists)
        finally:
            workers[0].kill()
        assert spread.result(120) == partita.tournament(plan, out=tmp_path / "one")
    assert spread.result()["games"] == 16 and spread.result()["fouls"] == []
    for record in (tmp_path / "one").glob("game-*"):
        assert record.read_text() == (tmp_path / "many" / record.name).read_text()
    assert cluster.census(7, scheduler=address) == partita.give_take.census(7)


def test_the_default_is_a_local_cluster_and_a_sequential_test_ends_it() -> None:
    rules = {"game": "regions", "moves_each": 4, "opening": 2}
    plan = {"rules": rules, "players": ["greedy", "random"], "games": 2000, "nodes": 5, "sprt": [0, 100]}
    report = cluster.tournament(plan)
    assert report == partita.tournament(plan) and report["sprt"]["accepted"] == "h1"
    with pytest.raises(partita.Error, match="no-such-bot") as caught:
        cluster.tournament({**plan, "players": ["random", "exec:no-such-bot"]})
    assert caught.value.kind == "io"


def test_voronoi_proofs_are_sharded_and_merged() -> None:
    position = {"board": {"box": [1, 1]}, "sites": [[[0.25, 0.5], [0.75, 0.5]], []]}
    reply = cluster.reply(position, points=1, gap=0.01)
    assert reply["bound"] == pytest.approx(0.2548, rel=0.01) and "bound" in partita.verify(reply)["checked"]
    value = cluster.value(1, [1, 1], gap=0.05)
    assert 0.45 <= value["lower"] <= 0.5 <= value["upper"] and "lower" in partita.verify(value)["checked"]
    closer = partita.voronoi.value(resume=value, gap=0.001)
    assert closer["proved"] and closer["lower"] >= 0.499
    shards = [partita.voronoi.reply(position, points=1, shard=f"{index}/2") for index in (1, 2)]
    assert partita.voronoi.reply(merge=shards)["proved"]
