import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(autouse=True)
def in_root(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)


def command(line: str) -> Any:
    """What the command line answers."""
    program = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "partita"
    return json.loads(subprocess.check_output([program, *line.split(), "--json"]))


def eventually(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)
