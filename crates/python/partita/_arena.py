"""Matches and tournaments in this process."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from . import _native
from ._answer import Answer, answer_of
from ._data import Data, Effort, FileName, text_of
from ._game import rules_of

# It loads the native module alone, so that a bot starts quickly.
_KEEP = "import sys; sys.path.insert(0, sys.argv[1]); import _native; sys.exit(_native.keep(sys.argv[2:]))"


def supervisor() -> list[str]:
    """The command that watches over a bot, and ends all that it started."""
    return [sys.executable, "-I", "-S", "-c", _KEEP, str(Path(_native.__file__).parent)]


def home_of(plan: Data) -> Path:
    """The folder that the paths in a plan start from."""
    return (Path(plan).parent if isinstance(plan, str | os.PathLike) else Path()).absolute()


@contextmanager
def opened(plan: Data, out: FileName | None) -> Iterator[_native.Tournament]:
    text, named = text_of(plan), None
    # The native reader says what is wrong with a plan that has no rules to find.
    with suppress(ValueError, LookupError, TypeError):
        named = json.loads(text)["rules"]
    rules = rules_of(named, home_of(plan)) if isinstance(named, str) else None
    with closing(_native.Tournament(text, rules, out)) as games:
        yield games


def report_of(games: _native.Tournament) -> Answer:
    return answer_of(games.report(), json.loads(games.plan())["seed"])


def tournament(
    plan: Data, *, out: FileName | None = None, threads: int | None = None, time: float | None = None
) -> Answer:
    """Plays a tournament file, or a mapping with its keys.

    The folder `out` keeps the results and the records, and a later call resumes from it.
    """
    effort = Effort(time=time, threads=threads)
    with opened(plan, out) as games:
        games.finish(supervisor(), home_of(plan), effort)
        return report_of(games)


def match(
    rules: Data,
    seats: Sequence[str],
    *,
    games: int = 100,
    move_ms: int | None = None,
    start_ms: int | None = None,
    nodes: int | None = None,
    sprt: tuple[float, float] | None = None,
    seed: int = 0,
    deal: str = "random",
    out: FileName | None = None,
    threads: int | None = None,
    time: float | None = None,
) -> Answer:
    """Plays `games` between seats such as "engine:2" or "exec:python3 bot.py": `wins`, `draws` and `elo`."""
    limits = {"games": games, "move_ms": move_ms, "nodes": nodes, "sprt": sprt, "seed": seed, "deal": deal}
    limits |= {} if start_ms is None else {"start_ms": start_ms}
    rules = os.fspath(rules) if isinstance(rules, os.PathLike) else rules
    return tournament({"rules": rules, "players": seats, **limits}, out=out, threads=threads, time=time)
