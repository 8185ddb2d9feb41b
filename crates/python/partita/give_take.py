"""Give and take. A position is `{"hyperplanes": rows, "pebbles": {cell: count}}`, a file or a game."""

from collections.abc import Iterable

from ._answer import Answer, ask, ask_unseeded
from ._data import Data, Effort, FileName, Rows, arrangement_of, text_of
from ._shards import earlier_work

__all__ = ["census", "from_sat", "hunt", "pebbles", "solve"]


def pebbles(hyperplanes: Rows, *, ranks_only: bool = False, time: float | None = None) -> Answer:
    """The fewest pebbles `f` with which Alice wins, the `ranks`, and a winning distribution of `pebbles`."""
    return ask_unseeded("pebbles", arrangement_of(hyperplanes), time, ranks_only=ranks_only)


def solve(position: Data, *, time: float | None = None, seed: int = 0) -> Answer:
    """The `winner`, with a `certificate` that `partita.verify` checks."""
    return ask("solve", text_of(position), Effort(seed, time))


def from_sat(formula: FileName, *, time: float | None = None) -> Answer:
    """A position that Alice wins exactly when a DIMACS file is satisfiable, with its `wedges`."""
    return ask_unseeded("wedges", text_of(formula), time)


def census(
    lines: int | None = None,
    *,
    search: bool = False,
    at_least: int | None = None,
    shard: str | None = None,
    resume: Data | None = None,
    merge: Iterable[Data] | None = None,
    time: float | None = None,
    seed: int = 0,
) -> Answer:
    """The `min` and `max` of f over all wiring diagrams, skipping those below `at_least`."""
    start = {"lines": lines, "shard": shard}
    work = earlier_work(resume, merge, ["lines"], **start, search=search or None, at_least=at_least)
    return ask(
        "census", effort=Effort(seed, time), work=work or {"start": start}, search=search, at_least=at_least
    )


def hunt(
    lines: int | None = None,
    *,
    dimension: int | None = None,
    trials: int | None = None,
    shard: str | None = None,
    resume: Data | None = None,
    merge: Iterable[Data] | None = None,
    time: float | None = None,
    seed: int = 0,
) -> Answer:
    """Searches for positions that Alice wins with no autopilot, and lists those `found`."""
    start, boards = {"lines": lines, "shard": shard}, {"dimension": dimension, "trials": trials}
    work = earlier_work(resume, merge, ["lines"], **start, **boards)
    answer = ask(
        "hunt", effort=Effort(seed, time), work=work or {"start": start}, dimension=dimension, trials=trials
    )
    answer["seed"] = answer["job"]["seed"]
    return answer
