"""Games that cut up space, played and solved exactly.

Each function takes what its command takes, and returns what the command prints with `--json`.
"""

from . import _native, arrangement, give_take, sites, voronoi
from ._answer import Answer, verify
from ._arena import match, tournament
from ._data import Error
from ._game import Game, presets

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "Error",
    "Game",
    "arrangement",
    "give_take",
    "match",
    "presets",
    "sites",
    "tournament",
    "verify",
    "voronoi",
]
