import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import ml_dtypes
import pytest

from fastsumm import Encoder, FastsummError
from fastsumm.encoder import export, graph
from tests.checkpoints import VOCABULARY, tiny_weights, write_checkpoint


def vector(model):
    return Encoder(model, device="cpu").encode(["moss holds water"]).tolist()


def test_old_weight_names_are_understood(tmp_path, tiny):
    old = {
        "bert." + name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): value
        for name, value in tiny_weights().items()
    }
    assert vector(write_checkpoint(tmp_path, old)) == vector(tiny)


def test_weights_in_bfloat16(tmp_path):
    short = {name: value.astype(ml_dtypes.bfloat16) for name, value in tiny_weights().items()}
    wide = {name: value.astype("float32") for name, value in short.items()}
    for name in "ab":
        (tmp_path / name).mkdir()
    short, wide = write_checkpoint(tmp_path / "a", short), write_checkpoint(tmp_path / "b", wide)
    assert vector(short) == vector(wide)


def test_pytorch_weights_load_where_torch_is_installed(tmp_path, tiny):
    torch = pytest.importorskip("torch", reason="PyTorch is not installed")
    (write_checkpoint(tmp_path) / "model.safetensors").unlink()
    tensors = {name: torch.from_numpy(value) for name, value in tiny_weights().items()}
    torch.save(tensors, tmp_path / "pytorch_model.bin")
    assert vector(tmp_path) == vector(tiny)


def test_pytorch_weights_without_torch_say_what_to_install(tmp_path, monkeypatch):
    (write_checkpoint(tmp_path) / "model.safetensors").rename(tmp_path / "pytorch_model.bin")
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(FastsummError, match="pip install torch"):
        Encoder(tmp_path)


@pytest.mark.parametrize(("more", "lower"), [([], True), (["Moss", "Pine"], False)])
def test_a_bare_vocabulary_tells_whether_it_is_cased(tmp_path, more, lower):
    (write_checkpoint(tmp_path) / "vocab.txt").write_text("\n".join(VOCABULARY + more))
    capital, small = Encoder(tmp_path, device="cpu").encode(["A", "a"])
    assert (capital == small).all() == lower


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"model_type": "t5"}, "'t5', which needs the model's own onnx/model.onnx"),
        ({"position_embedding_type": "relative_key"}, "relative_key"),
        ({"num_hidden_layers": 3}, "lacks 'encoder.layer.2"),
        ({"pooling": "median"}, "pooling"),
    ],
)
def test_what_cannot_be_built_is_refused(tmp_path, settings, cause):
    with pytest.raises(FastsummError, match=cause):
        Encoder(write_checkpoint(tmp_path, **settings))


def test_a_cut_off_weight_file_is_refused(tmp_path):
    path = write_checkpoint(tmp_path) / "model.safetensors"
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(FastsummError, match=r"cannot read model\.safetensors"):
        Encoder(tmp_path)


def test_an_unknown_model_gets_one_line(monkeypatch):
    def absent(*args, **options):
        raise OSError("404\nmore")

    monkeypatch.setattr(huggingface_hub, "snapshot_download", absent)
    monkeypatch.setattr(huggingface_hub, "model_info", absent)
    with pytest.raises(FastsummError, match=r"^model 'no/such' .* \(404\); check the name.*\Z"):
        Encoder("no/such")


def test_a_changed_checkpoint_is_exported_again(tmp_path):
    first = Encoder(write_checkpoint(tmp_path))
    second = Encoder(write_checkpoint(tmp_path, tiny_weights(seed=1)))
    assert first.signature != second.signature


def test_a_failed_export_leaves_nothing_and_racing_exports_leave_one(tmp_path, tiny, monkeypatch):
    def full_disk(*args):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(FastsummError, match="No space left"):
        patch.setattr(graph, "write_graph", full_disk)
        export.export(str(tiny), ["fp32"], tmp_path / "out")
    assert list(tmp_path.iterdir()) == []
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: export.export(str(tiny), ["fp32"], tmp_path / "out"), range(3)))
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert vector(tmp_path / "out") == vector(tiny)


def test_an_exported_folder_works_without_its_checkpoint(tmp_path, tiny, cli):
    source = write_checkpoint(tmp_path / "tiny")
    assert cli("export", source, "-o", tmp_path / "out")[0] == 0
    assert cli("export", source, "-o", tmp_path / "out")[0] == 2
    shutil.rmtree(source)
    assert (
        Encoder(tmp_path / "out", device="cpu").signature == Encoder(tiny, device="cpu").signature
    )
    assert vector(tmp_path / "out") == vector(tiny)
    with pytest.raises(FastsummError, match="--precision int8"):
        Encoder(tmp_path / "out", precision="int8")
