import itertools
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fastsumm import split_sentences
from fastsumm.text.alphabet import readable
from fastsumm.text.sentences import sentences_of_lines
from tests.naive import words as naive
from tests.samples import SENTENCES, TEXT

MARKED = [
    "Oda et al. [4] saw it in oats.| We did not.",
    "It was first seen by Oda et al.| The rest followed.",
    "Oda et al. (2001) and Roy et al. Showed nothing.",
    "Acids, e.g. HCl, killed B. subtilis (Fig. 3), i.e. none grew at p < 0.01.| Bases did not.",
    "The diet lacked vitamin K.| Bleeding was common.",
    "Strains came from J. R. Doe and Mary K. Roe in 2001.| They grew.",
    "Slides dried for 2 h.| Sections were then cut.",
    "Levels fell.| p21 rose.| tRNA did not.| β-catenin moved.",
    "It is common.[3]| It is mild.12,13| It passes.^4| It returns. [5, 6]| We saw it.",
    "The dose was 2.5 mg.| 40 mice got it.",
    "Is it safe?| We asked “is it safe?” twice.| Yes!",
    "1) Weigh the seed.| 2) Soak the seed.| 3. Weigh the seed.",
    "Claim 4.2.| Let S = {s 1 , . . . , s k } and take T\\{s 1 } ⊂ S.| Then (2) follows.",
    "Der Hang liegt ca. 300 m hoch (vgl. Abb. 1).| »Es war kalt.«| Dann taute es.",
    "苔藓保持水分。|幼苗存活了！|为什么？",
    "The jars stayed sealed.|Mould came later [2].|Controls stayed clean.",
    "See www.example.org/a.Html and p.Arg72Pro for more.",
    "THE JARS STAYED SEALED.| MOULD CAME LATER.",
    "Seeds came from\nNorway and\r\nSweden.| They\ngrew.",
    "A heading|\n\nIts paragraph|\r\n\r\nAnother",
    "Mood rose, r = .41, N = 60, p<.001, CI -.21, OR (.73, .90).| Sleep did not.",
    "Oats (Avena sativa L.) Kanota and Eleusine indica (L.) Gaertn. grew.| Rye died.",
    "We sowed oats (Avena sativa L.)| The rye came later.| (It was Danko.)| Rain fell.",
    "The dye (Cat. No. B-12; Acme, CA. Lot 4) faded, cf. Figure 2 and Suppl. Table 1.| Ink held.",
    "Yields fell (Fig. 4c.| They rose in May and stayed high for the rest of the year (Fig. 5).",
    "Lot no. 5 came from Acme Inc. (Leeds, U.K.) by air.| It was dry.",
]


@pytest.mark.parametrize("marked", MARKED)
def test_boundaries(marked):
    text = marked.replace("|", "")
    assert [text[a:b] for a, b in split_sentences(text)] == [s.strip() for s in marked.split("|")]


@given(st.lists(st.tuples(st.sampled_from(SENTENCES), st.sampled_from([" ", "  ", "\n", "\n\n"]))))
def test_the_splitter_equals_its_twin_on_plain_prose(pairs):
    text = "".join(sentence + gap for sentence, gap in pairs)
    assert split_sentences(text) == naive.split(text)


@pytest.mark.parametrize("splitter", ["rules", "punkt"])
@given(st.text(st.characters() | st.sampled_from('. .\n\r?A a1[]()"。^\xad\ud800'), max_size=80))
def test_spans_are_in_order_and_lose_no_character(splitter, text):
    done = 0
    for start, end in split_sentences(text, splitter=splitter):
        assert done <= start < end <= len(text)
        assert not readable(text[done:start]) and readable(text[start:end])
        assert text[start:end] == text[start:end].strip()
        done = end
    assert not readable(text[done:])


def test_punkt_needs_no_data_and_knows_abbreviations():
    text = f"{TEXT} See Fig. 2 of Oda et al. for more."
    assert len(split_sentences(text, splitter="punkt")) == 7


def test_boundary_f1_inside_paragraphs_of_the_craft_corpus(data):
    hits = total = 0
    for path in data("sentences").iterdir():
        article = json.loads(path.read_bytes())
        text, closes = article["text"], re.compile(r"[ \t]*(\n|\Z)")
        gold, found = (
            {span[1] for span in spans if not closes.match(text, span[1])}
            for spans in (article["sentences"], split_sentences(text))
        )
        hits, total = hits + len(gold & found), total + len(gold) + len(found)
    assert 2 * hits / total >= 0.997


@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize(
    "sentences",
    [
        ["we sowed oats .", "they grew ."],
        ["we sowed oats.", "they grew.", "12 plots did not."],
        ["ito et al . [ 12 ] saw it in e . coli ( fig . 2 ) .", "did we ?", "( no . )"],
        ["most lacked vitamin d .", "the dose , i.e . 0.5 mg , was low .", "3 of 9 died ."],
        ["the u.s . army sent -LRB- 5 -RRB- men .", "they came back ."],
    ],
)
def test_lower_cased_and_tokenized_text(sentences, gap):
    text = gap.join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


def test_the_tokenized_benchmark_is_split_as_it_was_joined(data):
    hits = found = expected = 0
    for line in (data("benchmarks") / "tokenized-dev.jsonl").read_text().splitlines():
        sentences = json.loads(line)["article_text"]
        ends = set(itertools.accumulate(len(sentence) + 1 for sentence in sentences))
        ours = {end + 1 for _, end in split_sentences(" ".join(sentences))}
        hits, found, expected = hits + len(ends & ours), found + len(ours), expected + len(ends)
    assert 2 * hits / (found + expected) >= 0.98


@given(st.lists(st.sampled_from(["", " ", "no stop", *(m.replace("|", "") for m in MARKED)])))
def test_lines_are_split_as_each_would_be_alone(lines):
    alone = [line[a:b] for line in lines for a, b in split_sentences(line, language="en")]
    assert sentences_of_lines(lines) == alone


def test_a_short_line_has_the_language_of_the_others():
    lines = ["Die Pflanzen wurden in der Halle mit dem Wasser versorgt.", "Ernte: 3. Mai 2001."]
    assert sentences_of_lines(lines) == lines
