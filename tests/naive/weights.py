import math

import numpy as np


def g_statistic(a, n, b, m):
    table, total = [[a, n - a], [b, m - b]], 0.0
    for i in range(2):
        for j in range(2):
            expected = sum(table[i]) * (table[0][j] + table[1][j]) / (n + m)
            total += table[i][j] * math.log(table[i][j] / expected) if table[i][j] else 0
    return 2 * total


def multiplicative(a, w, h, iterations):
    for _ in range(iterations):
        w = w * (a @ h.T) / (w @ h @ h.T + 1e-30)
        h = h * (w.T @ a) / (w.T @ w @ h + 1e-30)
    return w, h


def alternating_step(a, w):
    h = np.maximum(np.linalg.lstsq(w, a, rcond=None)[0], 0)
    return np.maximum(np.linalg.lstsq(h.T, a.T, rcond=None)[0].T, 0), h
