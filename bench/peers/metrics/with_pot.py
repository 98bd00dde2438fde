"""Does what ours.js does, with NumPy and POT."""

import json
import math
import sys
import time
from bisect import bisect_right
from pathlib import Path

import numpy as np
import ot
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


def warping_cost(distances: Matrix) -> float:
    # On matrices this small, plain lists beat NumPy's indexing.
    above = [(0.0, 0)] + [(math.inf, 0)] * distances.shape[1]
    for row in distances.tolist():
        here = [(math.inf, 0)]
        for column, distance in enumerate(row):
            best = above[column + 1]
            if here[column][0] < best[0]:
                best = here[column]
            if above[column][0] < best[0]:
                best = above[column]
            here.append((best[0] + distance, best[1] + 1))
        above = here
    return above[-1][0] / above[-1][1]


def transport_cost(distances: Matrix) -> float:
    m, n = distances.shape
    offsets = np.abs((np.arange(m)[:, None] + 0.5) / m - (np.arange(n) + 0.5) / n)
    cost = (distances + 0.2 * offsets) / 1.2
    plan = ot.unbalanced.sinkhorn_knopp_unbalanced(
        np.full(m, 1 / m), np.full(n, 1 / n), cost, 0.2, 1.0, numItermax=3000, stopThr=1e-9
    )
    return float((plan * cost).sum() / plan.sum())


def share_in_order(scores: Matrix) -> float:
    ends: list[int] = []
    for match in scores.argmax(1)[scores.max(1) >= 0.5 - 1e-9].tolist():
        place = bisect_right(ends, match)
        ends[place : place + 1] = [match]
    return len(ends) / len(scores)


def metrics_of(scores: Matrix) -> list[float]:
    distances = 1 - scores.clip(0, 1)
    return [warping_cost(distances), transport_cost(distances), share_in_order(scores)]


matrices = [np.array(scores, dtype=np.float64) for scores in json.loads(Path(sys.argv[1]).read_text())]
start = time.perf_counter()
values = [metrics_of(scores) for scores in matrices]
seconds = time.perf_counter() - start
Path(sys.argv[2]).write_text(json.dumps(values))
print(json.dumps({"seconds": seconds}))
