"""Shapes, arrays and tables as the GeoJSON and CSV that the map reader takes."""

import csv
import io
import json
import math
import os
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeAlias

from ._data import Error, FileName


class Shaped(Protocol):
    @property
    def __geo_interface__(self) -> Any: ...


Layer: TypeAlias = FileName | Shaped | Mapping[str, Any] | Iterable[Any]

_POLYGONS = ("region", "allowed")


def source(role: str, layer: Any) -> tuple[str, bytes | None]:
    """A layer's name for messages, and its bytes. A file has none here, since the reader opens it by name."""
    if isinstance(layer, str | os.PathLike):
        return os.fspath(layer), None
    return role, _text(role, layer).encode()


def _text(role: str, layer: Any) -> str:
    if _is_shape(layer):
        return _geojson({**_shape(layer), **_crs(layer)})
    if role == "costs" and is_matrix(layer):
        return _matrix(layer)
    if (columns := _columns(layer)) is not None:
        if len({len(column) for column in columns.values()}) > 1:
            raise Error(f"{role}: the columns differ in length")
        return _csv(columns, zip(*columns.values(), strict=True))
    rows = _listed(layer)
    if rows and all(map(_is_shape, rows)):
        return _collection(_feature(_shape(row)) for row in rows)
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = list(dict.fromkeys(name for row in rows for name in row))
        return _csv(map(str, names), (map(row.get, names) for row in rows))
    if role == "costs":
        raise Error("costs: give a table with a row for each pair, or a NumPy matrix")
    return _lines(rows) if role == "roads" else _points(role, rows)


def _listed(values: Any) -> list[Any]:
    return list(values.tolist() if hasattr(values, "tolist") else values)


def _columns(layer: Any) -> dict[str, list[Any]] | None:
    """The columns of a dict, a pandas or Polars frame, an Arrow table or a NumPy array with named fields."""
    if hasattr(layer, "to_pydict"):
        layer = layer.to_pydict()
    if hasattr(layer, "items"):
        return {str(name): list(column) for name, column in layer.items()}
    names = getattr(layer, "columns", None) or getattr(getattr(layer, "dtype", None), "names", None)
    return {str(name): _listed(layer[name]) for name in names} if names else None


def _points(role: str, rows: list[Any]) -> str:
    widths = (2, 3) if role == "demand" else (2,)
    found = {len(row) if hasattr(row, "__len__") else 0 for row in rows} or {2}
    if len(found) > 1 or not found.issubset(widths):
        shape = "x, y and perhaps a weight" if role == "demand" else "x and y"
        raise Error(f"{role}: an array needs a row of {shape} for each point")
    if role in _POLYGONS:
        ring = [[float(x), float(y)] for x, y in rows]
        return _geojson({"type": "Polygon", "coordinates": [ring + ring[:1]]})
    return _csv(["x", "y", "weight"][: found.pop()], rows)


def _lines(rows: list[Any]) -> str:
    try:
        lines = [[[float(x), float(y)] for x, y in line] for line in rows]
    except (TypeError, ValueError):
        raise Error("roads: give lines, each as a shape or as a list of x and y") from None
    return _collection(_feature({"type": "LineString", "coordinates": line}) for line in lines)


def _matrix(costs: Any) -> str:
    """A row for each demand point and a column for each site, as a table of pairs whose ids count from 1."""
    if costs.ndim != 2 or not hasattr(costs, "tolist") or costs.dtype.kind not in "iuf":
        raise Error(
            "costs: a matrix needs numbers, in a row for each demand point and a column for each site"
        )
    if (costs < 0).any():
        row, column = (int(indices[0]) for indices in (costs < 0).nonzero())
        raise Error(f"costs[{row}, {column}] is negative ({costs[row, column]})")
    # The reader takes nan, inf and a masked entry's None for no way.
    rows = (
        "".join([f"{demand},{site},{cost}\n" for site, cost in enumerate(row, 1)])
        for demand, row in enumerate(costs.tolist(), 1)
    )
    return "from_id,to_id,cost\n" + "".join(rows)


def _is_shape(value: Any) -> bool:
    # Asking a frame for the attribute itself would build all of its features.
    is_geojson = isinstance(value, Mapping) and isinstance(value.get("type"), str)
    return (
        is_geojson
        or hasattr(type(value), "__geo_interface__")
        or "__geo_interface__" in getattr(value, "__dict__", ())
    )


def _shape(value: Any) -> Any:
    return getattr(value, "__geo_interface__", value)


def _feature(shape: Any) -> Any:
    return shape if shape["type"] == "Feature" else {"type": "Feature", "geometry": shape, "properties": {}}


def _collection(features: Iterable[Any]) -> str:
    return _geojson({"type": "FeatureCollection", "features": list(features)})


def _crs(layer: Any) -> dict[str, Any]:
    """GeoPandas keeps the system of a frame beside its `__geo_interface__`."""
    crs = getattr(layer, "crs", None)
    return {"crs": {"type": "name", "properties": {"name": system(crs)}}} if hasattr(crs, "to_epsg") else {}


def system(crs: Any) -> str:
    """The name of a coordinate system that is given as a number, a name or a `pyproj.CRS`."""
    if not hasattr(crs, "to_epsg"):
        return str(crs)
    # A code that is only alike may be on another datum, and a PROJ string may leave the datum out.
    code = crs.to_epsg(min_confidence=100)
    return f"EPSG:{code}" if code else str(crs.to_wkt())


def is_matrix(costs: Any) -> bool:
    return hasattr(costs, "ndim") and not hasattr(costs, "columns")


def _geojson(shape: Any) -> str:
    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else str(value)

    try:
        return json.dumps(shape, default=plain, allow_nan=False)
    except ValueError:
        # NaN stands for a missing value, which JSON calls null.
        return json.dumps(json.loads(json.dumps(shape, default=plain), parse_constant=lambda _: None))


def _csv(header: Iterable[str], rows: Iterable[Iterable[Any]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: Any) -> Any:
    if not isinstance(value, float):
        return value
    # A column of ids turns to floats in pandas when one is missing, and must still match as text.
    if value.is_integer() and abs(value) < 2**53:
        return int(value)
    # With an exponent, 1.234 cannot be taken for a thousand and more.
    return "" if math.isnan(value) else f"{value:.16e}"
