"""Writes test/golden/correlations.jsonl from SciPy. Run it from the repository root."""

import json
import random
from pathlib import Path

from scipy import stats

generator = random.Random(0)
rows = []
# Few levels make many ties, within a series and across two.
for length, levels in [(3, 3), (5, 2), (8, 3), (12, 5), (20, 2), (30, 4), (40, 1000), (60, 7), (150, 11)]:
    for slope in [1, 0, -1]:
        series: list[list[float]] = []
        while len(series) < 3 or any(len(set(values)) == 1 for values in series):
            first = [generator.randrange(levels) for _ in range(length)]
            others = [[slope * one + generator.randrange(levels) for one in first] for _ in range(2)]
            series = [[round(one / levels, 3) for one in values] for values in [first, *others]]
        x, y, _ = series
        friedman = stats.friedmanchisquare(*zip(*series, strict=True)).statistic
        rows.append(
            {
                "series": series,
                "pearson": stats.pearsonr(x, y).statistic,
                "spearman": stats.spearmanr(x, y).statistic,
                "kendall": stats.kendalltau(x, y, variant="b").statistic,
                # Friedman's statistic, with its correction for ties, is m(n - 1)W.
                "w": friedman / (len(series) * (length - 1)),
            }
        )
lines = [json.dumps(row, separators=(",", ":")) + "\n" for row in rows]
Path("test/golden/correlations.jsonl").write_text("".join(lines))
