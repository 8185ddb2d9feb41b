"""Shapes, arrays and tables as the GeoJSON and CSV that the map reader takes."""

import csv
import io
import json
import math
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from ._data import Error, FileName


class Shaped(Protocol):
    @property
    def __geo_interface__(self) -> Any: ...


Layer: TypeAlias = FileName | Shaped | Mapping[str, Any] | Iterable[Any]

_POLYGONS = ("region", "allowed")


def source(role: str, layer: Any) -> tuple[str, bytes]:
    """A layer's name for messages, and its bytes."""
    if isinstance(layer, str | os.PathLike):
        return os.fspath(layer), Path(layer).read_bytes()
    return role, _text(role, layer).encode()


def _text(role: str, layer: Any) -> str:
    if _is_shape(layer):
        return _geojson({**_shape(layer), **_crs(layer)})
    if hasattr(layer, "items"):
        columns = {str(name): list(column) for name, column in layer.items()}
        if len({len(column) for column in columns.values()}) > 1:
            raise Error(f"{role}: the columns differ in length")
        return _csv(columns, zip(*columns.values(), strict=True))
    rows = layer.tolist() if hasattr(layer, "tolist") else list(layer)
    if rows and all(map(_is_shape, rows)):
        return _geojson({"type": "FeatureCollection", "features": [_feature(_shape(row)) for row in rows]})
    widths = (2, 3) if role == "demand" else (2,)
    found = {len(row) if hasattr(row, "__len__") else 0 for row in rows} or {2}
    if len(found) > 1 or not found.issubset(widths):
        shape = "x, y and perhaps a weight" if role == "demand" else "x and y"
        raise Error(f"{role}: an array needs a row of {shape} for each point")
    if role in _POLYGONS:
        ring = [[float(x), float(y)] for x, y in rows]
        return _geojson({"type": "Polygon", "coordinates": [ring + ring[:1]]})
    return _csv(["x", "y", "weight"][: found.pop()], rows)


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


def _crs(layer: Any) -> dict[str, Any]:
    """GeoPandas keeps the system of a frame beside its `__geo_interface__`."""
    crs = getattr(layer, "crs", None)
    if crs is None or not hasattr(crs, "to_epsg"):
        return {}
    code = crs.to_epsg()
    return {"crs": {"type": "name", "properties": {"name": f"EPSG:{code}" if code else crs.to_proj4()}}}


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
    # With an exponent, 1.234 cannot be taken for a thousand and more.
    return ("" if math.isnan(value) else f"{value:.16e}") if isinstance(value, float) else value
