"""RoBERTa (Liu et al. 2019). XLM-R and CamemBERT differ from it only in their tokenizers."""

from fastsumm.encoder.architectures.base import Architecture

ROBERTA = Architecture("roberta.", padding_id=lambda config: config.get("pad_token_id", 1))
