import csv
import json

import numpy as np
import pytest
from scipy import stats

import fastsumm
from fastsumm.encoder.onnx_encoder import OnnxEncoder
from fastsumm.evaluation.statistics import interval, signed_rank
from tests.samples import PAPER, SENTENCES, TEXT, jats, write_records


@pytest.fixture
def evaluate(cli):
    def run(*arguments):
        status, out, _ = cli("evaluate", *arguments, "--format", "json")
        report = json.loads(out)
        return status, report, {system["name"]: system for system in report["systems"]}

    return run


@pytest.fixture
def corpus(tmp_path):
    records = [{"id": f"={n}", "text": TEXT, "summary": s} for n, s in enumerate(SENTENCES)]
    return write_records(tmp_path / "corpus.jsonl", records)


def test_the_table_holds_the_scores_of_the_librarys_summaries(evaluate, cli, paper):
    expected = fastsumm.summarize(paper, weights="nnmf", rank=3, words=70)
    flags = [PAPER, "--method", "nnmf:rank=3", "--words", 70]
    (system,) = evaluate(*flags)[2].values()
    f1 = fastsumm.rouge(expected, [paper.abstract])["rouge2"].f1
    assert system["rouge2"]["f1"]["mean"] == pytest.approx(f1)
    assert (system["words"], system["signature"]) == (
        len(expected.text.split()),
        expected.signature.replace("language=en", "language=auto"),
    )
    assert f"{100 * f1:.2f} [" in cli("evaluate", *flags)[1]


def test_the_abstract_is_withheld_from_every_method(evaluate, tmp_path):
    secret = "Zebras quietly outnumber giraffes beside volcanoes during monsoons, zoologists say."
    (tmp_path / "a.xml").write_bytes(
        jats(f"<p>{TEXT}</p>", f"<abstract><p>{secret}</p></abstract>")
    )
    write_records(tmp_path / "b.jsonl", [{"text": TEXT, "abstract": secret}])
    (tmp_path / "c.txt").write_text(f"Abstract\n\n{secret}\n\nIntroduction\n\n{TEXT}")
    methods = [f"--method={m}" for m in ("conroy2015", "lead", "oracle")]
    for system in evaluate(tmp_path, *methods, "--use-abstract")[2].values():
        assert system["documents"] == 3 and system["rouge1"]["recall"]["high"] == 0


def test_the_oracle_finds_the_reference_and_the_test_tells_it_from_lead(evaluate, corpus):
    _, _, systems = evaluate(
        corpus, "--method=oracle", "--method=lead", "--baseline=lead", "--words=30"
    )
    assert systems["oracle"]["rouge2"]["f1"] == {"mean": 1, "low": 1, "high": 1}
    assert systems["oracle"]["p"] == pytest.approx(2 / 2**6) and systems["lead"]["p"] is None


def test_bad_and_unreferenced_records_are_named_and_not_scored(evaluate, tmp_path):
    records = [
        {"id": "good", "text": SENTENCES[0], "summary": SENTENCES[0]},
        {"id": "alone", "text": TEXT, "summary": ""},
        {"id": "null", "text": None},
        {"id": "erased", "text": "苔藓。", "summary": "苔藓。"},
    ]
    path = write_records(tmp_path / "a.jsonl", records)
    status, report, systems = evaluate(path, "--method=lead", "--csv", tmp_path / "out.csv")
    assert status == 1 and report["without_reference"] == ["alone"]
    assert [failure["id"] for failure in report["failed"]] == ["null", "erased"]
    assert systems["lead"]["documents"] == 1 and systems["lead"]["rouge2"]["f1"]["mean"] == 1
    rows = {
        row["id"]: row for row in csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    }
    assert rows["alone"]["rouge2_f1"] == "" and float(rows["alone"]["js"]) == 0
    assert "null" in rows["null"]["error"]


def test_paired_folders(evaluate, tmp_path):
    for name in ("texts/1.txt", "abstracts/1.txt", "texts/2.txt", "abstracts/3.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(f"Café {TEXT}".encode("cp1252"))
    _, report, systems = evaluate(tmp_path, "--method=lead")
    assert systems["lead"]["rouge1"]["f1"]["mean"] == 1
    assert "2.txt" in report["without_reference"][0] and "3.txt" in report["failed"][0]["id"]


def test_another_systems_summaries_are_matched_by_id(evaluate, corpus, tmp_path):
    made = [{"id": f"={n}", "summary": SENTENCES[n]} for n in (4, 2, 0, 1, 3)]
    path = write_records(tmp_path / "other.jsonl", made)
    status, report, systems = evaluate(corpus, "--summaries", path, "--csv", tmp_path / "out.csv")
    assert systems["other"]["documents"] == 5 and systems["other"]["rouge2"]["f1"]["mean"] == 1
    assert status == 1 and [failure["id"] for failure in report["failed"]] == ["=5"]
    assert "\n'=0,other," in (tmp_path / "out.csv").read_text()


def test_humans_are_scored_against_each_other(evaluate, tmp_path):
    records = [{"text": TEXT, "summaries": ["a b", "a c"], "split": s} for s in ("test1", "train")]
    _, report, systems = evaluate(
        write_records(tmp_path / "a.jsonl", records), "--method=humans", "--split=test"
    )
    assert report["documents"] == 1 and systems["humans"]["rouge1"]["f1"]["mean"] == 0.5


def test_a_human_meets_as_many_references_as_a_system_does(evaluate, tmp_path):
    path = write_records(
        tmp_path / "a.jsonl", [{"text": "a b", "summaries": ["a b", "a b", "c d"]}]
    )
    systems = evaluate(path, "--method=humans", "--method=lead")[2]
    assert systems["humans"]["rouge1"]["f1"]["mean"] == pytest.approx(2 / 3)
    assert systems["lead"]["rouge1"]["f1"]["mean"] == 1


def test_a_batchs_folder_scores_as_its_method_does(evaluate, corpus, tmp_path):
    fastsumm.summarize_corpus([corpus, PAPER], out := tmp_path / "run.v2", workers=1, words=30)
    status, _, systems = evaluate(corpus, PAPER, "--method=occams:words=30", "--summaries", out)
    assert status == 0 and systems["run.v2"]["rouge2"] == systems["occams:words=30"]["rouge2"]


def test_a_flag_goes_to_the_systems_that_have_it_and_oversights_get_a_warning(cli):
    status, out, lines = cli("evaluate", PAPER, PAPER, "--query=moss", "--rank=4", "--format=json")
    assert [s["signature"].count("query=") for s in json.loads(out)["systems"]] == [0, 0, 1]
    assert status == 0 and "--rank has no effect" in lines[0] and "comes again" in lines[1]


def test_a_sweep_skips_the_points_that_make_no_difference(evaluate):
    flags = ["--method=occams", "--sweep=weights=tf,nnmf", "--sweep=rank=2,3", "--restarts=2"]
    systems = evaluate(PAPER, *flags)[2]
    assert list(systems) == [
        "occams weights=tf",
        *(f"occams weights=nnmf rank={n}" for n in (2, 3)),
    ]
    assert "rank=3 solver=mu restarts=2" in systems["occams weights=nnmf rank=3"]["signature"]


@pytest.mark.parametrize("command", ["evaluate", "fit", "background"])
def test_a_mistyped_path_fails_before_the_work(cli, corpus, tmp_path, monkeypatch, command):
    monkeypatch.setattr("fastsumm.corpus.entries.items", None)
    flags = [] if command == "evaluate" else ["-o", tmp_path / "out"]
    status, _, (line,) = cli(command, corpus, tmp_path / "absent", *flags)
    assert status == 1 and "absent: no such file" in line


def test_a_sweep_encodes_each_sentence_once_even_across_runs(
    evaluate, corpus, tiny, tmp_path, monkeypatch
):
    encoded, real = [], OnnxEncoder._batches
    monkeypatch.setattr(OnnxEncoder, "_batches", lambda e, s: (encoded.extend(s), real(e, s))[1])
    flags = [corpus, "--method=cluster", "--method=lead", "--model", tiny, "--sentences=2"]
    flags += ["--sweep=clusters=1..3", "--sweep=metric=cosine,euclidean", "--cache", tmp_path / "c"]
    first = evaluate(*flags, "--plot", tmp_path / "sweep.png")[2]
    second = evaluate(*flags)[2]
    assert len(first) == 7 and [encoded.count(s) for s in SENTENCES] == [1] * 6
    name = "cluster clusters=3 metric=euclidean"
    assert first[name]["rouge2"] == second[name]["rouge2"]
    assert (
        first[name]["seconds"] > 0 and second[name]["seconds"] is None
    )  # a cached time is no time
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "flags",
    [
        "--method=best",
        "--method=tf:rnak=2",
        "--sweep=rank=1..3",
        "--baseline=x",
        "--plot=a.png",
        "--rouge=9",
        "--method=learned:rank=4",
        "--sweep=words=9 --sweep=words=20",
        "--method=humans --seed=-1",
        "--method=humans --rouge-words=0",
    ],
)
def test_wrong_usage(cli, flags):
    status, out, lines = cli("evaluate", PAPER, *flags.split())
    assert (status, out, len(lines)) == (2, "", 1)


def test_statistics_agree_with_scipy_and_skip_missing_values():
    a, b = np.random.default_rng(0).random((2, 200))
    expected = stats.bootstrap(
        [a], np.mean, method="percentile", random_state=0
    ).confidence_interval
    found = interval(np.append(a, np.nan), 1)
    assert (found["low"], found["high"]) == pytest.approx(expected, abs=0.005)
    assert found == interval(a, 1) != interval(a, 2)
    assert signed_rank(np.append(a, np.nan), np.append(b, 1)) == stats.wilcoxon(a, b).pvalue
