"""The cells that hyperplanes cut space into. A row `[a1, …, ad, b]` is the hyperplane a·x = b."""

from ._answer import Answer, ask
from ._data import Effort, Rows, arrangement_of

__all__ = ["cells", "count", "formula"]


def count(hyperplanes: Rows) -> Answer:
    """`regions`, `bounded` and `general_position`."""
    return ask("count", arrangement_of(hyperplanes))


def cells(hyperplanes: Rows, *, time: float | None = None) -> Answer:
    """`cells`, each with its `signs` and an exact `point` inside it."""
    return ask("cells", arrangement_of(hyperplanes), Effort(time=time))


def formula(dimension: int, boundaries: int) -> Answer:
    """`regions` and `bounded` for hyperplanes in general position."""
    return ask("formula", dimension=dimension, boundaries=boundaries)
