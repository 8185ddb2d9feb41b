"""Prints NOTICES.txt: the licences of all that the program bundles, as their authors ship them."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
# These ask for no more than a notice, and for MPL-2.0 a pointer to the source. Any other needs a decision.
ACCEPTED = {
    *("0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "CC0-1.0", "CDLA-Permissive-2.0"),
    *("ISC", "MIT", "MPL-2.0", "Unicode-3.0", "Unlicense", "Zlib"),
}
NOTICE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 79
PREFACE = """\
partita is licensed under MIT or Apache-2.0, as you choose. It bundles the work of others, below.
Where that offers a choice which includes MIT, it is used under MIT. The crates are
unchanged, and the source of each is at https://crates.io/crates/NAME/VERSION.

- The Rust standard library is under MIT or Apache-2.0, copyright The Rust Project Developers.
- SQLite is in the public domain.
- The coordinate systems derive from the EPSG Geodetic Parameter Dataset, which is owned by IOGP
  and used under its terms: https://epsg.org/terms-of-use.html. Their values are converted and
  rounded, so they are not the EPSG Dataset itself. Esri's codes and names come from its
  Projection Engine data in PROJ, under Apache-2.0.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def bundled() -> Iterator[dict[str, Any]]:
    """The crates of others that are linked into the command or the Python module, on any of the targets."""
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "-p", "partita-python", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    platforms = [f"--filter-platform={target}" for target in TARGETS]
    for crate in json.loads(cargo("metadata", "--format-version=1", *platforms))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            yield crate


def is_accepted(expression: str) -> bool:
    """Whether each part of an SPDX expression offers an accepted licence."""
    return all(ACCEPTED & set(re.findall(r"[\w.-]+", part)) for part in expression.split(" AND "))


def texts(crate: dict[str, Any]) -> list[str]:
    folder, licence = Path(crate["manifest_path"]).parent, crate["license"] or ""
    if not is_accepted(licence):
        sys.exit(f"{crate['name']} is under `{licence}`, which is not among the accepted licences")
    files = [path for path in sorted(folder.rglob("*")) if path.is_file() and NOTICE.match(path.name)]
    files = [path for path in files if path.suffix != ".rs"]
    if " AND " not in licence and any("MIT" in path.name.upper() for path in files):
        files = [path for path in files if "APACHE" not in path.name.upper()]
    authors = ", ".join(name.split(" <")[0] for name in crate["authors"]) or f"the authors of {crate['name']}"
    unwritten = f"Copyright {authors}. It ships no text of its licence; the standard one applies."
    return [path.read_text("utf-8").strip("\n") for path in files] or [unwritten]


def notices() -> Iterator[str]:
    yield PREFACE
    for name in "MIT", "APACHE":
        yield f"{RULE}\npartita\n\n{(ROOT / f'LICENSE-{name}').read_text('utf-8')}"
    yield f"{RULE}\nThe browser app\n\n{(ROOT / 'crates/server/app/licenses.txt').read_text('utf-8')}"
    # Texts that differ only in their spacing are given once.
    holders: dict[str, list[str]] = defaultdict(list)
    spelled: dict[str, str] = {}
    for crate in sorted(bundled(), key=lambda crate: (crate["name"], crate["version"])):
        for text in texts(crate):
            key = " ".join(text.split())
            holders[key].append(f"{crate['name']} {crate['version']} ({crate['license']})")
            spelled.setdefault(key, text)
    for key, crates in holders.items():
        yield "\n".join([RULE, *dict.fromkeys(crates), "", spelled[key], ""])


if __name__ == "__main__":
    sys.stdout.buffer.write("\n".join(notices()).encode())
