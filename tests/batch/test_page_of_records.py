import io

import lxml.html
import pytest

from fastsumm import FastsummError, summarize_corpus
from fastsumm.render import listing
from tests import browser
from tests.batch.interruptions import records_in
from tests.samples import TEXT, write_records

pytestmark = pytest.mark.usefixtures("thread_workers")

MARKUP = '</script><img src=x onerror="window.ran=1"><script>window.ran=1</script> <!-- &amp;'
RECORDS = [
    {"id": "a", "title": "Öl im Süden", "text": TEXT, "doi": '10.1000/a"><b>#x', "note": "keep me"},
    {"id": MARKUP, "title": MARKUP, "text": f"We saw {MARKUP} today.", "note": MARKUP},
    {"id": "c", "title": "Only a title \ud800", "text": None},
]
SHOWN = """[...document.querySelectorAll("article")].filter(a => a.checkVisibility())
    .map(a => a.querySelector("h2").textContent)"""


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with browser.tab(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    summarize_corpus(
        write_records(folder / "a.jsonl", RECORDS), folder, format="html", keep=["note"]
    )
    return folder


def test_a_folder_has_the_page_beside_its_parts_and_never_reads_it(folder):
    page = (folder / "index.html").read_text("utf-8")
    summarize_corpus(folder / "a.jsonl", out := io.StringIO(), format="html", keep=["note"])
    assert page == out.getvalue() and len(lxml.html.fromstring(page).xpath("//article")) == 3
    (folder / "index.html").write_text("damaged")
    assert summarize_corpus(folder, folder, format="html", keep=["note"]).processed == 0
    assert (folder / "index.html").read_text("utf-8") == page
    assert [record["id"] for record in records_in(folder)] == [r["id"] for r in RECORDS]


def test_someone_elses_page_is_not_overwritten(folder, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(FastsummError, match=r"index\.html of its own"):
        summarize_corpus(folder / "a.jsonl", tmp_path, format="html")
    assert (tmp_path / "index.html").read_text() == "mine"


def test_in_a_browser_text_stays_text_and_nothing_is_loaded(folder, tab):
    tab.open(folder / "index.html")
    assert tab.value(SHOWN) == ["Öl im Süden", MARKUP, "Only a title ?"]
    assert tab.value("[window.ran, document.images.length, document.scripts.length]") == [
        None,
        0,
        1,
    ]
    assert tab.value("[...document.links].map(a => a.href)") == [
        "https://doi.org/10.1000/a%22%3E%3Cb%3E%23x"
    ]
    assert not tab.seen("Log.entryAdded", "Runtime.exceptionThrown")
    assert len(tab.seen("Network.requestWillBeSent")) == 1
    added = "s = document.createElement('script'); s.text = 'window.ran=1'; document.body.append(s)"
    assert tab.value(f"{added}; window.ran") is None


@pytest.mark.parametrize(
    ("typed", "found"),
    [("suden OL", [0]), ('"keep me"', [0]), ('"me keep"', []), ("<img", [1]), ("null", [2])],
)
def test_in_a_browser_typing_filters(folder, tab, typed, found):
    tab.open(folder / "index.html")
    titles = tab.value(SHOWN)
    tab.type(typed)
    assert tab.value(SHOWN) == [titles[at] for at in found]
    assert tab.value("document.querySelector('output').value") == f"{len(found)} of 3 records"
    tab.type(" ")
    assert tab.value(SHOWN) == titles


def test_in_a_browser_the_last_of_ten_thousand_is_found(tab, tmp_path):
    records = ({"id": f"pond{n:04}", "summary": TEXT} for n in range(10_000))
    (tmp_path / "many.html").write_text("".join(listing.pieces(records)), "utf-8")
    tab.open(tmp_path / "many.html")
    tab.type("pond9999")
    assert tab.value(SHOWN) == ["pond9999"]
