import itertools
import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastsumm
from fastsumm.kernels.stop_words import count_stop_words
from fastsumm.languages import LANGUAGES
from fastsumm.text.alphabet import character_table, code_points, word_table
from fastsumm.text.terms import terms_of_each
from tests.samples import TEXT, jats

# Headings from the abstract to the references, and sentences that are hard to split.
PAPERS = {
    "de": (
        ["Zusammenfassung", "1 Einleitung", "2 Material und Methoden", "3 Ergebnisse", "Literatur"],
        [
            "Das Moos wächst z. B. auf dem Sand, wo es im 19. Jahrhundert noch fehlte.",
            "Am 3. Mai haben wir ca. 200 Kiefern gesetzt, und zwar bis 2019.",
            "Die jungen Kiefern blieben unter dem Moos am Leben.",
        ],
    ),
    "es": (
        ["Resumen", "Introducción", "Materiales y métodos", "Resultados", "Referencias"],
        [
            "El musgo crece en la arena, según el Dr. Ruiz y J. Soto.",
            "¿Cuántos pinos se plantaron en las parcelas del valle?",
            "Los pinos jóvenes sobrevivieron bajo el musgo (pág. 12).",
        ],
    ),
    "fr": (
        ["Résumé", "Introduction", "Matériel et méthodes", "Résultats", "Bibliographie"],
        [
            "Selon M. Roux, la mousse est « une éponge pour le sol. »",
            "Nous avons planté env. 200 pins dans les dunes.",
            "Les jeunes pins ont survécu sous la mousse.",
        ],
    ),
    "pt": (
        ["Resumo", "Introdução", "Material e métodos", "Resultados", "Referências"],
        [
            "O musgo cresce na areia de S. Paulo, segundo a Dra. Lima.",
            "Foram plantados duzentos pinheiros nas dunas do litoral.",
            "Os pinheiros jovens não morreram sob o musgo.",
        ],
    ),
    "ru": (
        ["Аннотация", "Введение", "Материалы и методы", "Результаты", "Список литературы"],
        [
            "Мох растёт на песке, т. е. там, где его не было в 1990 г. и позже.",
            "Мы посадили сосны на участках у моря (см. рис. 2).",
            "Молодые сосны выжили под мхом и не засохли.",
        ],
    ),
    "zh": (
        ["摘要", "1 引言", "2 材料与方法", "三、结果", "参考文献"],
        [
            "苔藓生长在干燥的沙地上。",
            "我们在沙丘上种植了两百棵松树。",
            "苔藓下的松树幼苗存活了下来。",
        ],
    ),
}


def language_of(summary):
    return re.search(r" language=(\w+) ", summary.signature)[1]


@pytest.mark.parametrize("code", PAPERS)
def test_a_language_is_detected_and_split_by_its_own_rules(code):
    sentences = PAPERS[code][1]
    text = " ".join(sentences)
    for given_code in (code, None):
        spans = fastsumm.split_sentences(text, language=given_code)
        assert [text[start:end] for start, end in spans] == sentences
    summary = fastsumm.summarize(text, sentences=2)
    assert language_of(summary) == code and "learned@" in summary.signature and not summary.warnings


@pytest.mark.parametrize("code", PAPERS)
def test_its_headings_are_known(code):
    headings, sentences = PAPERS[code]
    texts = [sentences[2], *sentences, "Roth A. Moose. Berlin; 2001."]
    document = fastsumm.read(
        "\n\n".join(itertools.chain(*zip(headings, texts, strict=True))).encode()
    )
    assert [s.kind for s in document.sections] == ["abstract", "introduction", "methods", "results"]
    assert "Berlin" not in document.text


@pytest.mark.parametrize(
    ("code", "forms", "other"),
    [
        ("de", "Messung Messungen", "Messer2"),
        ("es", "plantado plantadas plantaron", "plano"),
        ("fr", "national nationaux nationales", "nature"),
        ("pt", "avaliação avaliações", "aval"),
        ("ru", "сосна сосны соснами сосной", "сосуд"),
    ],
)
def test_forms_of_a_word_share_a_stem(code, forms, other):
    stems = terms_of_each([forms, other], language=LANGUAGES[code]).stems.tolist()
    assert stems == [0] * len(forms.split()) + [1]


@given(st.lists(st.text("aeosrnd", min_size=1, max_size=9), min_size=1, max_size=9))
def test_the_light_stemmer_equals_its_twin(words):
    endings = ["", *LANGUAGES["es"].suffixes.split()]
    stems = [
        min((w.removesuffix(e) for e in endings if len(w) - len(e) >= 3), key=len, default=w)
        for w in words
    ]
    found = terms_of_each(words, language=LANGUAGES["es"])
    expected = terms_of_each(stems, stem_from=99)
    np.testing.assert_array_equal(found.stem_keys[found.stems], expected.stem_keys[expected.stems])


@given(
    st.lists(st.sampled_from(["the", "Der", "der,", "и", "x", "12", "的", "(the)"]), max_size=20)
)
def test_stop_words_are_counted_as_by_the_twin(pieces):
    text, lists = " ".join(pieces), ["the der", "der и 的"]
    words = re.findall(r"[^\W\d]+", text.lower())
    found = count_stop_words(
        code_points(text), character_table(), word_table(lists), 2, 0, len(text)
    )
    assert found.hits.tolist() == [sum(w in each.split() for w in words) for each in lists]
    assert found[1:] == (len(words), sum(not w.isascii() for w in words), words.count("的"))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Il muschio cresce sulla sabbia e non teme la siccità che colpisce gli alberi.", "it"),
        ("Het mos groeit op het zand en de jonge dennen zijn niet gestorven.", "nl"),
        ("苔は乾いた砂の上に生えている。若い松は生き残った。", "ja"),
        ("Τα βρύα κράτησαν το χώμα υγρό.", "und"),
        ("Oats.", "en"),
        ("Growth of de novo E. coli in vitro.", "en"),
    ],
)
def test_other_languages_get_the_neutral_rules(text, code):
    summary = fastsumm.summarize(text, sentences=1)
    assert language_of(summary) == code and summary.text


def test_the_option_overrules_the_file_and_the_file_overrules_doubt(cli, tmp_path):
    def stating(code, text):
        return jats(f"<p>{text}</p>").replace(b"<article>", f'<article xml:lang="{code}">'.encode())

    assert language_of(fastsumm.summarize(fastsumm.read(stating("de", "Moos, Sand.")))) == "de"
    assert language_of(fastsumm.summarize(fastsumm.read(stating("fi", TEXT)))) == "fi"
    assert language_of(fastsumm.summarize(fastsumm.read(stating("fr", TEXT)))) == "en"
    (path := tmp_path / "a.xml").write_bytes(stating("de", TEXT))
    assert " language=pt " in cli("summarize", path, "--language=pt-BR", "--format=json")[1]
    with pytest.raises(ValueError, match="ISO 639-1"):
        fastsumm.summarize(TEXT, language="klingon")


@pytest.mark.parametrize("method", ["occams", "lexrank", "lead"])
@pytest.mark.parametrize("words", [1, 5, 14, 29, 40])
def test_in_chinese_a_character_counts_as_a_word(method, words):
    text = fastsumm.summarize("".join(PAPERS["zh"][1]), method=method, words=words).text
    assert words - 15 < len(text.replace("\n", "")) <= words and text


@pytest.mark.parametrize("code", PAPERS)
def test_real_sentences(data, code):
    hits = found = expected = 0
    gap = "" if code == "zh" else " "
    for line in (data("languages") / f"sentences-{code}.jsonl").read_bytes().splitlines():
        sentences = json.loads(line)["sentences"]
        ends = {*itertools.accumulate(len(sentence + gap) for sentence in sentences[:-1])}
        spans = fastsumm.split_sentences(gap.join(sentences), language=code)[:-1]
        ours = {end + len(gap) for _, end in spans}
        hits, found, expected = hits + len(ends & ours), found + len(ours), expected + len(ends)
    assert 2 * hits / (found + expected) >= 0.99
