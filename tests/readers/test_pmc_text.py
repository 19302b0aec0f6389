import pytest

import fastsumm
from tests.samples import SENTENCES

TITLE = "Calcium and the shells of river snails"
ABSTRACT = "Snails need calcium to build their shells, and acid water takes it away."
LICENCE = "This is an open-access article, which anyone may copy as long as it is cited."
NEW = f"""==== Front
Pond Lett
Pond Letters
1234-5678
Marsh Press

12345678
10.1234/pond.17
Research Article
{TITLE}
Lee Ann ann@example.org
1
1 Department of Ponds, Example University, Fenland
3 4 2019
© The authors 2019
{LICENCE}
{ABSTRACT}

Keywords

Snails
==== Body
pmcIntroduction

{SENTENCES[0]}

Table 1 Shells by pond

Pond\tWidth\tDepth
Heath\t12\t3
All widths are given in millimetres, **as measured**.

Results

{SENTENCES[1]}
==== Refs
1. Abel K Why shells thin Pond Life 2001 3 1 9 10.1234/other
"""
OLD = f"""
==== Front
Pond LettPond Letters1234-5678Marsh Press 10.1234/pond.17Research ArticleEcology{TITLE}\
Lee Ann 1ann@example.org1 Department of PondsFenland3 4 2019 5 1 \
Copyright © 2019 Lee{LICENCE}
{ABSTRACT}
==== Body
Introduction
{SENTENCES[0]}

Figure 1 Shells by Pond
The line shows the mean of all the ponds.

(A) Ponds on the heath are shown on the left.

Results

Shell width.
{SENTENCES[1]}

We thank the keepers of the ponds.
==== Refs
Abel K Why shells thin Pond Life 2001 3 1 9
"""


@pytest.mark.parametrize(
    ("text", "own"),
    [(NEW, {"journal": "Pond Letters", "pmid": "12345678"}), (OLD, {"journal": "Pond Lett"})],
    ids=["new", "old"],
)
def test_both_generations_give_the_same_paper(text, own):
    document = fastsumm.read(text.encode())
    assert (document.title, document.abstract) == (TITLE, ABSTRACT)
    assert document.body.split("\n\n") == SENTENCES[:2]
    assert [section.kind for section in document.sections[1:]] == ["introduction", "results"]
    assert document.metadata == {"doi": "10.1234/pond.17", "year": 2019, **own}


def test_without_a_body_the_abstract_is_summarized():
    document = fastsumm.read(NEW.split("==== Body")[0].encode())
    assert fastsumm.summarize(document).text == ABSTRACT


@pytest.mark.parametrize("text", [NEW, OLD], ids=["new", "old"])
def test_a_str_loses_its_front_and_references(text):
    summary = fastsumm.summarize(text, sentences=99).text
    assert SENTENCES[0] in summary
    assert not any(stray in summary for stray in (LICENCE, "Marsh Press", "Abel"))
