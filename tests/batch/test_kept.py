"""Values that are copied from a record, and a record's own query."""

import datetime
import decimal
import io
import json

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

import fastsumm
from fastsumm import FastsummError, summarize_corpus
from fastsumm.batch import parquet_parts, workers
from fastsumm.batch.results import Result
from tests.batch.interruptions import records_in
from tests.samples import PAPER, SENTENCES, TEXT, write_records

pytestmark = pytest.mark.usefixtures("thread_workers")


def strict(text):
    return [json.loads(line, parse_constant=pytest.fail) for line in text.splitlines()]


def test_values_keep_their_types_in_errors_too_and_an_unknown_key_is_named(cli, tmp_path):
    records = [
        {"id": 7, "text": TEXT, "Label": True, "a": {"b": [1.5, float("nan")]}},
        {"id": 8, "text": None, "Label": "no"},
        ["no record"],
    ]
    flags = ["--keep=id", "--keep=label", "--keep=a.b", "--keep=id", "--keep=lable"]
    _, out, lines = cli("batch", write_records(tmp_path / "a.jsonl", records), PAPER, *flags)
    good, bad, unread, paper = strict(out)
    nothing = dict.fromkeys(["id", "label", "a.b", "lable"])
    assert good.pop("kept") == nothing | {"id": 7, "label": True, "a.b": [1.5, None]}
    assert good == fastsumm.summarize(fastsumm.Document(TEXT, id="7")).to_dict()
    assert bad["kept"] == nothing | {"id": 8, "label": "no"} and "null" in bad["error"]
    assert "kept" not in unread and paper["kept"] == nothing
    assert ["'lable'" in line for line in lines if "no record has" in line] == [True]


def test_a_record_that_kills_its_worker_still_joins_back(tmp_path, monkeypatch):
    def die(worker, items, done):
        raise workers._Lost("it killed its worker")

    monkeypatch.setattr(workers._Worker, "_ask", die)
    path = write_records(tmp_path / "a.jsonl", [{"id": 7, "text": TEXT}])
    summarize_corpus(path, out := io.StringIO(), keep=["id"])
    assert strict(out.getvalue())[0]["kept"] == {"id": 7}


def test_parquets_own_types_stay_in_parquet_and_are_strings_in_json(tmp_path):
    values = {
        "day": (datetime.date(2020, 2, 29), "2020-02-29"),
        "at": (datetime.datetime(2020, 1, 2, tzinfo=datetime.UTC), "2020-01-02T00:00:00+00:00"),
        "price": (decimal.Decimal("-1.10"), "-1.10"),
        "raw": (b"\xff\0", "/wA="),
        "far": (float("inf"), None),
    }
    row = {key: value for key, (value, _) in values.items()}
    parquet.write_table(
        pa.Table.from_pylist([{"text": TEXT, **row}]), path := tmp_path / "a.parquet"
    )
    summarize_corpus(path, out := io.StringIO(), keep=[*values])
    assert strict(out.getvalue())[0]["kept"] == {key: text for key, (_, text) in values.items()}
    summarize_corpus(path, tmp_path / "out", keep=[*values], format="parquet")
    assert parquet.read_table(tmp_path / "out")["kept"].to_pylist() == [row]


def test_all_parts_get_one_schema_even_across_runs(tmp_path):
    early = {"late": None, "size": 1, "mixed": 1, "tags": [], "by": {"a": 1}}
    late = {"late": 2**62 + 1, "size": 0.5, "mixed": "x", "tags": ["t"], "by": {"b": True}}
    paths, out = [], tmp_path / "out"
    for record in (early, late):
        paths.append(write_records(tmp_path / f"{len(paths)}.jsonl", [{"text": TEXT, **record}]))
        assert summarize_corpus(paths, out, keep=[*early], format="parquet").processed == 1
    assert len({parquet.read_schema(part) for part in out.glob("part-*")}) == 1
    assert parquet.read_table(out)["kept"].to_pylist() == [
        early | {"mixed": "1", "by": {"a": 1, "b": None}},
        late | {"by": {"a": None, "b": True}},
    ]


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "é", "\ud800", b"\xff", decimal.Decimal("1E+3"), datetime.date.min]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "", "\ud800"]), inner)
    ),
    max_leaves=5,
)


@given(st.lists(VALUES, min_size=2, max_size=4))
def test_any_values_can_be_written_and_given_one_type(values):
    results = [Result('{"id": "a"}', {"k": value}) for value in values]
    files = [io.BytesIO(), io.BytesIO()]
    for file, some in zip(files, (results[:1], results[1:]), strict=True):
        parquet_parts.write(some, ["k"], file)
    common = parquet_parts.common_kept_type(map(parquet_parts.kept_type, files), ["k"])
    for file in files:
        parquet_parts.retype(file, common, new := io.BytesIO())
        assert parquet_parts.kept_type(new) == common


def test_each_record_is_summarized_for_its_own_query(tmp_path):
    queries = [SENTENCES[1], SENTENCES[4], " ", None, 3]
    records = [*({"text": TEXT, "qa": {"q": query}} for query in queries), {"text": TEXT}]
    path, out = write_records(tmp_path / "a.jsonl", records), tmp_path / "out"
    summarize_corpus([path, PAPER], out, query_key="qa.q", sentences=1)
    found = records_in(out)
    for record, query in zip(found, [*queries[:2], None, None], strict=False):
        alone = fastsumm.summarize(TEXT, query=query, sentences=1)
        assert (record["summary"], record["signature"]) == (alone.text, alone.signature)
        assert any("no query" in warning for warning in record["warnings"]) == (not query)
    causes = ["of type int", "no key 'qa.q'", "no record"]
    assert all(cause in r["error"] for cause, r in zip(causes, found[4:], strict=True))
    assert summarize_corpus([path, PAPER], out, query_key="qa.q", sentences=1).processed == 0
    with pytest.raises(FastsummError, match=r"query_key=qa\.q; now keep=\['id'\]"):
        summarize_corpus([path, PAPER], out, keep=["id"], sentences=1)


@pytest.mark.parametrize(
    "options",
    [
        {"keep": "year"},
        {"keep": [""]},
        {"query_key": 1},
        {"query_key": "q", "query": "snails"},
        {"query_key": "q", "method": "lead"},
        {"format": "csv", "explain": True},
    ],
)
def test_wrong_usage_writes_nothing(tmp_path, options):
    with pytest.raises(ValueError, match=r"keep|query|explain"):
        summarize_corpus(PAPER, tmp_path / "out", **options)
    assert not list(tmp_path.iterdir())
