"""Downloads that break off, from a stand-in for the hub."""

import fnmatch
import hashlib
import shutil

import huggingface_hub
import pytest
from safetensors.numpy import save_file

from fastsumm import Encoder, FastsummError
from tests.checkpoints import amend, tiny_weights, write_checkpoint
from tests.encoder.test_export import vector
from tests.samples import ROOT

NAME, SHARDS = "some/model", ["model-1.safetensors", "model-2.safetensors"]


class Hub:
    """Like the real client, it answers with what its cache holds when it is not connected."""

    def __init__(self, folder):
        self.source, self.snapshot = folder / "source", folder / "revision"
        self.connected, self.failing, self.calls = True, None, 0
        write_checkpoint(self.source, pooling="cls_token")
        (self.source / "model.safetensors").unlink()
        weights = tiny_weights()
        places = {name: SHARDS["layer.1" in name] for name in weights}
        amend(self.source / "model.safetensors.index.json", weight_map=places)
        for shard in SHARDS:
            save_file({k: v for k, v in weights.items() if places[k] == shard}, self.source / shard)
        whole = {"prompts": {"p": "a "}, "default_prompt_name": "p"}
        amend(self.source / "config_sentence_transformers.json", **whole)
        self.files = [p.relative_to(self.source).as_posix() for p in self.source.rglob("*.*")]

    def model_info(self, name, timeout):
        self.calls += 1
        if not self.connected:
            raise OSError("no network")
        siblings = [{"rfilename": file} for file in self.files]
        return huggingface_hub.ModelInfo(id=name, sha=self.snapshot.name, siblings=siblings)

    def snapshot_download(self, name, allow_patterns, **options):
        self.calls += 1
        wanted = {file for each in allow_patterns for file in fnmatch.filter(self.files, each)}
        for file in wanted - {self.failing} if self.connected else ():
            (self.snapshot / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(self.source / file, self.snapshot / file)
        if (self.connected and self.failing in wanted) or not self.snapshot.exists():
            raise OSError("connection reset")
        return self.snapshot


@pytest.fixture
def hub(tmp_path, monkeypatch):
    made = Hub(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "model_info", made.model_info)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", made.snapshot_download)
    return made


@pytest.mark.parametrize(
    "file",
    ["modules.json", "1_Pooling/config.json", "sentence_bert_config.json", "vocab.txt", *SHARDS],
)
def test_half_a_download_is_refused_and_later_finished(hub, file):
    hub.failing = file
    with pytest.raises(FastsummError, match=r"connection reset.*run again"):
        Encoder(NAME)
    hub.connected = False
    with pytest.raises(FastsummError, match="download is incomplete"):
        Encoder(NAME)
    hub.connected, hub.failing = True, None
    assert vector(NAME) == vector(hub.source)
    hub.calls = 0
    assert vector(NAME) == vector(hub.source) and not hub.calls


def test_an_export_from_the_hubs_cache_alone_warns_and_is_replaced(hub, caplog):
    shutil.copytree(hub.source, hub.snapshot, ignore=shutil.ignore_patterns("config_sentence*"))
    hub.connected = False
    assert vector(NAME) != vector(hub.source) and "may not be all of them" in caplog.text
    hub.connected = True
    assert vector(NAME) == vector(hub.source)


def test_a_cached_export_of_version_1_serves_only_until_the_hub_answers(hub, tmp_path, caplog):
    key = hashlib.sha256(repr([NAME]).encode()).hexdigest()[:12]
    old = tmp_path / "fastsumm/encoders" / f"model-{key}-int8-v1"
    shutil.copytree(ROOT / "tests/stored/v1-encoder", old)
    hub.connected = False
    assert Encoder(NAME, precision="int8").signature == Encoder(old).signature
    assert "an earlier release's export" in caplog.text
    hub.connected = True
    new, whole = (Encoder(model, precision="int8") for model in (NAME, hub.source))
    assert (new.encode(["moss"]) == whole.encode(["moss"])).all()
