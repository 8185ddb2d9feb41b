"""Tournaments, the census and Voronoi proofs on many machines, with Dask.

The work is cut into tasks whose results depend on their arguments alone. So Dask may run one again when a
worker is lost, and the answer is the same as that of one process.
"""

import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from . import _native
from ._answer import Answer, ask
from ._arena import home_of, opened, report_of, supervisor
from ._data import Data, Effort, Error, FileName, Number, text_of

try:
    from dask.system import CPU_COUNT
    from distributed import Client, LocalCluster, as_completed
except ImportError as error:
    raise ImportError("partita.cluster needs Dask: install partita[cluster]") from error

__all__ = ["census", "reply", "tournament", "value"]

_T = TypeVar("_T")
# A task starts its bots afresh, and its games reach the disk together.
_MOST_GAMES_A_TASK = 16
_TASKS_A_THREAD = 8

# On a worker: the runs whose tasks are no longer wanted.
_ended: set[str] = set()


def tournament(plan: Data, *, scheduler: str | Client | None = None, out: FileName | None = None) -> Answer:
    """`partita.tournament` on a Dask scheduler, given by address or as a client; by default on a local one.

    The results are written by this process. Bots run in the plan's folder on a worker that has it, and
    otherwise in the worker's own.
    """
    with opened(plan, out) as games:
        if pending := games.pending():
            with _connected(scheduler) as client:
                size = min(_MOST_GAMES_A_TASK, 1 + len(pending) // (_TASKS_A_THREAD * _threads(client)))
                batches = (pending[start : start + size] for start in range(0, len(pending), size))
                with _results(client, partial(_play, games.plan(), str(home_of(plan))), batches) as results:
                    for played in (played for batch in results for played in batch):
                        if not games.add(played):
                            break
        return report_of(games)


def census(
    lines: int, *, scheduler: str | Client | None = None, at_least: int | None = None, seed: int = 0
) -> Answer:
    """`partita.give_take.census` on a Dask scheduler."""
    parts = _shards(scheduler, partial(_sweep, lines, at_least))
    return ask("census", effort=Effort(seed), work={"merge": parts})


def reply(
    position: Data,
    *,
    scheduler: str | Client | None = None,
    points: int | None = None,
    gap: float | None = None,
    time: float | None = None,
    seed: int = 0,
) -> Answer:
    """`partita.voronoi.reply` with its certificate, on a Dask scheduler. `time` is for each shard."""
    task = partial(_prove, "reply", text_of(position), {"points": points, "gap": gap}, Effort(seed, time))
    return ask("proof", effort=Effort(seed), merge=_shards(scheduler, task))


def value(
    points: int,
    box: Iterable[Number],
    *,
    scheduler: str | Client | None = None,
    gap: float | None = None,
    time: float | None = None,
    seed: int = 0,
) -> Answer:
    """`partita.voronoi.value` on a Dask scheduler. `time` is for each shard."""
    task = partial(_prove, "value", "", {"points": points, "box": list(box), "gap": gap}, Effort(seed, time))
    return ask("proof", effort=Effort(seed), merge=_shards(scheduler, task, tasks_a_thread=2))


def _shards(
    scheduler: str | Client | None, task: Callable[[str, Effort], _T], tasks_a_thread: int = _TASKS_A_THREAD
) -> list[_T]:
    """The results of all the shards of a job, in any order."""
    with _connected(scheduler) as client:
        count = tasks_a_thread * _threads(client)
        with _results(client, task, (f"{index + 1}/{count}" for index in range(count))) as parts:
            return list(parts)


@contextmanager
def _connected(scheduler: str | Client | None) -> Iterator[Client]:
    if isinstance(scheduler, Client):
        yield scheduler
        return
    with ExitStack() as stack:
        # The tasks release the GIL, so threads do; and unlike processes they need no `__main__` guard.
        local = partial(
            LocalCluster,
            n_workers=1,
            threads_per_worker=CPU_COUNT,
            processes=False,
            protocol="tcp://",
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
        )
        yield stack.enter_context(Client(scheduler or stack.enter_context(local()), set_as_default=False))


def _threads(client: Client) -> int:
    """With few workers or none, more are likely on their way."""
    return max(4, sum(client.nthreads().values()))


@contextmanager
def _results(
    client: Client, task: Callable[[Any, Effort], _T], pieces: Iterable[Any]
) -> Iterator[Iterator[_T]]:
    """The result of `task` on each piece, in any order. Leaving the block stops those still running."""
    run, pieces = uuid.uuid4().hex, iter(pieces)
    running: set[Any] = set()

    def results() -> Iterator[_T]:
        waiting = as_completed(loop=client.loop)
        while True:
            # Only a few are queued ahead, so a sequential test that ends early wastes little.
            for piece in islice(pieces, max(0, 2 * _threads(client) - len(running))):
                future = client.submit(_work, task, piece, run, _native.VERSION, pure=False)
                running.add(future)
                waiting.add(future)
            if not running:
                return
            future = next(waiting)
            running.remove(future)
            yield future.result()

    try:
        yield results()
    finally:
        if running:
            # If the scheduler is gone, that is the error to report.
            with suppress(Exception):
                client.cancel(list(running))
                client.run(_end, run, on_error="ignore")


def _end(run: str) -> None:
    _ended.add(run)


def _work(task: Callable[[Any, Effort], _T], piece: Any, run: str, version: str) -> _T:
    if version != _native.VERSION:
        raise Error(f"a worker has partita {_native.VERSION}, and the client {version}", "version")
    # Dask gives a task one of a worker's threads, so more would overbook its cores.
    return task(piece, Effort(threads=1, cancelled=lambda: run in _ended))


def _play(plan: str, home: str, numbers: list[int], effort: Effort) -> list[str]:
    return _native.play_games(plan, numbers, supervisor(), home if Path(home).is_dir() else None, effort)


def _sweep(lines: int, at_least: int | None, shard: str, effort: Effort) -> dict[str, Any]:
    return dict(
        ask("census", effort=effort, work={"start": {"lines": lines, "shard": shard}}, at_least=at_least)
    )


def _prove(
    question: str, text: str, options: dict[str, Any], limits: Effort, shard: str, effort: Effort
) -> dict[str, Any]:
    return dict(
        ask(question, text, replace(effort, seed=limits.seed, time=limits.time), shard=shard, **options)
    )
