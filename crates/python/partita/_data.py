"""Python's values as the JSON text that the native module reads, and the error that it raises."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from . import _native


class Recorded(Protocol):
    @property
    def record(self) -> dict[str, Any]: ...


FileName: TypeAlias = str | os.PathLike[str]
Number: TypeAlias = float | Fraction | Decimal | str
# A file's name, or what the file would hold, or a game.
Data: TypeAlias = FileName | Mapping[str, Any] | Recorded
# The same, or the rows of an arrangement.
Rows: TypeAlias = Data | Iterable[Iterable[Number]]

MAX_THREADS = 1024


class Error(ValueError):
    """Input that is wrong or cannot be used. `kind` is stable, and `move` counts a record's moves from 1."""

    __module__ = "partita"

    def __init__(self, message: str, kind: str = "invalid", move: int | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.move = move


@dataclass(frozen=True)
class Effort:
    """The limits of one native call."""

    seed: int = 0
    time: float | None = None
    nodes: int | None = None
    threads: int | None = None
    cancelled: Callable[[], bool] | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.seed < 2**64:
            raise Error("`seed` must be from 0 to 2**64 - 1")
        for name, most in ("time", 1e9), ("nodes", 2**63), ("threads", MAX_THREADS):
            value = getattr(self, name)
            if value is not None and not 0 < value <= most:
                raise Error(f"`{name}` is {value}, and must be above 0 and at most {most:g}")


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction | Decimal):
        return str(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "record"):
        return value.record
    if hasattr(value, "to_numpy"):
        return value.to_numpy()
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"partita cannot read a value of type {type(value).__name__}")


def dumps(value: object) -> str:
    """A float is written as its shortest decimal, so 0.1 is one tenth."""
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except ValueError as error:
        raise Error(f"every number must be finite ({error})") from None


def text_of(data: object) -> str:
    """The text of a file, or of a value as a file would hold it."""
    if not isinstance(data, str | os.PathLike):
        return dumps(data)
    return _native.decode(os.fspath(data), Path(data).read_bytes())


def arrangement_of(rows: Rows) -> str:
    is_whole = isinstance(rows, str | os.PathLike | Mapping) or hasattr(rows, "record")
    return text_of(rows if is_whole else {"hyperplanes": rows})
