"""A checkpoint's settings and prompts, against the twin and against sentence-transformers."""

import json
import pickle
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file

import fastsumm
from fastsumm import Encoder, FastsummError
from fastsumm.evaluation.systems import Encoders
from fastsumm.methods.cluster import Cluster
from tests.checkpoints import CONFIG, MODULES, amend, tiny_weights, token_ids, write_checkpoint
from tests.naive.bert import gelu, hidden_states
from tests.samples import PAPER, TEXT

TEXTS = ["Moss holds water", "roots"]
WHOLE, OWN = "config_sentence_transformers.json", "sentence_bert_config.json"


def twin(prompt="", skip=0, limit=99):
    rows = [token_ids(prompt + text.lower()) for text in TEXTS]
    rows = [row[:-1][: limit - 1] + row[-1:] for row in rows]
    return np.array([hidden_states(tiny_weights(), CONFIG, r)[skip:].mean(axis=0) for r in rows])


def lower_case(folder):
    amend(folder / "tokenizer_config.json", do_lower_case=False)
    amend(folder / OWN, do_lower_case=True)
    return twin()


def lower_case_against_tokenizer_json(folder):
    amend(folder / "tokenizer_config.json", do_lower_case=False)
    shutil.copy(Encoder(folder, device="cpu")._loaded._graph.with_name("tokenizer.json"), folder)
    amend(folder / "tokenizer_config.json", do_lower_case=True)
    return twin()


def default_prompt(folder):
    amend(folder / WHOLE, prompts={"ask": "q ", "tell": "text "}, default_prompt_name="tell")
    return twin("text ")


def prompts_without_a_default(folder):
    amend(folder / WHOLE, prompts={"query": "q "}, default_prompt_name=None)
    return twin()


def unpooled_prompt(folder):
    default_prompt(folder)
    amend(folder / "1_Pooling/config.json", include_prompt=False)
    return twin("text ", skip=5)


def token_limit(folder):
    amend(folder / OWN, max_seq_length=9)
    return twin(limit=9)


def truncate_dim(folder):
    amend(folder / WHOLE, truncate_dim=10)
    add_module(folder, "Normalize")
    return (twin() / np.linalg.norm(twin(), axis=1, keepdims=True))[:, :10]


def dense_and_layer_norm(folder):
    weight, scale = tiny_weights()["encoder.layer.0.attention.self.key.weight"][:8], np.arange(8.0)
    place = add_module(folder, "Dense")
    sizes = {"in_features": 64, "out_features": 8, "bias": False}
    amend(place / "config.json", **sizes, activation_function="torch.nn.modules.activation.GELU")
    save_file({"linear.weight": weight}, place / "model.safetensors")
    amend((place := add_module(folder, "LayerNorm")) / "config.json", dimension=8)
    save_file({"norm.weight": scale, "norm.bias": -scale}, place / "model.safetensors")
    x = gelu(twin() @ weight.T)
    x -= x.mean(axis=1, keepdims=True)
    return x / np.sqrt(x.var(axis=1, keepdims=True) + 1e-5) * scale - scale


def transformer_in_a_folder(folder):
    (folder / "0_Transformer").mkdir()
    for name in ("config.json", "vocab.txt", "model.safetensors", OWN):
        shutil.move(folder / name, folder / "0_Transformer")
    write_checkpoint(folder, tiny_weights(seed=1))  # what lies at the top is not the model
    modules = json.loads((folder / "modules.json").read_text())
    modules[0]["path"] = "0_Transformer"
    (folder / "modules.json").write_text(json.dumps(modules))
    return twin()


def stray_weights(folder):
    for name in ("model_old.safetensors", "model.fp16.safetensors", "adapter.safetensors"):
        save_file(tiny_weights(seed=1), folder / name)
    return twin()


def add_module(folder, kind):
    modules = json.loads((folder / "modules.json").read_text())
    path = f"{len(modules)}_{kind}"
    modules.append({"name": path, "type": f"{MODULES}.{kind}", "path": path})
    (folder / "modules.json").write_text(json.dumps(modules))
    return folder / path


EACH_SETTING = pytest.mark.parametrize(
    "setting",
    [
        lower_case,
        lower_case_against_tokenizer_json,
        default_prompt,
        prompts_without_a_default,
        unpooled_prompt,
        token_limit,
        truncate_dim,
        dense_and_layer_norm,
        transformer_in_a_folder,
        stray_weights,
    ],
)


@pytest.fixture
def model(tmp_path):
    return write_checkpoint(tmp_path / "model", pooling="mean_tokens")


@pytest.fixture
def load():
    peer = pytest.importorskip("sentence_transformers", reason="install the peers extra")
    return lambda folder: peer.SentenceTransformer(str(folder), device="cpu")


@EACH_SETTING
def test_a_setting_is_obeyed(model, setting):
    expected = setting(model)
    np.testing.assert_allclose(Encoder(model, device="cpu").encode(TEXTS), expected, atol=1e-4)


@EACH_SETTING
def test_sentence_transformers_obeys_it_alike_and_we_read_what_it_saves(model, load, setting):
    expected, saved = setting(model), model.with_name("saved")
    np.testing.assert_allclose((peer := load(model)).encode(TEXTS), expected, atol=1e-4)
    peer.save(str(saved), create_model_card=False)
    vectors = Encoder(saved, device="cpu").encode(TEXTS)
    np.testing.assert_allclose(vectors, load(saved).encode(TEXTS), atol=1e-4)


def test_an_unknown_module_is_refused(model):
    add_module(model, "CNN")
    with pytest.raises(FastsummError, match=r"its CNN module is not supported.*encoder="):
        Encoder(model)


def test_a_prompt_replaces_the_default_one_and_is_signed(model):
    default_prompt(model)
    own, none, other = (Encoder(model, device="cpu", prompt=p) for p in (None, "", "my b "))
    np.testing.assert_allclose(none.encode(TEXTS), twin(), atol=1e-5)
    copy = pickle.loads(pickle.dumps(other))
    np.testing.assert_allclose(copy.encode(TEXTS), twin("my b "), atol=1e-5)
    assert own.signature == f"{none.signature} prompt=text%20"
    assert copy.signature == f"{none.signature} prompt=my%20b%20"


def test_vectors_are_cached_by_their_prompt(model, tmp_path):
    for _ in range(2):
        encoders = Encoders(tmp_path / "vectors")
        for prompt in ("", "a "):
            cached = encoders.get(Cluster(model=str(model), device="cpu", prompt=prompt))
            np.testing.assert_allclose(cached.embed(TEXTS).vectors, twin(prompt), atol=1e-5)
            cached.close()


def test_a_batch_folder_keeps_to_its_prompt(model, tmp_path, cli):
    command = ("batch", PAPER, "--method=cluster", "--model", model, "-o", tmp_path / "out")
    assert cli(*command, "--workers=1", "--prompt", "passage: ")[0] == 0
    status, _, (line,) = cli(*command, "--prompt", "query: ")
    assert status == 2 and "(prompt=passage:%20; now prompt=query:%20)" in line


def test_an_object_is_asked_to_encode_and_not_called():
    class Model:
        def __call__(self, features):
            raise AssertionError

        def encode(self, sentences, prompt="own", show_progress_bar=True):
            self.asked = (prompt, show_progress_bar, sentences[0][:5])
            return [[len(sentence), 1] for sentence in sentences]

    own = Model()
    plain = fastsumm.summarize(TEXT, method="cluster", encoder=own, sentences=2)
    assert own.asked == ("own", False, "River") and len(plain.sentences) == 2
    prompted = fastsumm.summarize(TEXT, method="cluster", encoder=own, sentences=2, prompt="p")
    assert own.asked == ("p", False, "River") and prompted.signature != plain.signature


def test_a_function_gets_its_sentences_with_the_prompt():
    seen = []
    lengths = lambda texts: seen.extend(texts) or [[len(text), 1] for text in texts]  # noqa: E731
    fastsumm.summarize(TEXT, method="cluster", encoder=lengths, prompt="p: ")
    assert seen and all(text.startswith("p: ") for text in seen)


def test_a_sentence_transformer_is_an_encoder(model, load, paper):
    options = {"method": "cluster", "prompt": "a ", "sentences": 5}
    theirs = fastsumm.summarize(paper, encoder=load(model), **options)
    assert theirs.text == fastsumm.summarize(paper, model=model, device="cpu", **options).text
    save_file(tiny_weights(seed=1), model / "model.safetensors")
    assert fastsumm.summarize(TEXT, encoder=load(model), **options).signature != theirs.signature
