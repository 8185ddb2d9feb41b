"""Catchments, and the sites to open or close, on real maps.

A layer is a file's name, an object with `__geo_interface__` or a list of them, GeoJSON as a dict, a table
of columns, or an array with a row of x and y for each point. Coordinates are longitude and latitude
unless `crs` or the layer says otherwise. Each option is the flag of its name.

`costs` may also be a matrix with a row for each point of `demand`, and a column for each of the `sites`,
then each site of `add`, then each of the `candidates`. NaN and infinity mean that there is no way.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from . import _native
from ._answer import Answer, answer_of
from ._data import Effort, FileName, dumps
from ._maps import Layer, is_matrix, source, system

__all__ = ["best", "catchments", "close", "defend", "fewest"]

_Columns: TypeAlias = Mapping[str, str] | None


class _Map(TypedDict, total=False):
    demand: Layer | None
    owner: str | None
    weight: str | None
    x_column: str | None
    y_column: str | None
    sites_columns: _Columns
    demand_columns: _Columns
    crs: Any
    skip_bad_rows: bool
    merge_owners: bool
    roads: Layer | None
    mode: Literal["walk", "bike", "drive"] | None
    cost: Literal["distance", "time"] | None
    costs: Layer | None
    costs_columns: _Columns
    metric: Literal["euclidean", "geodesic"]
    within: float | str | None
    max_distance: float | None
    add: Layer | None
    close: Sequence[str]
    assignments: FileName | None
    time: float | None


class _Effort(_Map, total=False):
    goal: Literal["area", "demand"] | None
    gap: float | None
    seed: int


class _Places(_Effort, total=False):
    min_distance: float
    allowed: Layer | None
    candidates: Layer | None
    candidates_columns: _Columns


class _Count(TypedDict, total=False):
    count: int
    for_owner: str | None


class _Objective(TypedDict, total=False):
    objective: Literal["capture", "cover", "median", "center", "huff"] | None
    huff: str | None
    decay: float
    skip_unreachable: bool


class _Search(_Places, _Count, total=False):
    pass


class _Best(_Search, _Objective, total=False):
    curve: bool
    certificate: bool


class _Fewest(_Places, total=False):
    certificate: bool


class _Close(_Effort, _Count, _Objective, total=False):
    pass


_LAYERS = ("region", "sites", "demand", "add", "allowed", "candidates", "roads", "costs")
_WISH = (
    "goal",
    "gap",
    "min_distance",
    "curve",
    "certificate",
    *_Count.__annotations__,
    *_Objective.__annotations__,
)


def catchments(
    region: Layer | None = None,
    sites: Layer | None = None,
    *,
    huff: str | None = None,
    decay: float = 2.0,
    **options: Unpack[_Map],
) -> Answer:
    """The `area` and `demand` nearest to each of the `sites` and `owners`, and how far people `travel`.

    `huff` names a column of sizes, and adds the shares of a gravity model.
    """
    given = _given(region, sites, options, _Map.__optional_keys__)
    question = {"catchments": {"huff": None if huff is None else {"size": huff, "decay": decay}}}
    return _study(given, question, seed=None)


def best(region: Layer | None = None, sites: Layer | None = None, **options: Unpack[_Best]) -> Answer:
    """Where to open: `at`, the objective's `value`, and a `value_bound` that no choice beats."""
    return _search("best", _given(region, sites, options, _Best.__optional_keys__))


def fewest(
    region: Layer | None = None,
    sites: Layer | None = None,
    *,
    share: float | None = None,
    **options: Unpack[_Fewest],
) -> Answer:
    """The least `count` of new sites that bring a `share` of the demand `within` reach, and where: `at`."""
    return _search("fewest", _given(region, sites, options, _Fewest.__optional_keys__), share=share)


def close(region: Layer | None = None, sites: Layer | None = None, **options: Unpack[_Close]) -> Answer:
    """The sites whose closing hurts least: `closed`, numbered from 1, and the objective's `value`."""
    return _search("close", _given(region, sites, options, _Close.__optional_keys__))


def defend(
    region: Layer | None = None, sites: Layer | None = None, *, rival: int = 1, **options: Unpack[_Search]
) -> Answer:
    """Where to open so as to keep the most once `rival` more sites have: `at`, `kept` and `rival_at`."""
    return _search("defend", _given(region, sites, options, _Search.__optional_keys__), rival=rival)


def _given(
    region: Layer | None, sites: Layer | None, options: Mapping[str, object], known: frozenset[str]
) -> dict[str, Any]:
    """The options that have a value."""
    for name in options.keys() - known:
        raise TypeError(f"unexpected keyword argument `{name}`; the options are {', '.join(sorted(known))}")
    options = {"region": region, "sites": sites, **options}
    return {name: value for name, value in options.items() if value is not None}


def _search(command: str, options: dict[str, Any], **more: object) -> Answer:
    wish = {name.removesuffix("_owner"): options.pop(name) for name in _WISH if name in options}
    return _study(options, {command: {"wish": wish, **more}}, options.pop("seed", 0))


def _study(options: dict[str, Any], question: object, seed: int | None) -> Answer:
    effort = Effort(seed or 0, options.pop("time", None))
    assignments = options.pop("assignments", None)
    options["costs_by_position"] = is_matrix(options.get("costs"))
    files = {role: source(role, options.pop(role)) for role in _LAYERS if role in options}
    options |= {
        name: text(options[name]) for name, text in (("crs", system), ("within", str)) if name in options
    }
    found = _native.study(files, dumps(options), dumps(question), effort)
    if assignments is not None:
        Path(assignments).write_bytes(found.file("assignments.csv") or b"")
    return answer_of(found, seed)
