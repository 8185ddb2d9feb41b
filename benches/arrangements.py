"""Counting and ranking the cells of arrangements. The peer needs g++ and CGAL (Debian's libcgal-dev).

Where $PARTITA_RIVAL names another build of partita, it is the peer above the plane.
"""

import os
import random
import subprocess
from collections.abc import Iterator
from math import comb
from pathlib import Path

from harness import RELEASE, ROOT, Result, measure, partita


def make(scratch: Path, family: str, count: int | None, dimension: int = 2) -> Path:
    path = scratch / f"{family}-{count}-{dimension}.txt"
    size = [] if count is None else ["--count", count]
    made = measure(RELEASE / "partita", "arrangement", "make", family, *size, "--dimension", dimension)
    path.write_text(made.output)
    return path


def cgal() -> Path:
    source, program = ROOT / "benches" / "cgal_arrangement.cpp", RELEASE / "cgal_arrangement"
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        flags = ["-std=c++17", "-O3", "-DNDEBUG", "-o", str(program), "-lgmp", "-lmpfr"]
        subprocess.run(["g++", str(source), *flags], check=True)
    return program


def against_cgal(scratch: Path) -> Iterator[Result]:
    lines = make(scratch, "random", 1000)
    peer = measure(cgal(), lines, repeat=2)
    for threads, label in ([], ""), (["--threads", 1], ", one thread"):
        ours = partita("arrangement", "count", lines, *threads, repeat=5)
        assert ours.json()["regions"] == int(peer.output) == 500_501
        name = f"Count the cells of 1,000 lines{label}"
        yield Result(name, ours.seconds, "CGAL Arrangement_2", peer.seconds)


def ranks(scratch: Path) -> Iterator[Result]:
    for family, cells in ("random", 1 + comb(10_001, 2)), ("grid", 5001**2), ("pencil", 20_000):
        ours = partita("give-take", "pebbles", make(scratch, family, 10_000), "--ranks-only")
        answer = ours.json()
        assert answer["cells"] == cells and answer["f"] == cells + sum(answer["ranks"])
        assert family != "grid" or answer["f"] == cells + 2 * 5001 * 2500 * 2501
        assert family != "pencil" or set(answer["ranks"]) == {10_000}
        yield Result(f"Ranks of 10,000 lines, {family}", ours.seconds, megabytes=ours.megabytes)


def count(name: str, path: Path, regions: int | None, *, is_compared: bool = True) -> Result:
    rows = path.read_text().splitlines(keepends=True)
    random.Random(0).shuffle(rows)
    path.write_text("".join(rows))
    ours = partita("arrangement", "count", path, repeat=3 if is_compared else 1)
    assert regions in (None, ours.json()["regions"])
    if not is_compared or not (rival := os.environ.get("PARTITA_RIVAL")):
        return Result(f"Count {name}", ours.seconds, megabytes=ours.megabytes)
    peer = measure(rival, "arrangement", "count", path, "--json", repeat=1 if regions else 3)
    assert peer.json()["regions"] == ours.json()["regions"]
    return Result(f"Count {name}", ours.seconds, "Without symmetry", peer.seconds, ours.megabytes)


def above_the_plane(scratch: Path) -> Iterator[Result]:
    """The regions are those of the OEIS: A000609, A034997 and the order of the Weyl group."""
    yield count(
        "the threshold arrangement of 7 variables", make(scratch, "threshold", None, 7), 8_378_070_864
    )
    for name, family, regions in (
        ("resonance arrangement", "resonance", 419_172_756_930),
        ("root system E", "e", 696_729_600),
    ):
        yield count(f"the {name} in 8 dimensions", make(scratch, family, None, 8), regions, is_compared=False)
    yield count("400 random planes", make(scratch, "random", 400, 3), None)
    yield count("the Linial arrangement in 10 dimensions", make(scratch, "linial", None, 10), None)


def stream(scratch: Path) -> Result:
    ours = measure(RELEASE / "partita", "arrangement", "cells", make(scratch, "random", 100, 3))
    assert ours.output.count("\n") == sum(comb(100, k) for k in range(4))
    return Result("List the 166,751 cells of 100 planes, with points", ours.seconds, megabytes=ours.megabytes)


def run(scratch: Path) -> Iterator[Result]:
    yield from against_cgal(scratch)
    yield from ranks(scratch)
    yield from above_the_plane(scratch)
    yield stream(scratch)
