"""Frames, arrays and files as layers."""

import json
from collections.abc import Iterator
from typing import Any

import geopandas
import numpy as np
import pandas
import partita
import polars
import pytest
import shapely
from partita._maps import source

FILES = "crates/cli/tests/layers"
SQUARE = [(0, 0), (10, 0), (10, 10), (0, 10)]


class Frame:
    """Like a Polars frame, it has `columns` and no `items`, and iterates over its columns."""

    def __init__(self, columns: dict[str, list[float]]) -> None:
        self.columns, self.values = list(columns), columns

    def __getitem__(self, name: str) -> list[float]:
        return self.values[name]

    def __iter__(self) -> Iterator[list[float]]:
        return iter(self.values.values())


def text(role: str, layer: Any) -> list[str]:
    return (source(role, layer)[1] or b"").decode().splitlines()


def areas(**layers: Any) -> list[float]:
    return [site["area"] for site in partita.sites.catchments(**layers)["sites"]]


def test_a_file_is_opened_with_its_layer_and_its_companions() -> None:
    shapefiles = areas(region=f"{FILES}/town.zip", sites=f"{FILES}/shops-feet.shp")
    assert shapefiles == pytest.approx([2850822, 2309919, 2142528], abs=6100)
    package = areas(region=f"{FILES}/study.gpkg:outline", sites=f"{FILES}/study.gpkg:clinics")
    assert package == pytest.approx([2611277, 2014376, 3051842], abs=3200)


@pytest.mark.parametrize(
    "crs",
    [
        "EPSG:27700",
        "+proj=tmerc +lon_0=-1.25 +lat_0=50 +ellps=airy +towgs84=446.4,-125.2,542.1,0.15,0.247,0.842,-20.49",
        "+proj=tmerc +lon_0=-1.25 +lat_0=50 +datum=OSGB36 +units=ft",
    ],
)
def test_a_frame_keeps_its_datum(crs: str) -> None:
    region = geopandas.GeoSeries([shapely.box(-1.01, 51.99, -0.99, 52.01)], crs=4326)
    sites = geopandas.GeoDataFrame(geometry=shapely.points([(-1.005, 52), (-0.995, 52)]), crs=4326)
    # Without the datum the sites would move by over 100 m, and the halves would differ by a third.
    west, east = areas(region=region, sites=sites.to_crs(crs))
    assert west == pytest.approx(east, rel=0.01)


def test_every_kind_of_table_is_read_by_its_columns() -> None:
    columns = {"x": [1.0, 7.0], "y": [5.5, 5.5]}
    records = [{"x": 1, "y": 5.5}, {"y": 5.5, "x": 7}]
    fields = np.array([(1, 5.5), (7, 5.5)], dtype=[("x", int), ("y", float)])
    for table in [columns, pandas.DataFrame(columns), Frame(columns), records, fields]:
        assert areas(region=SQUARE, sites=table, crs="plane") == pytest.approx([40, 60])


def test_a_real_polars_frame() -> None:
    frame = polars.DataFrame({"x": [1.0, 7.0], "y": [5, None], "id": ["01", "02"]})
    assert text("sites", frame) == ["x,y,id", "1,5,01", "7,,02"]


def test_ids_keep_their_text() -> None:
    table = pandas.DataFrame({"from_id": ["007", "1.10"], "to_id": [3.0, 4.0], "cost": [2, np.nan]})
    assert text("costs", table) == ["from_id,to_id,cost", "007,3,2", "1.10,4,"]


def test_a_matrix_has_a_row_for_each_demand_point() -> None:
    costs = np.array([[1.5, np.inf, 0], [np.nan, 2, 7]])
    assert text("costs", costs)[1:] == ["1,1,1.5", "1,2,inf", "1,3,0.0", "2,1,nan", "2,2,2.0", "2,3,7.0"]
    for wrong, cause in [
        (np.array([[1, 2], [-3, 4]]), r"costs\[1, 0\] is negative"),
        (np.ones(3), "a row for each demand point"),
        ([[1, 2], [3, 4]], "a NumPy matrix"),
    ]:
        with pytest.raises(partita.Error, match=cause):
            source("costs", wrong)


def test_roads_are_shapes_or_lists_of_corners() -> None:
    lines = [[[0, 0], [1, 0]], [[1, 0], [1, 1]]]
    for roads in [lines, np.array(lines), shapely.linestrings(lines)]:
        features = json.loads(text("roads", roads)[0])["features"]
        assert [feature["geometry"]["coordinates"] for feature in features] == lines
    with pytest.raises(partita.Error, match="roads: give lines"):
        source("roads", SQUARE)
