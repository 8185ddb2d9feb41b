"""The Voronoi game: areas in bulk, the best point, and a whole reply."""

import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import shapely
from harness import Result, example, partita, timed
from numpy.typing import NDArray

Points = NDArray[np.float64]
MILLION = 1_000_000
SQUARE = shapely.box(0, 0, 1, 1)


def scattered(count: int) -> Points:
    return np.random.default_rng(count).random((count, 2)).round(12)


def saved(path: Path, *seats: Points) -> Path:
    path.write_text(json.dumps({"board": {"box": [1, 1]}, "sites": [seat.tolist() for seat in seats]}))
    return path


def areas(layout: str) -> Result:
    ours, spade = (
        min(
            (example("voronoi_areas", method, layout, MILLION) for _ in range(3)), key=lambda run: run.seconds
        )
        for method in ("partita", "spade")
    )
    assert abs(ours.json()["even"] - spade.json()["even"]) < 1e-9, "spade disagrees"
    seconds, peer = ours.json()["seconds"], spade.json()["seconds"]
    return Result(f"Areas of 1,000,000 sites, {layout}", seconds, "spade", peer, ours.megabytes)


def score(scratch: Path) -> Result:
    sites = scattered(MILLION)
    ours = partita("voronoi", "score", saved(scratch / "bulk.json", sites[::2], sites[1::2]), repeat=3)
    assert abs(sum(ours.json()["areas"]) - 1) <= ours.json()["error_bound"] < 1e-8
    name = "`voronoi score`, 1,000,000 sites, with parsing"
    return Result(name, ours.seconds, megabytes=ours.megabytes)


def grid_search(sites: Points, across: int = 40, rounds: int = 10) -> float:
    """The usual script: the area of a new cell at each point of a grid, then ever finer about the best."""

    def gain(point: tuple[float, float]) -> float:
        cells = shapely.voronoi_polygons(shapely.multipoints([point, *sites]), extend_to=SQUARE, ordered=True)
        return float(cells.geoms[0].intersection(SQUARE).area)

    ticks = (np.arange(across) + 0.5) / across
    area, (x, y) = max((gain(point), point) for point in product(ticks, ticks))
    for step in 0.5 ** np.arange(1, rounds + 1) / across:
        around = product(*(np.clip([at - step, at, at + step], 0, 1) for at in (x, y)))
        area, (x, y) = max((gain(point), point) for point in around)
    return area


def best(scratch: Path) -> Result:
    sites = scattered(1000)
    ours = partita("voronoi", "best", saved(scratch / "best.json", sites), repeat=5)
    found, peer = timed(lambda: grid_search(sites))
    assert found <= ours.json()["bound"] <= ours.json()["area"] * 1.0001
    name = "`voronoi best`, 1,000 random sites, with its proof"
    return Result(name, ours.seconds, "Shapely grid search", peer)


def reply(scratch: Path, layout: str, sites: Points) -> Result:
    ours = partita("voronoi", "reply", saved(scratch / "reply.json", sites))
    assert ours.json()["wins"]
    name = f"`voronoi reply`, 100 sites, {layout} (takes {ours.json()['share']:.1%})"
    return Result(name, ours.seconds)


def proof(scratch: Path, name: str, *arguments: object) -> Iterator[Result]:
    ours = partita("voronoi", *arguments)
    assert ours.json()["proved"]
    (scratch / "proof.json").write_text(ours.output)
    checked = partita("verify", scratch / "proof.json")
    assert "certificate" in checked.json()["checked"]
    yield Result(name, ours.seconds, megabytes=ours.megabytes)
    yield Result(f"Verify its certificate of {len(ours.output) / 1e3:,.0f} kB", checked.seconds)


def proofs(scratch: Path) -> Iterator[Result]:
    grid = saved(scratch / "grid.json", np.array(list(product([0.25, 0.75], repeat=2))))
    yield from proof(
        scratch, "`voronoi reply --prove`, 4 points against the grid", "reply", grid, "--certificate"
    )
    yield from proof(
        scratch, "`voronoi value`, 2 points on the square", "value", "--points", 2, "--box", "1,1"
    )
    file = {"board": {"box": [1, 1]}, "metric": "manhattan", "sites": [scattered(100).round(4).tolist()]}
    (scratch / "manhattan.json").write_text(json.dumps(file))
    name = "`voronoi best`, 100 sites under the Manhattan metric"
    yield from proof(scratch, name, "best", scratch / "manhattan.json", "--certificate")


def run(scratch: Path) -> Iterator[Result]:
    yield from map(areas, ("random", "grid"))
    yield score(scratch)
    yield best(scratch)
    ticks = (np.arange(10) + 0.5) / 10
    yield reply(scratch, "random", scattered(100))
    yield reply(scratch, "grid", np.array(list(product(ticks, ticks))))
    yield from proofs(scratch)
