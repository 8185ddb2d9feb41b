"""The best K of a list, proved: beside spopt and HiGHS on public problems, and alone on a very large city.

Our times are for the whole command, reading its files included. The peers' leave out starting Python and
its imports.
"""

import csv
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import osmium
import pulp
import pyproj
import shapely
from harness import Result, Run, data_set, partita, timed
from numpy.typing import NDArray
from scipy import optimize, sparse
from scipy.sparse import csgraph
from spopt.locate import PMedian

Floats = NDArray[np.float64]
NOT_WALKED = {"motorway", "motorway_link", "construction", "proposed", "abandoned", "raceway", "busway"}
# Whether the old clinics stay, the reach in metres, and the count.
COVERINGS = [(True, 800, 50), (False, 900, 30), (False, 1200, 20), (False, 1200, 40)]
# The city's junctions along a side, the metres between them, and a reach that covers about two thirds.
JUNCTIONS, BLOCK, REACH = 1000, 50, 2500


def write_table(path: Path, header: str, rows: Iterable[Iterable[object]]) -> Path:
    with path.open("w", newline="") as file:
        file.write(header + "\n")
        csv.writer(file).writerows(rows)
    return path


def write_costs(path: Path, costs: Floats, farthest: float = np.inf) -> Path:
    customers, sites = np.nonzero(costs <= farthest)
    rows = zip(customers.tolist(), sites.tolist(), costs[customers, sites].tolist(), strict=True)
    return write_table(path, "from_id,to_id,cost", rows)


def proved(*arguments: object, repeat: int = 1) -> Run:
    run = partita("sites", "best", *arguments, repeat=repeat)
    assert run.json()["proved"], arguments
    return run


def pmed(path: Path) -> tuple[Floats, int]:
    """The costs and the count of a problem of the OR-Library."""
    size, _, count, *edges = map(int, path.read_text().split())
    lengths = np.zeros((size, size))
    for a, b, length in zip(edges[::3], edges[1::3], edges[2::3], strict=True):
        lengths[a - 1, b - 1] = lengths[b - 1, a - 1] = length
    return csgraph.shortest_path(sparse.csr_matrix(lengths)), count


def medians(folder: Path, scratch: Path) -> Iterator[Result]:
    optima = dict(line.split() for line in (folder / "pmedopt.txt").read_text().strip().splitlines()[1:])
    seconds = 0.0
    for name, optimum in optima.items():
        costs, count = pmed(folder / f"{name}.txt")
        table = write_costs(scratch / "costs.csv", costs)
        run = proved("--costs", table, "--objective", "median", "--count", count)
        assert run.json()["value"] == int(optimum), name
        seconds += run.seconds
    costs, count = pmed(folder / "pmed6.txt")
    solver = pulp.HiGHS(msg=False, gapRel=0)
    model, peer = timed(
        lambda: PMedian.from_cost_matrix(costs, np.ones(len(costs)), count).solve(solver, results=False)
    )
    assert round(model.problem.objective.value()) == int(optima["pmed6"])
    yield Result(f"All {len(optima)} p-median problems", seconds, "spopt and HiGHS, the sixth alone", peer)


def walkable(path: Path) -> Floats:
    """The segments of an extract that can be walked, as pairs of longitude and latitude."""
    segments = []
    for way in osmium.FileProcessor(str(path)).with_locations():
        if not isinstance(way, osmium.osm.Way) or way.tags.get("highway", "proposed") in NOT_WALKED:
            continue
        if way.tags.get("foot", way.tags.get("access")) not in ("no", "private"):
            nodes = [(node.lon, node.lat) if node.location.valid() else None for node in way.nodes]
            segments += [(a, b) for a, b in pairwise(nodes) if a and b and a != b]
    return np.array(segments)


def walking_costs(extract: Path, points: Floats) -> Floats:
    """Metres between all the points: straight to the nearest street, along the streets, and straight on."""
    plane = pyproj.Proj(proj="aeqd", lon_0=points[0, 0], lat_0=points[0, 1], ellps="WGS84")
    corners, ends = np.unique(walkable(extract).reshape(-1, 2), axis=0, return_inverse=True)
    ends = np.unique(np.sort(ends.reshape(-1, 2)), axis=0)
    places = np.column_stack(plane(*corners.T))
    lines = shapely.linestrings(places[ends])
    lengths = shapely.length(lines)
    streets = sparse.coo_matrix((lengths, ends.T), shape=(len(places),) * 2)
    piece = csgraph.connected_components(streets, directed=False)[1][ends[:, 0]]
    kept = np.flatnonzero(np.bincount(piece, lengths)[piece] >= min(lengths.sum() / 100, 10_000))
    homes = shapely.points(*plane(*points.T))
    edge = kept[shapely.STRtree(lines[kept]).nearest(homes)]
    along = shapely.line_locate_point(lines[edge], homes)
    # Each point's foot becomes a node, joined to both ends of its segment.
    feet = len(places) + np.arange(len(points))
    joins = (np.r_[ends[:, 0], feet, feet], np.r_[ends[:, 1], ends[edge, 0], ends[edge, 1]])
    weights = np.r_[lengths, along, lengths[edge] - along] + 1e-9
    graph = sparse.csr_matrix((weights, joins), shape=(feet[-1] + 1,) * 2)
    between = np.array([csgraph.dijkstra(graph, directed=False, indices=foot)[feet] for foot in feet])
    between = np.where(edge[:, None] == edge, np.minimum(between, abs(along[:, None] - along)), between)
    legs = shapely.distance(homes, lines[edge])
    costs: Floats = between + legs[:, None] + legs
    np.fill_diagonal(costs, 0)
    return costs


def most_covered(costs: Floats, weights: Floats, old: list[int], reach: float, count: int) -> float:
    """The maximal covering problem, by HiGHS, on the customers who are not yet covered."""
    is_covered = (costs[:, old] <= reach).any(axis=1)
    needy = ~is_covered & (weights > 0)
    covers = sparse.csr_matrix(costs[needy] <= reach, dtype=float)
    customers, sites = covers.shape
    rows = sparse.bmat([[-covers, sparse.eye(customers)], [np.ones((1, sites)), None]])
    best = optimize.milp(
        np.r_[np.zeros(sites), -weights[needy]],
        constraints=optimize.LinearConstraint(rows, ub=np.r_[np.zeros(customers), count]),
        integrality=np.r_[np.ones(sites), np.zeros(customers)],
        bounds=(0, 1),
        options={"mip_rel_gap": 0},
    )
    return float(weights[is_covered].sum() - best.fun)


def porto_alegre(folder: Path, scratch: Path) -> Iterator[Result]:
    extract, hexagons, clinics = (folder / name for name in ("poa_osm.pbf", "poa_hexgrid.csv", "clinics.csv"))
    rows = list(csv.DictReader(hexagons.read_text().splitlines()))
    weights = np.array([float(row["population"]) for row in rows])
    names = [row["id"] for row in rows]
    old = [names.index(row["id"]) for row in csv.DictReader(clinics.read_text().splitlines())]
    points = np.array([[float(row["lon"]), float(row["lat"])] for row in rows])
    costs, routing = timed(lambda: walking_costs(extract, points))
    value, solving = timed(lambda: most_covered(costs, weights, old, 800, 20))
    files = ["--roads", extract, "--mode", "walk", "--demand", hexagons, "--sites", clinics]
    run = proved(*files, "--objective", "cover", "--within", 800, "--count", 20, repeat=3)
    assert abs(run.json()["value"] / value - 1) < 0.01
    yield Result("Porto Alegre, from its extract to 20 clinics", run.seconds, "a script", routing + solving)

    demand = write_table(scratch / "demand.csv", "id,weight", enumerate(weights.tolist()))
    sites = write_table(scratch / "sites.csv", "id", ([site] for site in old))
    for has_old, reach, count in COVERINGS:
        table = write_costs(scratch / "costs.csv", costs, reach)
        files = ["--costs", table, "--demand", demand, *(["--sites", sites] if has_old else [])]
        run = proved(*files, "--objective", "cover", "--within", reach, "--count", count)
        value, peer = timed(lambda: most_covered(costs, weights, old * has_old, reach, count))  # noqa: B023
        assert run.json()["value"] == round(value)
        name = f"Porto Alegre, {count} {'more ' * has_old}within {reach:,} m"
        yield Result(name, run.seconds, "HiGHS", peer)


def write_places(scratch: Path, name: str, count: int, seed: int) -> Path:
    """Points of the city: half spread evenly, and half about twelve centres."""
    rng = np.random.default_rng(seed)
    side = JUNCTIONS * BLOCK
    centres = np.random.default_rng(0).uniform(0.15 * side, 0.85 * side, (12, 2))
    near = centres[rng.integers(12, size=count)] + rng.normal(0, 0.05 * side, (count, 2))
    points = np.where(rng.random((count, 1)) < 0.5, near.clip(0, side), rng.uniform(0, side, (count, 2)))
    table = np.c_[points.round(1), rng.integers(1, 20, count)]
    if name == "demand":
        return write_table(scratch / "demand.csv", "x,y,weight", table.tolist())
    return write_table(scratch / f"{name}.csv", "x,y", table[:, :2].tolist())


def write_streets(path: Path) -> Path:
    """A crooked grid that lacks one block in ten."""
    rng = np.random.default_rng(1)
    grid = np.moveaxis(np.indices((JUNCTIONS, JUNCTIONS)), 0, -1) * BLOCK
    grid = grid + rng.integers(-BLOCK // 3, BLOCK // 3, grid.shape)
    lines: list[Any] = []
    for street in [*grid, *grid.swapaxes(0, 1)]:
        pieces = np.split(street, np.flatnonzero(rng.random(JUNCTIONS) < 0.1))
        lines.append([piece.tolist() for piece in pieces if len(piece) > 1])
    features = (
        f'{{"type":"Feature","geometry":{{"type":"MultiLineString","coordinates":{x}}}}}' for x in lines
    )
    path.write_text(f'{{"type":"FeatureCollection","features":[{",".join(features)}]}}')
    return path


def town(scratch: Path, customers: int, candidates: int) -> list[object]:
    return [
        *("--crs", "plane", "--goal", "demand"),
        *("--demand", write_places(scratch, "demand", customers, 2)),
        *("--candidates", write_places(scratch, "candidates", candidates, 3)),
        *("--sites", write_places(scratch, "sites", 50, 4)),
    ]


def city(scratch: Path, sizes: Iterable[int] = (100_000, 1_000_000)) -> Iterator[Result]:
    run = proved(*town(scratch, 5000, 500), "--count", 20, repeat=3)
    yield Result("Capture, 20 of 500 candidates for 5,000 customers", run.seconds)
    streets = write_streets(scratch / "streets.geojson")
    for customers in sizes:
        files = [*town(scratch, customers, 5000), "--roads", streets, "--count", 50, "--gap", 5e-3]
        for objective in ("median", "cover"):
            run = proved(*files, "--objective", objective, "--within", REACH)
            name = f"A city of {customers:,} customers, {objective} to 0.5%"
            yield Result(name, run.seconds, megabytes=run.megabytes)


def run(scratch: Path) -> Iterator[Result]:
    if folder := data_set("pmed"):
        yield from medians(folder, scratch)
    if folder := data_set("porto-alegre"):
        yield from porto_alegre(folder, scratch)
    yield from city(scratch)
