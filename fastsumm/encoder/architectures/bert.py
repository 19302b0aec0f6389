"""BERT (Devlin et al. 2019), and so MiniLM, e5, BGE, SciBERT and BioBERT."""

from fastsumm.encoder.architectures.base import Architecture

BERT = Architecture("bert.")
