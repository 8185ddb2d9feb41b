"""Prints the tables of docs/engines.md: `strength`, `levels` or `balance`, for some presets or for all."""

import sys
from itertools import pairwise
from typing import Any

from harness import partita

RATED = ["regions", "regions-3d", "voronoi-alternate"]
BALANCED = [*RATED, "regions-1d", "regions-4d", "voronoi-lakes", "voronoi-palace"]
LADDER = ["random", *(f"engine:{level}" for level in range(1, 6))]


def match(preset: str, first: str, second: str, games: int, ms: int = 100) -> Any:
    seats = ["--seat", first, "--seat", second]
    report = partita("match", preset, *seats, "--games", games, "--move-ms", ms, "--seed", 1).json()
    assert report["games"] == games and report["forfeits"] == [0, 0]
    return report


def score(preset: str, first: str, second: str, games: int) -> str:
    return f"{match(preset, first, second, games)['players'][0]['score']:.1%}"


def strength(preset: str) -> list[str]:
    return [score(preset, "engine", other, 400) for other in ("random", "greedy")]


def levels(preset: str) -> list[str]:
    return [score(preset, upper, lower, 100) for lower, upper in pairwise(LADDER)]


def balance(preset: str) -> list[str]:
    against = (match(preset, "engine", other, 100, 30)["players"][0] for other in ("mirror", "shadow"))
    shares = [", ".join(f"{share:.0%}" for share in player["seat_scores"]) for player in against]
    alone = match(preset, "engine", "engine", 400, 30)
    return [*shares, f"{alone['draws'] / alone['games']:.0%}", f"{alone['seat_scores'][0]:.1%}"]


def main() -> None:
    tables = {"strength": (strength, RATED), "levels": (levels, RATED), "balance": (balance, BALANCED)}
    if len(sys.argv) < 2 or sys.argv[1] not in tables:
        sys.exit(__doc__)
    row, presets = tables[sys.argv[1]]
    for preset in sys.argv[2:] or presets:
        print(f"| `{preset}` | {' | '.join(row(preset))} |", flush=True)


if __name__ == "__main__":
    main()
