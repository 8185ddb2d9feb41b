"""Charts Barney's best found share against Wilma's best found opening, by points and aspect.

Needs `partita` on the PATH, and matplotlib: `python examples/voronoi/chart.py FILE.svg`.
"""

import json
import math
import subprocess
import sys

from matplotlib import pyplot, rcParams

ASPECTS = [step / 10 for step in range(2, 11)]


def share(points: int, aspect: float) -> float:
    """Barney's share of the board, in percent."""
    command = ["partita", "voronoi", "open", "--points", str(points), "--box", f"1,{aspect}", "--json"]
    return 100 * float(json.loads(subprocess.check_output(command))["reply"]["share"])


def main() -> None:
    rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    for points, marker in zip(range(2, 6), "os^D", strict=True):
        # The theorem fixes the share at a half up to the critical aspect.
        critical = math.sqrt(3) / 2 if points == 2 else math.sqrt(2) / points
        aspects = [aspect for aspect in ASPECTS if aspect > critical]
        shares = [share(points, aspect) for aspect in aspects]
        print(points, *(f"{x}: {y:.3f}%" for x, y in zip(aspects, shares, strict=True)), flush=True)
        axes.plot([critical, *aspects], [50, *shares], marker=marker, label=f"{points} points each")
    axes.axhline(50, color="grey", linewidth=0.8, zorder=0)
    axes.set(xlabel="Aspect: short side over long side", ylabel="Barney's share of the board (%)")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(sys.argv[1], metadata={"Date": None})


if __name__ == "__main__":
    main()
