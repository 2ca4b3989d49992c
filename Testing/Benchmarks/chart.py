"""Draws the chart of docs/performance.md: chart.py RESULTS.json CHART.svg. Needs Matplotlib."""

import json
import sys
from pathlib import Path

from matplotlib import pyplot, ticker

OURS, PEER = "#2a6fbb", "#9aa0a6"

rows = json.loads(Path(sys.argv[1]).read_text())["results"]
rows = [row for row in rows if row.get("peer_ms", 0) > 50 and "First" not in row["title"]]

pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "chart", "font.size": 10}
figure, axes = pyplot.subplots(figsize=(8, 0.38 * len(rows) + 1), layout="constrained")
for height, row in enumerate(rows):
    axes.plot([row["ms"], row["peer_ms"]], [height] * 2, color="#d5d8dc", zorder=1)
    label = f"  {row['peer']}, {row['ratio']:.0f} times as long"
    axes.text(1.1 * row["peer_ms"], height, label, va="center", color="#444")
for key, colour, name in ("ms", OURS, "CudaFlow"), ("peer_ms", PEER, "Peer"):
    axes.scatter([row[key] for row in rows], range(len(rows)), color=colour, label=name, zorder=2)
axes.set_yticks(range(len(rows)), [row["title"] for row in rows])
axes.set(xscale="log", xlim=(5, 4e5), xlabel="Milliseconds for one update")
axes.set_xticks([10, 100, 1000, 10000])
axes.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}"))
axes.xaxis.set_minor_locator(ticker.NullLocator())
axes.invert_yaxis()
axes.spines[["top", "right", "left"]].set_visible(False)
axes.tick_params(left=False)
axes.legend(frameon=False, ncols=2, loc="lower left", bbox_to_anchor=(0, 1))
figure.savefig(sys.argv[2], metadata={"Date": None})
