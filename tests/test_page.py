import copy
import pickle

import lxml.html

import fastsumm
from tests.samples import PAPER

HOSTILE = '<script>alert(1)</script> & <img src=x onerror="alert(2)"> costs $5 and $6'


def test_the_page_holds_the_whole_paper_and_links_both_ways(cli, paper):
    page = lxml.html.fromstring(cli("summarize", PAPER, "--format=html", "--words=80")[1])
    chosen = [s.text for s in fastsumm.summarize(paper, words=80).sentences]
    assert [mark.text_content() for mark in page.iter("mark")] == chosen
    assert [p.text_content() for p in page.iterfind(".//main/p")] == paper.text.split("\n\n")
    targets = {f"#{element.get('id')}" for element in page.iterfind(".//*[@id]")}
    links = page.xpath("//@href | //@src")
    assert len(links) == 2 * len(chosen) and set(links) <= targets


def test_the_papers_text_stays_text():
    document = fastsumm.Document.from_sections(
        {HOSTILE: f"We saw {HOSTILE}."}, title=HOSTILE, id=HOSTILE
    )
    summary = fastsumm.summarize(fastsumm.Document.merge([document]), query=HOSTILE, explain=True)
    for markup in (summary.to_html(), summary._repr_html_()):
        page = lxml.html.fromstring(markup)
        assert not page.xpath("//script | //img") and HOSTILE in page.text_content()


def test_a_pickle_leaves_the_paper_behind_and_a_copy_does_not(paper):
    summary = fastsumm.summarize(paper, sentences=1)
    back = pickle.loads(data := pickle.dumps(summary))
    assert len(data) < len(paper.text) / 2
    assert back == summary and back.to_dict() == summary.to_dict()
    page = lxml.html.fromstring(back.to_html())
    assert summary.text in page.text_content() and paper.title == page.findtext(".//h1")
    assert not page.xpath("//@href")
    assert copy.copy(summary).to_html() == copy.deepcopy(summary).to_html() == summary.to_html()
