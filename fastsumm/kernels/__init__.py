"""Compiled algorithms: arrays in, arrays out. Only the names in ``__all__`` are public."""

from fastsumm.kernels.public import average_linkage, distances, g_statistic, nnmf, occams

__all__ = ["average_linkage", "distances", "g_statistic", "nnmf", "occams"]
