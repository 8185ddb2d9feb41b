"""Each game's positions and moves as arrays of a fixed shape."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._data import Error
from ._game import Game

Floats = NDArray[np.float32]

# A move that is illegal by coincidence is shifted by less than this share of the board.
NUDGE = 1e-4
# The most numbers in an observation.
MAX_NUMBERS = 10_000_000


def _floats(texts: list[str]) -> list[float]:
    return [float(Fraction(text)) for text in texts]


def _box(low: float, high: float, *shape: int) -> spaces.Box:
    if np.prod(shape, dtype=float) > MAX_NUMBERS:
        raise Error(f"an observation of shape {shape} is past the limit of {MAX_NUMBERS} numbers", "limit")
    return spaces.Box(low, high, shape, np.float32)


def _checked(action: Any, space: spaces.Box) -> list[float]:
    values = np.asarray(action, dtype=float)
    if values.shape != space.shape or not np.isfinite(values).all():
        raise ValueError(f"an action is {space.shape[0]} finite numbers, and this is {action!r}")
    return [float(value) for value in np.clip(values, space.low, space.high)]


class Encoding(ABC):
    """It is made for one game, and follows that game's moves."""

    observations: spaces.Space[Any]
    actions: spaces.Space[Any]

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def observe(self, seat: int) -> Any: ...

    @abstractmethod
    def act(self, action: Any) -> None:
        """Raises `Error` for an illegal move, and `ValueError` for what is no action."""


class Regions(Encoding):
    """A row for each move: its seat from the observer's, whether it is a boundary, and its numbers."""

    actions: spaces.Box

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        rules = game.record["rules"]
        if rules.get("seconds") or rules.get("move_seconds") or rules["tally"] == "mean_over_time":
            raise Error("an environment has no clock, so its rules cannot use time")
        self.seats, self.dimension = rules["players"], rules["dimension"]
        self.shape = (self.seats * rules["moves_each"], self.seats + self.dimension + 2)
        self.observations = _box(-np.inf, np.inf, *self.shape)
        self.actions = _box(-1, 1, self.dimension + 2)

    def observe(self, seat: int) -> Floats:
        rows = np.zeros(self.shape, np.float32)
        for number, move in enumerate(self.game.record["moves"]):
            word, *texts = move.split()
            numbers = np.array(_floats(texts))
            if word == "boundary":
                numbers /= np.linalg.norm(numbers[:-1])
            rows[number, (number - seat) % self.seats] = 1
            rows[number, self.seats : self.seats + 1 + len(numbers)] = [word == "boundary", *numbers]
        return rows

    def act(self, action: Any) -> None:
        kind, *numbers = _checked(action, self.actions)
        # The tangent opens the interval out to the whole line, and leaves its middle nearly as it is.
        far = [f"{np.tan(1.5 * number) / 1.5:.6g}" for number in numbers]
        if kind > 0:
            self.game.play("boundary", *(f"{number:.6g}" for number in numbers[:-1]), far[-1], nudge=NUDGE)
        else:
            self.game.play("point", *far[:-1], nudge=NUDGE)


class Voronoi(Encoding):
    """For each seat from the observer's, a row for each point: 1 once it is played, and its place."""

    actions: spaces.Box

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        rules = game.record["rules"]
        sides = rules["board"].get("box") or rules["board"].get("torus")
        corners = np.array(
            list(map(_floats, [["0"] * len(sides), sides] if sides else rules["board"]["polygon"]))
        )
        self.low, self.size = corners.min(axis=0), np.ptp(corners, axis=0)
        self.shape = (len(rules["points"]), max(rules["points"]), 1 + len(self.low))
        self.observations = _box(0, 1, *self.shape)
        self.actions = _box(0, 1, len(self.low))

    def observe(self, seat: int) -> Floats:
        rows = np.zeros(self.shape, np.float32)
        for owner, points in enumerate(self.game.state["position"]["sites"]):
            for number, point in enumerate(points):
                rows[owner - seat, number] = [1, *np.clip((_floats(point) - self.low) / self.size, 0, 1)]
        return rows

    def act(self, action: Any) -> None:
        # Just inside, since rounding could put the very edge off the board.
        shares = np.clip(_checked(action, self.actions), 1e-9, 1 - 1e-9)
        at = (f"{x:.15g}" for x in self.low + shares * self.size)
        self.game.play("point", *at, nudge=NUDGE * self.size.min())


class GiveTake(Encoding):
    """The actions are the lines, `take +`, `take -`, and under a budget one more pebble for each cell."""

    actions: "spaces.Discrete[np.int64]"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        rules, position = game.record["rules"], game.state["position"]
        self.cells, self.lines = list(position["pebbles"]), len(rules["hyperplanes"])
        self.draft = [1] * len(self.cells)
        self.spare = 0 if position["placed"] else rules["budget"] - len(self.cells)
        self.count = self.lines + 2 + (len(self.cells) if "budget" in rules else 0)
        self.actions = spaces.Discrete(self.count)
        numbers = _box(0, np.inf, len(self.cells) + self.lines + 2)
        mask = spaces.Box(0, 1, (self.count,), np.int8)
        self.observations = spaces.Dict({"observation": numbers, "action_mask": mask})
        if not position["placed"]:
            self._place()

    def _legal(self) -> range:
        if self.spare:
            return range(self.lines + 2, self.count)
        return range(self.lines, self.lines + 2) if self.game.turn == 0 else range(self.lines)

    def _place(self) -> None:
        if not self.spare:
            self.game.play("place", *(f"{cell}={n}" for cell, n in zip(self.cells, self.draft, strict=True)))

    def observe(self, seat: int) -> dict[str, Any]:
        position = self.game.state["position"]
        pebbles = self.draft if self.spare else position["pebbles"].values()
        named = [line + 1 == position["named"] for line in range(self.lines)]
        mask = np.zeros(self.count, np.int8)
        mask[self._legal()] = seat == self.game.turn
        numbers = np.array([*pebbles, *named, position["rounds_left"], self.spare], np.float32)
        return {"observation": numbers, "action_mask": mask}

    def act(self, action: Any) -> None:
        if action not in range(self.count):
            raise ValueError(f"an action is a whole number below {self.count}, and this is {action!r}")
        if action not in self._legal():
            raise Error(f"action {action} is not in the mask", "masked")
        index = int(action) - self.lines
        if index < 0:
            self.game.play("line", int(action) + 1)
        elif index < 2:
            self.game.play("take", "+-"[index])
        else:
            self.draft[index - 2] += 1
            self.spare -= 1
            self._place()


def encoding_of(game: Game) -> Encoding:
    kinds: dict[str, type[Encoding]] = {"regions": Regions, "voronoi": Voronoi, "give_take": GiveTake}
    return kinds[game.state["game"]](game)
