from pathlib import Path
from typing import Any

import geopandas
import numpy as np
import pandas
import partita
import pytest
import shapely
from conftest import command
from partita import sites

REGION, SHOPS, HOMES = (f"examples/sites/{name}" for name in ["island.geojson", "shops.csv", "homes.csv"])
FILES = f"--region {REGION} --sites {SHOPS} --demand {HOMES}"


def areas(answer: partita.Answer) -> list[float]:
    return [site["area"] for site in answer["sites"]]


def test_files_and_tables_answer_as_the_commands_do() -> None:
    want = command(f"sites catchments {FILES}")
    assert sites.catchments(REGION, SHOPS, demand=HOMES) == want
    assert sites.catchments(REGION, pandas.read_csv(SHOPS), demand=pandas.read_csv(HOMES)) == want
    best = sites.best(REGION, SHOPS, demand=HOMES, goal="demand", for_owner="Larder", min_distance=300)
    assert best == command(f"sites best {FILES} --goal demand --for Larder --min-distance 300")


def test_shapes_and_arrays_agree() -> None:
    square, points = shapely.box(0, 0, 4, 1), np.array([[1, 0.5], [2, 0.5]])
    regions: list[Any] = [square, square.__geo_interface__, [square], np.array(square.exterior.coords[:4])]
    shops: list[Any] = [points, shapely.points(points), {"x": [1, 2], "y": points[:, 1]}, points.tolist()]
    for region, shop in zip(regions, shops, strict=True):
        answer = sites.catchments(
            region, shop, demand=np.array([[0.125, 0.5, 1.234], [3, 0.5, 2]]), crs="plane"
        )
        assert areas(answer) == pytest.approx([1.5, 2.5])
        assert [site["demand"] for site in answer["sites"]] == [1.234, 2]
    assert sites.defend(square, crs="plane")["kept"] == pytest.approx(2, rel=0.01)


def test_frames_go_in_with_their_own_systems_and_come_out(tmp_path: Path) -> None:
    want = sites.catchments(REGION, SHOPS)
    points = shapely.points([[float(x) for x in site["at"]] for site in want["sites"]])
    shops = geopandas.GeoDataFrame(
        {"opened": pandas.Timestamp(0), "size": np.nan}, range(len(points)), geometry=points, crs=4326
    )
    island = geopandas.read_file(REGION)
    answer = sites.catchments(island.to_crs(island.estimate_utm_crs()), shops.to_crs(3857))
    assert areas(answer) == pytest.approx(areas(want), rel=1e-3)
    assert list(geopandas.GeoDataFrame.from_features(answer)["area"]) == areas(answer)
    answer.save(tmp_path / "cells.csv")
    assert len(pandas.read_csv(tmp_path / "cells.csv")) == len(points) and answer._repr_svg_()


def test_bad_layers_are_named() -> None:
    square = shapely.box(0, 0, 1, 1)
    with pytest.raises(partita.Error, match="sites: an array needs a row of x and y"):
        sites.catchments(square, np.zeros((2, 5)))
    with pytest.raises(partita.Error, match="sites"):
        sites.catchments(square, np.array([[0.5, 0.5], [np.nan, 0.5]]))
    with pytest.raises(TypeError, match="goal"):
        sites.catchments(square, [[0, 0]], goal="area")  # type: ignore[call-arg]


TOWN = {
    "roads": "examples/town/streets.geojson",
    "sites": "examples/town/clinics.csv",
    "demand": "examples/town/homes.csv",
}


def test_questions_on_streets_answer_as_the_commands_do(tmp_path: Path) -> None:
    plain = " ".join(f"--{flag} {name}" for flag, name in TOWN.items())
    who = tmp_path / "who.csv"
    lots = "examples/town/lots.csv"
    town, files = {**TOWN, "candidates": lots}, f"{plain} --candidates {lots}"
    best = sites.best(**town, objective="cover", within="8min", count=2, curve=True, assignments=who)
    assert best == command(f"sites best {files} --objective cover --within 8min --count 2 --curve")
    assert pandas.read_csv(who).dropna(subset="site")["residents"].sum() == best["value"]
    assert sites.close(**TOWN, objective="center") == command(f"sites close {plain} --objective center")
    fewest = sites.fewest(**town, within=900, share=0.9, certificate=True)
    assert fewest == command(f"sites fewest {files} --within 900 --share 0.9 --certificate")
    assert "count_bound" in partita.verify(fewest)["checked"]


def test_a_matrix_goes_by_position_whatever_the_ids() -> None:
    costs = np.array([[9, 1, 5], [2, 7, np.nan], [8, np.inf, 3]])
    layers = {"sites": {"id": ["old"]}, "demand": {"id": [7, 8, 9], "weight": [1, 1, 4]}}
    answer = sites.best(**layers, costs=costs, candidates={"name": ["a", "b"]}, objective="median")
    assert (answer["chosen"], answer["value"], answer["before"]) == ([2], 19, 43)
    assert sites.best(**layers, costs=costs, objective="median")["value"] == 19
    assert sites.best(costs=costs, objective="center")["chosen"] == [1]
    with pytest.raises(partita.Error, match="has 2 rows, but demand has 3"):
        sites.best(**layers, costs=costs[:2], objective="median")


def test_a_system_is_a_number_a_name_or_a_frames_own() -> None:
    shops, homes = np.array([[500_000, 5_400_000]]), np.array([[500_300, 5_400_400]])
    own = geopandas.GeoSeries(shapely.points(shops), crs=25832).crs
    for crs in [25832, "EPSG:25832", own, own.to_wkt()]:
        answer = sites.catchments(sites=shops, demand=homes, crs=crs)
        assert answer["total_cost"] == pytest.approx(500 / 0.9996, rel=1e-6)


def test_a_missing_file_is_the_usual_error() -> None:
    with pytest.raises(FileNotFoundError, match=r"nowhere\.csv"):
        sites.catchments(REGION, "nowhere.csv")
