"""The Voronoi game. A position is `{"board": …, "sites": [seat 0's points, seat 1's]}`, a file or a game."""

from collections.abc import Iterable
from typing import Any

from ._answer import Answer, ask, ask_unseeded
from ._data import Data, Effort, FileName, Number, text_of
from ._shards import earlier_work

__all__ = ["best", "from_sat", "open", "reply", "score", "value", "winner"]


def score(position: Data, *, time: float | None = None) -> Answer:
    """Each seat's `areas`, the `neutral` rest, and `exact` or an `error_bound`."""
    return ask_unseeded("score", text_of(position), time)


def winner(points: int, box: Iterable[Number], *, time: float | None = None) -> Answer:
    """The `winner` of one round on a rectangle with best play, and the `reason`."""
    return ask_unseeded("winner", "", time, points=points, box=box)


def best(
    position: Data, *, gap: float = 1e-4, certificate: bool = False, time: float | None = None, seed: int = 0
) -> Answer:
    """Seat 1's best further point `at`, the `area` that it gains, and a `bound` within `gap` of that."""
    return ask("best", text_of(position), Effort(seed, time), gap=gap, certificate=certificate)


def reply(
    position: Data | None = None,
    *,
    points: int | None = None,
    prove: bool = False,
    gap: float | None = None,
    certificate: bool = False,
    shard: str | None = None,
    resume: Data | None = None,
    merge: Iterable[Data] | None = None,
    time: float | None = None,
    seed: int = 0,
) -> Answer:
    """Seat 1's whole answer: its `points`, its `share`, whether it `wins`, and with `prove` a `bound`."""
    if work := earlier_work(resume, merge, ["position"], position=position, points=points, shard=shard):
        return _proof(work, gap, Effort(seed, time))
    proof = {"prove": prove, "gap": gap, "certificate": certificate, "shard": shard}
    return ask("reply", text_of(position), Effort(seed, time), points=points, **proof)


def value(
    points: int | None = None,
    box: Iterable[Number] | None = None,
    *,
    gap: float | None = None,
    shard: str | None = None,
    resume: Data | None = None,
    merge: Iterable[Data] | None = None,
    time: float | None = None,
    seed: int = 0,
) -> Answer:
    """`lower` and `upper`, between which seat 1's share lies under best play, with their `certificate`."""
    if work := earlier_work(resume, merge, ["points", "box"], points=points, box=box, shard=shard):
        return _proof(work, gap, Effort(seed, time))
    return ask("value", effort=Effort(seed, time), points=points, box=box, gap=gap, shard=shard)


def _proof(work: dict[str, Any], gap: float | None, effort: Effort) -> Answer:
    if "resume" in work:
        return ask("proof", effort=effort, resume={"proof": work["resume"], "gap": gap})
    return ask("proof", effort=effort, merge=work["merge"])


def open(
    points: int,
    box: Iterable[Number],
    *,
    against: int | None = None,
    min_distance: Number = 0,
    time: float | None = None,
    seed: int = 0,
) -> Answer:
    """Seat 0's opening `points`, and the `share` that it keeps against the best reply found."""
    effort = Effort(seed, time)
    return ask("open", effort=effort, points=points, against=against, box=box, min_distance=min_distance)


def from_sat(
    formula: FileName, *, assign: str | None = None, equal_counts: bool = False, time: float | None = None
) -> Answer:
    """The `position` in which seat 1's `points` reach `threshold` only if a DIMACS file is satisfiable."""
    return ask_unseeded("from_sat", text_of(formula), time, assign=assign, equal_counts=equal_counts)
