"""The server under load on loopback. The clients run on the same cores."""

from collections.abc import Iterator
from pathlib import Path

from harness import RELEASE, Result, example

# Behind a proxy that names no addresses, all visitors share one, as a class behind its router does.
ONE_ADDRESS = ("--public-url", "https://games.example")


def run(scratch: Path) -> Iterator[Result]:
    load = example("load", RELEASE / "partita", scratch / "games.db", 1000).json()
    yield Result(
        "p99 from a move to the opponent's board, 1,000 games at a move a second",
        load["p99"],
        megabytes=load["megabytes"],
    )
    for cookies, hogs in [("kept", "four visitors"), ("new", "four who keep changing cookies")]:
        data = scratch / f"{cookies}.db"
        load = example("load", RELEASE / "partita", data, 100, cookies, *ONE_ADDRESS).json()
        name = f"p99 of a move in 100 games, while {hogs} at their address send the slowest requests"
        yield Result(name, load["p99"], megabytes=load["megabytes"])
        yield Result("p99 of drawing those moves", load["drawing"]["p99"])
