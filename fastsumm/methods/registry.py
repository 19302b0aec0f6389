"""Every method, and the papers' own settings."""

from typing import Any

from fastsumm.methods.base import Method
from fastsumm.registry import Registry

METHODS: Registry[type[Method]] = Registry(
    "method",
    "fastsumm.methods",
    occams="coverage.occams:Occams",
    cluster="cluster:Cluster",
    lexrank="lexrank:LexRank",
    textrank="textrank:TextRank",
    lsa="lsa:Lsa",
    sumbasic="sumbasic:SumBasic",
    kl="kl:KlSum",
    luhn="luhn:Luhn",
    pacsum="pacsum:PacSum",
    lead="lead:Lead",
    random="random:Random",
)
DEFAULT_METHOD = "occams"
PRESETS: dict[str, dict[str, Any]] = {
    "moradi2019": {
        "method": "cluster",
        "model": "google-bert/bert-large-uncased",
        "metric": "euclidean",
        "clusters": 4,
        "ratio": 0.3,
        "splitter": "punkt",
        "min_words": 1,
    },
    "conroy2015": {
        "method": "occams",
        "weights": "sections",
        "use_abstract": True,
        "trim": True,
        "words": 250,
        "min_words": 10,
    },
}
