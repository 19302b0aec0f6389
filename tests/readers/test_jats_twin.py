import random
import subprocess
import sys

import pytest

import fastsumm
from fastsumm.readers.jats import read_ordinary
from fastsumm.readers.source import Source
from tests.samples import PAPER, jats
from tools.fuzz import damaged
from tools.fuzz_jats import FAULTS, article, check_jats, with_fault


def test_random_articles_read_as_the_twin_reads_them():
    chance = random.Random(0)
    assert sum(check_jats(article(chance)) for _ in range(400)) > 320


@pytest.mark.parametrize("damage", [with_fault, damaged])
def test_damaged_articles_are_read_or_refused_as_by_the_twin(damage):
    chance = random.Random(1)
    assert 5 < sum(check_jats(damage(article(chance), chance)) for _ in range(250)) < 125


@pytest.mark.parametrize("place", ["<p>a{}b</p>", "<fig>a{}b</fig>", "<p id='{}'/>", "<p{}/>"])
def test_each_fault_is_met_wherever_it_stands(place):
    before, after = jats(place).split(b"{}")
    assert sum(check_jats(before + fault + after) for fault in FAULTS) < len(FAULTS) / 4


def test_a_file_that_is_cut_off_anywhere_is_not_taken():
    data = jats("<p id='a'>é &amp; <!-- b --><?c d?>&#233;<break/></p>")
    assert check_jats(data)
    assert not any(check_jats(data[:size]) for size in range(1, len(data)))


@pytest.mark.parametrize("junk", [b"x", b"<article/>", b"</article>", b"\0", b"<!-- a", b"&#32;"])
def test_anything_after_the_article_is_refused(junk):
    with pytest.raises(fastsumm.FastsummError):
        fastsumm.read(jats("<p>One.</p>") + junk)


def test_a_file_dense_with_elements_needs_no_lxml():
    (document,) = read_ordinary(Source(jats("<a/><sec/>" * 3000 + "<p>One.</p>")))
    assert document.text == "One."


def test_real_articles_read_as_the_twin_reads_them(data):
    assert all(check_jats(path.read_bytes()) for path in data("dev").iterdir())


def test_an_ordinary_file_is_read_without_lxml():
    code = "import sys, fastsumm; fastsumm.read(sys.argv[1]); sys.exit('lxml' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, PAPER], check=True)
