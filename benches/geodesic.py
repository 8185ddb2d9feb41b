"""The geodesic metric: catchments on a real coast, exact scoring, and the best point."""

import csv
import json
import math
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from harness import ROOT, Result, data_set, partita, timed
from numpy.typing import NDArray
from pyproj import Transformer
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

# With their opposites, the 16 moves of a king and a knight.
STEPS = [(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (1, -2)]
FORMULA = ROOT / "examples" / "geodesic" / "formula.cnf"


def raster_areas(region: Any, sites: NDArray[np.float64], cells: int) -> NDArray[np.float64]:
    """The usual script: Dijkstra on a grid of `cells` across, good to a percent or two."""
    left, bottom, right, top = region.bounds
    side = max(right - left, top - bottom) / cells
    x, y = np.meshgrid(*(low + side * (np.arange(cells + 4) - 1.5) for low in (left, bottom)))
    land = shapely.contains_xy(region, x, y)
    count = int(land.sum())
    number = np.full(land.shape, -1)
    number[land] = np.arange(count)
    starts, ends, lengths = [], [], []
    for step in STEPS:
        beyond = np.roll(number, step, axis=(0, 1))
        joined = land & (beyond >= 0)
        starts.append(number[joined])
        ends.append(beyond[joined])
        lengths.append(np.full(joined.sum(), math.hypot(*step)))
    pairs = (np.concatenate(starts), np.concatenate(ends))
    graph = coo_array((np.concatenate(lengths), pairs), (count, count)).tocsr()
    homes = KDTree(np.column_stack([x[land], y[land]])).query(sites)[1]
    nearest = dijkstra(graph, directed=False, indices=homes, min_only=True, return_predecessors=True)[2]
    areas: NDArray[np.float64] = np.bincount(nearest[nearest >= 0], minlength=count)[homes] * side**2
    return areas


def assert_alike(ours: list[float], rough: NDArray[np.float64]) -> None:
    assert np.abs(rough - ours).sum() < 0.03 * sum(ours), "the raster disagrees"


def michigan(folder: Path) -> Result:
    files = ("--region", folder / "region.geojson", "--sites", folder / "sites.csv")
    ours = partita("sites", "catchments", *files, "--metric", "geodesic", repeat=3)

    def peer() -> NDArray[np.float64]:
        plane = Transformer.from_crs("EPSG:4326", "+proj=laea +lat_0=45 +lon_0=-86", always_xy=True)
        outline = shapely.union_all(shapely.from_geojson((folder / "region.geojson").read_text()))
        region = shapely.transform(outline.segmentize(0.1), plane.transform, interleaved=False)
        with (folder / "sites.csv").open(encoding="utf-8") as file:
            sites = [plane.transform(row["longitude"], row["latitude"]) for row in csv.DictReader(file)]
        return raster_areas(region, np.array(sites, dtype=float), 1500)

    rough, seconds = timed(peer)
    assert_alike([site["area"] for site in ours.json()["sites"]], rough)
    name = "Geodesic catchments, Michigan airports"
    return Result(name, ours.seconds, "SciPy Dijkstra on a raster", seconds)


def michigan_best(folder: Path) -> Result:
    files = ("--region", folder / "region.geojson", "--sites", folder / "sites.csv")
    ours = partita("sites", "best", *files, "--metric", "geodesic", "--gap", 1e-3)
    assert ours.json()["proved"]
    return Result("Geodesic best site to 0.1%, Michigan airports", ours.seconds)


def archipelago(corners: int, sites: int) -> tuple[Any, dict[str, Any]]:
    """A ragged island with nine lakes, and a position on it."""
    rng = random.Random(1)

    def shore(x: float, y: float, radius: float, count: int) -> list[list[float]]:
        waves = [(pitch, rng.uniform(0, math.tau)) for pitch in (3, 7, 19, 53, 149, 419) if pitch < count / 4]
        angles = np.linspace(0, math.tau, count, endpoint=False)
        radii = radius * (1 + sum(0.35 / k**0.8 * np.sin(k * angles + phase) for k, phase in waves))
        ring = np.column_stack([x + radii * np.cos(angles), y + radii * np.sin(angles)])
        return list(ring.round(6).tolist())

    outer = shore(0, 0, 100, corners // 2)
    holes = [shore(x, y, 11, corners // 18) for x in (-35, 0, 35) for y in (-35, 0, 35)]
    region = shapely.Polygon(outer, holes)
    shapely.prepare(region)
    points: list[list[float]] = []
    while len(points) < sites:
        point = [round(rng.uniform(-140, 140), 6) for _ in range(2)]
        points += [point] if shapely.contains_xy(region, *point) else []
    board = {"polygon": outer, "holes": holes}
    return region, {"board": board, "metric": "geodesic", "sites": [points[::2], points[1::2]]}


def score(scratch: Path) -> Result:
    region, position = archipelago(10_000, 200)
    (scratch / "coast.json").write_text(json.dumps(position))
    ours = partita("voronoi", "score", scratch / "coast.json", repeat=3)
    rough, seconds = timed(lambda: raster_areas(region, np.concatenate(position["sites"]), 1000))
    assert_alike(ours.json()["areas"], rough.reshape(2, -1).sum(axis=1))
    assert ours.json()["error_bound"] < 1e-9 * region.area
    name = "Geodesic score, 10,000 corners and 200 sites"
    return Result(name, ours.seconds, "SciPy Dijkstra on a raster", seconds)


def best(scratch: Path) -> Result:
    (scratch / "island.json").write_text(json.dumps(archipelago(144, 10)[1]))
    ours = partita("voronoi", "best", scratch / "island.json", "--gap", 0.01)
    assert ours.json()["bound"] <= 1.0101 * ours.json()["area"]
    return Result("Geodesic best point to 1%, 144 corners and 10 sites", ours.seconds)


def reduction(scratch: Path) -> Result:
    (scratch / "formula.json").write_text(partita("voronoi", "from-sat", FORMULA).output)
    ours = partita("voronoi", "reply", scratch / "formula.json")
    assert ours.json()["wins"]
    return Result("Geodesic reply on the board of the paper's formula", ours.seconds)


def run(scratch: Path) -> Iterator[Result]:
    if folder := data_set("michigan-airports"):
        yield michigan(folder)
        yield michigan_best(folder)
    yield score(scratch)
    yield best(scratch)
    yield reduction(scratch)
