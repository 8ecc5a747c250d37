#!/usr/bin/env python3
"""Plot what `cargo bench -p lampgrid-radiosity -- edit …` prints: plot.py OUT.png TITLE=FILE.csv..."""
import csv
import sys

import matplotlib.pyplot as plt

COLOURS = {"redistribute first": "#d9480f", "interleave": "#1971c2", "restart": "#495057"}


def main(out: str, panels: list[str]) -> None:
    figure, axes = plt.subplots(1, len(panels), figsize=(4.6 * len(panels), 3.4), squeeze=False, layout="constrained")
    for axis, panel in zip(axes[0], panels):
        title, path = panel.split("=", 1)
        with open(path, newline="") as file:
            rows = list(csv.DictReader(file))
        for run, colour in COLOURS.items():
            points = [(float(row["seconds"]), float(row["error"])) for row in rows if row["run"] == run]
            axis.loglog(*zip(*points), color=colour, label=run)
        axis.axhline(0.1, color="#adb5bd", linestyle=":", label="90% made good")
        axis.set(title=title, xlabel="seconds since the move", ylabel="error ÷ the whole change", ylim=(0.01, None))
    axes[0][0].legend(frameon=False, fontsize="small")
    figure.savefig(out, dpi=100)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
