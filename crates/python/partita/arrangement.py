"""The cells that hyperplanes cut space into. A row `[a1, …, ad, b]` is the hyperplane a·x = b."""

from ._answer import Answer, ask, ask_unseeded
from ._data import Effort, Rows, arrangement_of

__all__ = ["cells", "count", "formula", "graph", "make", "polynomial"]


def count(hyperplanes: Rows, *, time: float | None = None) -> Answer:
    """`regions`, `bounded`, `rank`, `relatively_bounded` and `general_position`."""
    return ask("count", arrangement_of(hyperplanes), Effort(time=time))


def polynomial(hyperplanes: Rows, *, time: float | None = None) -> Answer:
    """The `coefficients` of the characteristic polynomial as strings, highest power first, and `regions`."""
    return ask("polynomial", arrangement_of(hyperplanes), Effort(time=time))


def graph(hyperplanes: Rows, *, time: float | None = None) -> Answer:
    """The dual graph: `cells`, and `edges` from the cell numbered `plus` to `minus` across a `hyperplane`."""
    return ask_unseeded("graph", arrangement_of(hyperplanes), time)


def cells(hyperplanes: Rows, *, time: float | None = None) -> Answer:
    """`cells`, each with its `signs` and an exact `point` inside it."""
    return ask("cells", arrangement_of(hyperplanes), Effort(time=time))


def formula(dimension: int, boundaries: int, *, time: float | None = None) -> Answer:
    """`regions` and `bounded` for hyperplanes in general position."""
    return ask_unseeded("formula", "", time, dimension=dimension, boundaries=boundaries)


def make(
    family: str,
    count: int | None = None,
    *,
    dimension: int | None = None,
    time: float | None = None,
    seed: int = 0,
) -> Answer:
    """The `hyperplanes` of a family, such as "random" with a `count` or "shi" with a `dimension`."""
    return ask("make", effort=Effort(seed, time), family=family, count=count, dimension=dimension)
