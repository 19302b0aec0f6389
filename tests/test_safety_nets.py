"""What holds whatever the reader: doubts are voiced, and no text commands a terminal."""

import json
import re

import pytest

import fastsumm
from fastsumm.kernels.prose import plain_words
from fastsumm.text.alphabet import character_table, code_points
from tests.samples import PAPER, SENTENCES, TEXT, jats

NOT_PROSE = {
    "code": "".join(f"for (i = 0; i < n{k}; i++) {{ total.add(x[i]); }}\n" for k in range(20)),
    "table": "".join(f"Plot {k} | 12.{k} | 0.0{k} | yes | ({k}%)\n" for k in range(30)),
    "references": " ".join(
        f"Smith J, Lee AB, Ito K. Snails of wet heath. J Moll Stud. {1990 + k};{k}:1-9."
        for k in range(12)
    ),
    "endless": TEXT.replace(".", "").lower() * 6,
}


def warnings_of(data):
    return fastsumm.summarize(fastsumm.read(data)).warnings


@pytest.mark.parametrize("kind", NOT_PROSE)
def test_what_does_not_look_like_prose_gets_a_warning(kind):
    assert "prose" in fastsumm.summarize(NOT_PROSE[kind]).warnings[0]
    assert "prose" in warnings_of(jats(f"<p>{NOT_PROSE[kind].replace('<', '&lt;')}</p>"))[0]


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.upper(),
        TEXT.lower().replace(".", " ."),
        "Die jungen Kiefern überlebten den Sommer, weil das Moos den Boden feucht hielt. " * 9,
        "苔藓保持了土壤的水分，松树幼苗存活了下来。" * 9,
    ],
)
def test_prose_gets_none(text):
    assert not [w for w in fastsumm.summarize(text).warnings if "prose" in w]


def plain_twin(text):
    plain, runs, after_lower = 0, 0, False
    for run in text.split():
        letters = sum(map(str.isalpha, run))
        if len(run) > 2 or re.search(r"[^-.,:;(){}\"']", run):
            word = 2 * letters > len(run) and not re.search(
                r"[^-.,:;()\"'a-zA-Z]|[a-zA-Z].*(\(|\..*[a-zA-Z])|\..*[a-zA-Z].*[a-zA-Z]", run
            )
            plain += word and (run.islower() or (run.isupper() and letters > 2) or after_lower)
            runs, after_lower = runs + 1, word and run.islower()
    return plain, runs


@pytest.mark.parametrize("text", [*SENTENCES, *(text[:250] for text in NOT_PROSE.values())])
def test_plain_words_are_counted_as_by_the_twin(text):
    assert plain_words(code_points(text), character_table(), 0, len(text)) == plain_twin(text)


@pytest.mark.parametrize(
    "data",
    [
        jats(f"<p>{SENTENCES[0]}</p><table-wrap><p>{TEXT * 9}</p></table-wrap>"),
        f"Introduction\n\n{SENTENCES[0]}\n\nAcknowledgements\n\n{TEXT * 9}".encode(),
        json.dumps({"text": SENTENCES[0], "more": {"pages": [TEXT] * 9}}).encode(),
    ],
    ids=["xml", "text", "record"],
)
def test_a_reader_that_keeps_little_says_so(data):
    assert re.match(r"only \d% of the file's text", warnings_of(data)[0])


def test_few_real_articles_get_a_warning(dev):
    summarizer = fastsumm.Summarizer()
    assert sum(bool(summarizer.summarize(paper).warnings) for paper in dev) < 0.02 * len(dev)


@pytest.mark.parametrize("form", ["text", "json", "html"])
def test_controls_and_overrides_reach_no_terminal_or_page(cli, tmp_path, form):
    controls = "\x1b\x07\x08\x7f\x9b\u202e\u2066"
    record = {"id": f"a{controls}", "title": f"b{controls}", "text": f"Oats gr{controls}ew. {TEXT}"}
    (path := tmp_path / "a.json").write_text(json.dumps(record))
    for command in (["summarize", "--explain", f"--format={form}"], ["batch"]):
        status, out, err = cli(*command, path, "--ratio=1")
        assert status == 0 and "Oats grew." in out and not set(controls) & set(out + "".join(err))
    summary = fastsumm.summarize(record["text"], ratio=1)
    assert summary.text.startswith("Oats grew.") and controls in summary.sentences[0].text


@pytest.mark.parametrize(
    ("place", "call"),
    [
        ("fastsumm.limits.read_bounded", lambda: fastsumm.read(PAPER.read_bytes())),
        ("fastsumm.kernels.xml.fields.read_fields", lambda: fastsumm.read(PAPER)),
        ("fastsumm.text.terms.scan", lambda: fastsumm.summarize(TEXT)),
        ("fastsumm.methods.coverage.occams.cover", lambda: fastsumm.summarize(TEXT)),
        ("fastsumm.text.terms.scan", lambda: list(fastsumm.Summarizer().summarize_many([TEXT]))),
        ("fastsumm.text.sentences.split", lambda: fastsumm.split_sentences(TEXT)),
        ("fastsumm.text.terms.scan", lambda: fastsumm.rouge(TEXT, TEXT)),
    ],
)
def test_running_out_of_memory_is_an_error_of_our_own(place, call, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    call()  # so that cached tables are built
    monkeypatch.setattr(place, exhausted)
    with pytest.raises(fastsumm.FastsummError, match="not enough memory"):
        call()
