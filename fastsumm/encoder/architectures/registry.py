"""Architectures by config.json's ``model_type``."""

from fastsumm.encoder.architectures.bert import BERT
from fastsumm.encoder.architectures.distilbert import DISTILBERT
from fastsumm.encoder.architectures.mpnet import MPNET
from fastsumm.encoder.architectures.roberta import ROBERTA

ARCHITECTURES = {
    "bert": BERT,
    "roberta": ROBERTA,
    "xlm-roberta": ROBERTA,
    "camembert": ROBERTA,
    "mpnet": MPNET,
    "distilbert": DISTILBERT,
}
