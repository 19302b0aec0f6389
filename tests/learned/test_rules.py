"""The sentence rules: against their twin, and against what publishers' markup says of sentences."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

import fastsumm
from fastsumm.headings import KINDS
from fastsumm.languages import ENGLISH
from fastsumm.learned import bonuses, bonuses_v1
from fastsumm.learned.features import Vocabulary, describe, model_roles
from fastsumm.learned.signals import signal_table
from fastsumm.learned.weights_file import shipped_model
from fastsumm.text.tokenized import TextOptions, tokenize
from tests.naive import rules
from tests.samples import TEXT


def check_against_twin(source):
    document = tokenize(source, TextOptions(language="en"))
    terms, roles, count = document.terms, model_roles(document), document.count
    vocabulary = Vocabulary(shipped_model().lexicon, signal_table(ENGLISH))
    features = describe(document.codes, document.spans, roles, terms, vocabulary)
    random = np.random.default_rng(count)
    weights, (shares, findings) = (
        random.random(len(terms.bigram_keys)),
        random.random((2, len(roles))),
    )
    sums = [weights[row[1:]].sum() for row in np.split(terms.bigrams, terms.indptr[1:-1])]
    texts, kinds = document.texts(np.arange(count)), [KINDS[role] for role in roles[:count]]

    found = bonuses.sentence_bonuses(
        terms, roles, features, weights, shares, findings.astype("f4"), 2.0
    )
    expected = rules.bonuses(
        texts, source.title, np.diff(terms.indptr)[:count], sums, shares, findings, 2.0
    )
    np.testing.assert_allclose(found[:count], expected, atol=1e-4)
    rest = (features.word_mentions, weights, shares, vocabulary.signals)
    found = bonuses_v1.sentence_bonuses(document.codes, document.spans, roles, terms, *rest)
    np.testing.assert_allclose(
        found[:count], rules.bonuses_v1(texts, kinds, source.title, sums, shares)
    )


@pytest.mark.parametrize("seed", range(20))
def test_random_sentences_get_the_twins_bonuses(seed):
    random = np.random.default_rng(seed)
    words = [*" ".join(ENGLISH.signals).split(), *TEXT.replace(".", "").split() * 2]

    def sentence():
        text = " ".join(random.choice(words, random.integers(1, 14)))
        text = text if random.random() < 0.15 else text.capitalize()
        return text + random.choice([".", ".", ".", ".", ". [3]", ":", "?", ""])

    sections = {
        kind: [sentence() for _ in range(6)] for kind in random.permutation(KINDS[1:])[:4].tolist()
    }
    check_against_twin(fastsumm.Document.from_sections(sections, title="Consent of snails"))


def test_real_papers_get_the_twins_bonuses(dev):
    for document in dev[::40]:
        check_against_twin(document)


def test_no_rule_minds_case_or_spacing(paper):
    def soundness(sentences):
        document = tokenize(fastsumm.Document.from_sentences(sentences), TextOptions())
        terms, roles = document.terms, model_roles(document)
        vocabulary = Vocabulary(shipped_model().lexicon, signal_table(ENGLISH))
        features = describe(document.codes, document.spans, roles, terms, vocabulary)
        ones, zeros = np.ones(len(terms.bigram_keys)), np.zeros(len(roles))
        return bonuses.sentence_bonuses(
            terms, roles, features, ones, zeros, zeros.astype("f4"), 0.0
        )

    sentences = fastsumm.summarize(paper, method="lead", ratio=1).text.split("\n")
    tokenized = [" ".join(re.findall(r"\w+|\S", sentence.lower())) for sentence in sentences]
    np.testing.assert_array_equal(soundness(tokenized), soundness(sentences))
    np.testing.assert_array_equal(soundness([s.upper() for s in sentences]), soundness(sentences))


def labelled_by_markup(root):
    """Real sentences, with a flaw that the article's tags or headings show and no word list."""

    def sentences(element):
        text = " ".join("".join(element.itertext()).split())
        return [text[start:end] for start, end in fastsumm.split_sentences(text)] or [""]

    for paragraph in root.iterfind("body//sec/p"):
        tags = [child.tag for child in paragraph]
        if (
            tags[:1] == ["xref"]
            and not paragraph.text
            and paragraph[0].get("ref-type") in ("fig", "table")
        ):
            yield "pointer", sentences(paragraph)[0]
        following = paragraph.find("list")
        if following is not None and paragraph[0] is following and (paragraph.text or "").strip():
            lead_in = " ".join(paragraph.text.split())
            yield "fragment", lead_in[fastsumm.split_sentences(lead_in)[-1][0] :]
    for section in root.iterfind("body//sec"):
        heading, first = section.findtext("title") or "", section.find("p")
        if first is not None and re.match("(?i)ethic", heading):
            yield "boilerplate", sentences(first)[0]
    for paragraph in root.iterfind("front//abstract//p"):  # written to stand alone
        if len((first := sentences(paragraph)[0]).split()) > 8:
            yield "sound", first


def test_the_rules_agree_with_the_markup_of_real_articles(data):
    hits = {}
    for path in (path for name in ("train", "dev") for path in data(name).iterdir()):
        for label, sentence in labelled_by_markup(ElementTree.parse(path).getroot()):
            flaws = rules.flaws(sentence)
            hits.setdefault(label, []).append(label in flaws if label != "sound" else not flaws)
    shares = {label: np.mean(found) for label, found in hits.items()}
    assert min(map(len, hits.values())) >= 20
    least = {"pointer": 0.9, "fragment": 0.8, "boilerplate": 0.6, "sound": 0.9}
    assert all(shares[label] >= share for label, share in least.items()), shares
