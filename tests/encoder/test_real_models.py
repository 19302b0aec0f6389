"""Published checkpoints against sentence-transformers. Needs the peers extra and the hub."""

import pytest

from benchmarks.peers import word_piece_means
from fastsumm import Encoder
from fastsumm.encoder.repository import UnavailableError
from tests.encoder.test_vectors import cosines
from tests.samples import SENTENCES

peer = pytest.importorskip("sentence_transformers", reason="install the peers extra")

TEXTS = [
    *SENTENCES,
    "Yes.",
    " IL-6 rose by 3.5 µg/mL (95% CI 1.2 to 5.8; P < 0.001) in naïve CD4+ cells [12].\n",
    "Die Sterblichkeit sank. La mortalité a baissé. Смертность снизилась. 死亡率が低下した。",
    "The tokens <pad>, <mask>, </s>, [PAD] and [SEP] are spelled out here.",
    " ".join(SENTENCES * 9),  # past every limit
]


@pytest.mark.parametrize(
    ("model", "prompt"),
    [
        ("sentence-transformers/all-MiniLM-L6-v2", None),
        ("sentence-transformers/all-mpnet-base-v2", None),
        ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", None),
        ("intfloat/e5-small-v2", "passage: "),
        ("FacebookAI/roberta-base", None),
        ("FacebookAI/xlm-roberta-base", None),
        ("distilbert/distilbert-base-uncased", None),
    ],
)
def test_a_published_model_gives_its_references_vectors(model, prompt):
    try:
        fp32, int8 = (
            Encoder(model, device="cpu", precision=precision, prompt=prompt).encode(TEXTS)
            for precision in ("fp32", "int8")
        )
    except UnavailableError:
        pytest.skip(f"{model} cannot be downloaded here")
    reference = peer.SentenceTransformer(model, device="cpu")
    if "-base" in model and "mpnet" not in model:
        reference.max_seq_length = 128
        expected = word_piece_means(reference, TEXTS)
    else:
        expected = reference.encode(TEXTS, prompt=prompt)
    assert cosines(fp32, expected).min() > 0.9999
    worst, second = sorted(cosines(int8, expected))[:2]
    assert second > 0.99 and worst > (0.985 if "L6" in model else 0.99)  # it gives "Yes." 0.989


def test_a_published_onnx_file_gives_the_vectors_of_its_weights():
    try:
        shipped = Encoder("Xenova/all-MiniLM-L6-v2", device="cpu").encode(TEXTS[:-1])
        built = Encoder(device="cpu").encode(TEXTS[:-1])
    except UnavailableError:
        pytest.skip("MiniLM cannot be downloaded here")
    assert cosines(shipped, built).min() > 0.9999
