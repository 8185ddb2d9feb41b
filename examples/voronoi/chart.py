"""Charts Barney's share: `python examples/voronoi/chart.py value|shares|variants FILE.svg`.

Needs `partita` on the PATH, and matplotlib.
"""

import json
import math
import subprocess
import sys
from typing import Any

from matplotlib import pyplot, rcParams

ASPECT = "Aspect: short side over long side"
SHARE = "Barney's share of the board (%)"
UNPROVED = "searched, not proved"


def voronoi(*arguments: object) -> Any:
    return json.loads(subprocess.check_output(["partita", "voronoi", *map(str, arguments), "--json"]))


def share(points: int, *flags: object, aspect: float = 1) -> float:
    """The best reply found to the best opening found, in percent."""
    found = 100 * float(voronoi("open", "--points", points, "--box", f"1,{aspect}", *flags)["reply"]["share"])
    print(points, aspect, *flags, f"{found:.3f}%", flush=True)
    return found


def panels(count: int) -> list[Any]:
    _, row = pyplot.subplots(1, count, figsize=(4 + 3 * count, 4), layout="constrained", squeeze=False)
    for axes in row[0]:
        axes.axhline(50, color="grey", linewidth=0.8, zorder=0)
        axes.spines[["top", "right"]].set_visible(False)
    return list(row[0])


def value() -> None:
    """Each end of each band is checked before it is drawn."""
    aspects = [0.8661, *(step / 100 for step in range(88, 101))]
    ends = []
    for aspect in aspects:
        proof = voronoi("value", "--points", 2, "--box", f"1,{aspect}", "--gap", 2e-4)
        subprocess.run(["partita", "verify", "-"], input=json.dumps(proof), text=True, check=True)
        ends.append((100 * proof["lower"], 100 * proof["upper"]))
    [axes] = panels(1)
    lower, upper = zip(*ends, strict=True)
    axes.fill_between(aspects, lower, upper, alpha=0.25, linewidth=0)
    axes.vlines(aspects, lower, upper, linewidth=2.5)
    axes.set(xlabel=ASPECT, ylabel=SHARE, title="Two points each: the value is proved to lie on each bar")


def shares() -> None:
    [axes] = panels(1)
    for points, marker in zip(range(2, 6), "os^D", strict=True):
        # The theorem fixes the share at a half up to the critical aspect.
        critical = math.sqrt(3) / 2 if points == 2 else math.sqrt(2) / points
        aspects = [step / 10 for step in range(2, 11) if step / 10 > critical]
        found = [share(points, aspect=aspect) for aspect in aspects]
        axes.plot([critical, *aspects], [50, *found], marker=marker, label=f"{points} points each")
    axes.set(xlabel=ASPECT, ylabel=SHARE, title=f"By points and aspect ({UNPROVED})")
    axes.legend(frameon=False)


def variants() -> None:
    zoning, counts = panels(2)
    distances, against = [0, 0.02, 0.05, 0.1, 0.15, 0.2], range(1, 7)
    for points, marker in zip(range(2, 5), "os^", strict=True):
        zoned = [share(points, "--min-distance", distance) for distance in distances]
        zoning.plot(distances, zoned, marker=marker, label=f"{points} points each")
        unequal = [share(points, "--against", count) for count in against]
        counts.plot(against, unequal, marker=marker, label=f"Wilma has {points}")
    zoning.set(xlabel="Least distance, on the unit square", ylabel=SHARE, title=f"Zoning ({UNPROVED})")
    counts.set(xlabel="Barney's points", title=f"Unequal counts ({UNPROVED})")
    for axes in zoning, counts:
        axes.legend(frameon=False)


if __name__ == "__main__":
    charts = {chart.__name__: chart for chart in (value, shares, variants)}
    if len(sys.argv) != 3 or sys.argv[1] not in charts:
        sys.exit(__doc__)
    rcParams["svg.fonttype"] = "none"
    charts[sys.argv[1]]()
    pyplot.savefig(sys.argv[2], metadata={"Date": None})
