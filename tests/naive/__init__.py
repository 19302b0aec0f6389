"""Slow, plain twins of the kernels. They import nothing from fastsumm."""
