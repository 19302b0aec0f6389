"""A method is a class and a line in the registry. All else must follow from those two."""

import inspect
import json
import sys
import types
from dataclasses import dataclass

import numpy as np
import pytest

import fastsumm
from fastsumm import options
from fastsumm.methods.base import Method
from fastsumm.methods.registry import METHODS
from fastsumm.option_fields import integer
from tests.samples import PAPER, SENTENCES, TEXT


@dataclass(frozen=True)
class Nearest(Method):
    place: int = integer(1, "the sentence to stay near")

    def select(self, candidates):
        return candidates.best(-np.abs(candidates.rows - self.place))


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    module = types.SimpleNamespace(Nearest=Nearest, __spec__=None)
    monkeypatch.setitem(sys.modules, "fastsumm.methods.nearest", module)
    monkeypatch.setitem(METHODS._places, "nearest", "nearest:Nearest")
    forget_options()
    yield
    forget_options()


def forget_options():
    options.option_groups.cache_clear()
    options.all_options.cache_clear()


def test_its_option_is_taken_checked_and_signed():
    summary = fastsumm.summarize(TEXT, method="nearest", place=4, sentences=1)
    assert summary.text == SENTENCES[4] and "method=nearest place=4 " in summary.signature
    assert "place" in inspect.signature(fastsumm.Summarizer).parameters
    with pytest.raises(ValueError, match="place must be a whole number"):
        fastsumm.Summarizer("nearest", place="third")
    with pytest.raises(ValueError, match="query steers occams and cluster, not nearest"):
        fastsumm.Summarizer("nearest", query="snails")


def test_it_has_a_flag_and_can_be_swept(cli):
    assert "place=3" in cli("summarize", PAPER, "--method=nearest", "--place=3", "--format=json")[1]
    assert "--place has no effect" in cli("summarize", PAPER, "--place=3")[2][0]
    flags = ["--method=nearest", "--method=oracle", "--sweep=place=1..2", "--format=json"]
    systems = json.loads(cli("evaluate", PAPER, *flags)[1])["systems"]
    assert [s["name"] for s in systems] == ["nearest place=1", "nearest place=2", "oracle"]
    assert "method=oracle " in systems[-1]["signature"]
