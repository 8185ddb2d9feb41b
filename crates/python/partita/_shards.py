"""Long runs, which start afresh, `resume` one answer or `merge` those of all shards."""

import json
from collections.abc import Iterable
from typing import Any

from ._data import Data, Error, text_of


def _read(answer: Data) -> Any:
    try:
        return json.loads(text_of(answer))
    except json.JSONDecodeError as error:
        raise Error(f"{answer} is not the JSON of a shard: {error}", "syntax") from None


def earlier_work(
    resume: Data | None, merge: Iterable[Data] | None, needed: Iterable[str], **start: object
) -> dict[str, Any] | None:
    """What to go on from, or None to start. `start` has the arguments that only a new run takes."""
    given = [name for name, value in {"resume": resume, "merge": merge, **start}.items() if value is not None]
    if resume is None and merge is None:
        for name in (name for name in needed if name not in given):
            raise Error(f"give `{name}`, or else `resume` or `merge`", "usage")
        return None
    if len(given) > 1:
        raise Error(f"`{given[0]}` cannot be used with `{given[1]}`", "usage")
    return {"merge": list(map(_read, merge or []))} if resume is None else {"resume": _read(resume)}
