"""The kernels between the int8 matrix products, against their plain twins."""

import numpy as np
import pytest

from fastsumm import Encoder, FastsummError
from fastsumm.encoder.export import export
from fastsumm.encoder.int8 import rows
from fastsumm.encoder.int8.attention import attend
from fastsumm.encoder.int8.session import compile_kernels
from fastsumm.encoder.int8.writing import round_weights
from fastsumm.encoder.network import Affine
from fastsumm.evaluation.vectors import CachedEncoder
from tests.naive.bert import attention, gelu
from tests.samples import PAPER, ROOT

FIRST_FORMAT = ROOT / "tests/stored/v1-encoder"  # an export of the tiny model


def draw(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


def rounded(kernel, x, smoothing, tokens):
    levels = np.empty((tokens, len(smoothing)), np.uint8)
    kernel(x, smoothing, out := rows.Levels(levels, *np.empty((2, tokens), np.float32)))
    return out


def errors(out, expected):
    return np.abs((out.levels - out.zeros[:, None]) * out.steps[:, None] - expected)


def product_of(values):
    """A product that stands for these values, to 1e-6."""
    ones, each = np.ones(values.shape[1], np.float32), np.ones(len(values), np.float32)
    source = rows.Levels(np.empty((0, 0), np.uint8), each / 2**10, each * 3)
    sums = np.rint((values.astype(float) - 1) * 2**20 + 3 * 5).astype(np.int32)
    return rows.Product(sums, source, rows.Scales(ones, ones / 2**10, ones * 5, ones))


@pytest.mark.parametrize("width", [1, 26, 384])
def test_each_token_is_rounded_to_the_nearest_of_its_own_levels(width):
    x, smoothing = draw(200, width), np.exp(draw(width, seed=1))
    x[0], x[1], x[2], x[3], x[4] = 0, np.abs(x[1]), -np.abs(x[2]), x[3] * 1e9, x[4] * 1e-9
    out, expected = rounded(rows.quantize, x, smoothing, 200), x * smoothing
    assert (errors(out, expected) <= 0.501 * out.steps[:, None]).all()
    spans = np.maximum(expected.max(axis=1), 0) - np.minimum(expected.min(axis=1), 0)
    np.testing.assert_allclose(out.steps, spans / 254, rtol=1e-5, atol=1e-19)


def test_gelu():
    x = np.linspace(-40, 12, 5200, dtype=np.float32).reshape(-1, 20)
    out = rounded(rows.quantize_gelu, product_of(x), np.full(20, 2, np.float32), len(x))
    assert (errors(out, 2 * gelu(x)) <= 0.501 * out.steps[:, None] + 2 * 2e-4).all()


def test_a_rounded_product_is_added_to_the_residual_and_normalised():
    x, residual, linear = draw(9, 70), draw(9, 50, seed=1), Affine(draw(50, 70, seed=2), draw(50))
    linear.weight[:, 3], linear.weight[7] = 0, 0
    weights, scales = round_weights(linear)
    assert np.abs(weights).max() == 64  # pairs of products must fit in 16 bits
    source = rounded(rows.quantize, x, scales.smoothing, 9)
    expected = residual + x @ linear.weight.T + linear.bias
    sums = source.levels.astype(np.int32) @ weights
    rows.add_product(residual, rows.Product(sums, source, scales))
    assert np.linalg.norm(residual - expected) < 0.02 * np.linalg.norm(expected)
    expected = residual - residual.mean(axis=1, keepdims=True)
    expected /= np.sqrt(expected.var(axis=1, keepdims=True) + 0.5)
    rows.normalize(residual, scales.steps, scales.bias, 0.5)
    np.testing.assert_allclose(residual, expected * scales.steps + scales.bias, atol=1e-6)


@pytest.mark.parametrize(("heads", "size"), [(1, 1), (3, 26), (2, 32), (1, 64)])
@pytest.mark.parametrize("biased", [False, True])
def test_attention(heads, size, biased):
    lengths = np.array([1, 17, 50, 2, 16, 3, 33], np.int32)
    merged, table = draw(lengths.sum(), 3 * heads * size), draw(heads, 140)
    merged[20:30] *= 4  # scores far apart
    mixed = attend(product_of(merged), lengths, heads, table if biased else table[:0])
    expected = []
    for own in np.split(merged.astype(float), np.cumsum(lengths)[:-1]):
        offsets = np.subtract.outer(range(len(own)), range(len(own)))
        expected.append(attention(*np.hsplit(own, 3), heads, table[:, 70 + offsets] * biased))
    np.testing.assert_allclose(mixed[:, : heads * size], np.vstack(expected), atol=2e-4)


def test_warming_compiles_what_an_encoder_calls(tiny):
    compile_kernels()
    Encoder(tiny, precision="int8").encode(["moss", "roots"])
    kernels = (attend, rows.quantize, rows.quantize_gelu, rows.add_product, rows.normalize)
    assert [len(kernel.signatures) for kernel in kernels] == [1] * 5


@pytest.mark.parametrize("name", ["words.npy", "floats.safetensors", "1.widen.onnx"])
def test_a_cut_off_file_is_named(tiny, tmp_path, name):
    export(str(tiny), ["int8"], tmp_path / "out")
    path = tmp_path / "out/int8" / name
    path.write_bytes(path.read_bytes()[:999])
    with pytest.raises(FastsummError, match=r"delete .* export again"):
        Encoder(tmp_path / "out")


def test_vectors_cached_with_the_first_rounding_are_not_reused(tiny, tmp_path):
    old, new = (Encoder(model, precision="int8") for model in (FIRST_FORMAT, tiny))
    assert new.signature == f"{old.signature} rounding=2"
    assert (old.encode(["moss"]) != new.encode(["moss"])).any()
    for encoder in (old, new):
        cached = CachedEncoder(encoder._loaded, tmp_path)
        assert (cached.embed(["moss"]).vectors == encoder.encode(["moss"])).all()
        cached.close()


def test_a_batch_begun_with_the_first_rounding_goes_on(tiny, tmp_path, cli):
    command = ("batch", PAPER, "--method=cluster", "--precision=int8", "--workers=1")
    for model in (FIRST_FORMAT, tiny):
        assert cli(*command, "--model", model, "-o", tmp_path / "out")[0] == 0
