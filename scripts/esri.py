#!/usr/bin/env python3
"""Holds Esri's codes, and systems written as well-known text, against PROJ.

    scripts/esri.py write          rewrites esri.tsv, datums.tsv and texts.tsv in crates/maps/src/crs
    scripts/esri.py check [STEP]   tries every Esri code, and every EPSG code as a .prj, or one in STEP

It needs what scripts/epsg.py needs. `check` lists what is over 10 m off with no note that says so.
"""

import argparse
import math
import re
import sqlite3
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyproj
from epsg import CREDIT, PROMISE, REFUSED, TABLES, Floats, Partita, admitted, box, carried
from pyproj import CRS, Transformer
from pyproj.exceptions import CRSError, ProjError

AXES = ["", " +axis=wsu", " +axis=swu"]
# A state plane, a national grid with an old datum of each family of projections, and the Paris meridian.
TEXTS = [2227, 26710, 27700, 28992, 31467, 2056, 5514, 27572, 3857, 3035, 3375, 29101, 4230, 4807, 3413, 9377]
DATUMS = """
    SELECT name, code FROM geodetic_datum WHERE auth_name = 'EPSG'
    UNION SELECT alt_name, code FROM alias_name
    WHERE table_name = 'geodetic_datum' AND auth_name = 'EPSG' AND source LIKE 'ESRI%'
"""
BASE = """
    SELECT deprecated, code + 0 FROM geodetic_crs WHERE auth_name = 'EPSG' AND type = 'geographic 2D'
    AND datum_auth_name = 'EPSG' AND datum_code = ? AND code < 32768 ORDER BY deprecated, code + 0
"""


def key(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.removeprefix("D_").lower()).removesuffix("ensemble")


def datums() -> dict[str, int]:
    """For each name of a datum, the code of longitude and latitude on it."""
    database = sqlite3.connect(Path(pyproj.datadir.get_data_dir(), "proj.db"))
    named = [(database.execute(BASE, [datum]).fetchone(), name) for name, datum in database.execute(DATUMS)]
    # Where datums share a name, the last wins: one that is not withdrawn, with the lowest code.
    ranked = sorted((row for row in named if row[0]), reverse=True)
    found = {key(name): int(code) for (_, code), name in ranked}
    # GDAL's name for it.
    return found | {"wgs84": 4326}


def systems(authority: str, step: int = 1) -> Iterator[tuple[int, CRS]]:
    codes = sorted(map(int, pyproj.database.get_codes(authority, "CRS", allow_deprecated=True)))
    for code in codes[::step]:
        crs = CRS.from_authority(authority, code)
        is_earthly = crs.ellipsoid and abs(crs.ellipsoid.semi_major_metre - 6.375e6) < 2e4
        if (crs.is_projected or crs.is_geographic) and is_earthly:
            yield code, crs


def places_in(crs: Any) -> Floats:
    west, south, east, north = box(crs.area_of_use)
    shares = np.array([[0.51, 0.52], [0.4, 0.6], [0.62, 0.41]])
    places = np.array([west, south] + shares * [east - west, north - south])
    places[:, 0] = (places[:, 0] + 180) % 360 - 180
    return places


def projection(crs: Any) -> str:
    """Its PROJ string, with no datum shift and no axes, and with no more digits than matter."""
    text = re.sub(r" \+(towgs84|nadgrids|geoid\w+|vunits|axis|no_defs|type|units=m\b)\S*", "", crs.to_proj4())
    for datum, ellipsoid in {"NAD27": "clrk66", "NAD83": "GRS80", "WGS84": "WGS84"}.items():
        text = text.replace(f"+datum={datum}", f"+ellps={ellipsoid}")
    text = re.sub(r"-?\d+\.\d{10,}", lambda number: f"{float(number[0]):.12g}", text)
    return text + (" +xy_in=grad" if crs.axis_info[0].unit_name == "grad" else "")


def faithful(partita: Partita, crs: Any) -> str | None:
    """A PROJ string by which partita puts the system's points where PROJ does, on its own datum."""
    places, base = places_in(crs), crs.geodetic_crs
    meridian = math.degrees(crs.prime_meridian.longitude * crs.prime_meridian.unit_conversion_factor)
    angles = (places - [meridian, 0]) / math.degrees(base.axis_info[0].unit_conversion_factor)
    given = carried(Transformer.from_crs(base, crs, always_xy=True), angles)
    for axes in AXES:
        found = partita.misses(text := projection(crs) + axes, given, places)
        if found and found[0].max() < 1:
            return text
    return None


def esri_rows(partita: Partita, bases: dict[str, int]) -> Iterator[str]:
    for code, crs in systems("ESRI"):
        try:
            twins = [it for it in crs.get_non_deprecated() if it.to_proj4() == crs.to_proj4()]
            ids = [it.to_json_dict()["id"] for it in twins if it.datum == crs.datum]
            if same := [it["code"] for it in ids if it["authority"] == "EPSG"]:
                yield f"{code}\t{same[0]}"
            elif text := faithful(partita, crs):
                yield f"{code}\t{bases.get(key(crs.datum.name if crs.datum else ''), '')}\t{text}"
        except (CRSError, ProjError):
            continue


def text_rows() -> Iterator[str]:
    """Some systems as texts without codes, each with a point as PROJ places it."""
    for code in TEXTS:
        crs = CRS.from_epsg(code)
        place = places_in(crs)[:1]
        point = carried(Transformer.from_crs(4326, crs, always_xy=True), place)
        numbers = "\t".join(f"{value:.10g}" for value in [*point[0], *place[0]])
        yield f"{crs.to_wkt('WKT1_ESRI')}\t{numbers}"


def write() -> None:
    bases = datums()
    for name, heading, rows in [
        (
            "datums",
            "a datum's name in bare letters, its code",
            [f"{k}\t{v}" for k, v in sorted(bases.items())],
        ),
        (
            "esri",
            "Esri's code, then EPSG's for the same, or that of its datum and a PROJ string",
            list(esri_rows(Partita(), bases)),
        ),
        ("texts", "a .prj, x, y, and PROJ's longitude and latitude", list(text_rows())),
    ]:
        credit = CREDIT.replace("epsg.py", "esri.py")
        credit += "# Esri's codes and names come from its Projection Engine data in PROJ, under Apache-2.0.\n"
        (TABLES / f"{name}.tsv").write_text(f"{credit}# {heading}\n" + "\n".join(rows) + "\n")


def verdict(partita: Partita, system: str, crs: CRS) -> str:
    places = places_in(crs)
    oracle = Transformer.from_crs(4326, crs, always_xy=True)
    given = carried(oracle, places)
    found = partita.misses(system, given, places)
    if found is None:
        return "refused"
    misses, notes = found
    if misses.max() <= PROMISE:
        return "right"
    if all(misses <= [admitted(note) for note in notes]):
        return "noted"
    # PROJ makes no datum shift for many withdrawn codes, where partita makes that of the datum's name.
    oracle.transform(*places[misses.argmax()])
    last = oracle if "unavailable" not in oracle.definition else oracle.get_last_used_operation()
    return "shifted" if "Ballpark" in last.description and misses.max() < REFUSED else "WRONG"


def check(step: int) -> None:
    partita, counts, failures = Partita(), Counter[tuple[str, str]](), []
    for authority, form in [("ESRI", "Esri code"), ("EPSG", ".prj")]:
        for code, crs in systems(authority, step):
            try:
                system = f"ESRI:{code}" if authority == "ESRI" else crs.to_wkt("WKT1_ESRI")
                outcome = verdict(partita, system, crs)
            except (CRSError, ProjError):
                continue
            counts[form, outcome] += 1
            failures += [f"{authority}:{code}"] * (outcome == "WRONG")
    for (form, outcome), count in sorted(counts.items()):
        print(f"{form:10} {outcome:8} {count:5}")
    if failures:
        sys.exit(f"These fail: {failures}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["check", "write"])
    parser.add_argument("step", nargs="?", type=int, default=1)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", UserWarning)
    write() if arguments.task == "write" else check(arguments.step)
