"""What a solver returns: its command's JSON, which can also be drawn and saved."""

import json
from decimal import Decimal
from pathlib import Path
from typing import Any

from . import _native
from ._data import Data, Effort, Error, FileName, dumps, text_of


def _whole(digits: str) -> int:
    # `int` refuses long text, and a count of cells can have thousands of digits.
    return int(digits) if len(digits) < 600 else int(Decimal(digits))


class Answer(dict[str, Any]):
    """A dict with the keys of `--json`. A notebook shows its picture. A pickle keeps only the keys."""

    __module__ = "partita"
    _found: _native.Response | None = None

    def save(self, path: FileName) -> None:
        """Writes a .json, .svg or .png file, or for a map a .gpkg, .geojson or .csv file."""
        extension = Path(path).suffix[1:].lower()
        contents = (dumps(self) + "\n").encode() if extension == "json" else self._file(extension)
        if contents is None:
            raise Error(f"{path}: this cannot be saved as .{extension}")
        Path(path).write_bytes(contents)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The answer about a map as a GeoJSON FeatureCollection."""
        if self._found is None or not self._found.is_map:
            raise AttributeError("only an answer about a map has __geo_interface__")
        collection: dict[str, Any] = json.loads(self._file("geojson") or b"")
        return collection

    def _file(self, extension: str) -> bytes | None:
        return self._found.file(extension) if self._found else None

    def _repr_svg_(self) -> str | None:
        try:
            svg = self._file("svg")
        except Error:
            # It has too many dimensions or pieces to draw, so the notebook shows the keys.
            return None
        return svg.decode() if svg else None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


def answer_of(found: _native.Response, seed: int | None = None) -> Answer:
    answer = Answer(json.loads(found.json, parse_int=_whole), version=_native.VERSION)
    if seed is not None:
        answer["seed"] = seed
    answer._found = found
    return answer


def ask(question: str, text: str = "", effort: Effort | None = None, **options: object) -> Answer:
    found = _native.ask(question, dumps(options), text, effort or Effort())
    return answer_of(found, effort.seed if effort else None)


def ask_unseeded(question: str, text: str, time: float | None, **options: object) -> Answer:
    """For work that draws nothing at random, and so records no seed."""
    return answer_of(_native.ask(question, dumps(options), text, Effort(time=time)))


def verify(answer: Data, *, time: float | None = None) -> Answer:
    """Rechecks an answer that has a `certificate`, a census or a `voronoi.reply`, or raises `Error`."""
    return ask_unseeded("verify", text_of(answer), time)
