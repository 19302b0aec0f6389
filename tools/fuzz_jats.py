"""Random JATS, sound and damaged, on which the compiled reader must agree with its twin."""

import random

from fastsumm.errors import FastsummError
from fastsumm.readers import completeness, jats, registry
from fastsumm.readers.source import Source
from tests.naive import jats as twin

_TEXTS = [
    *"1 2 12 2019 3-7 4,5 10 ² ٣ nd th a CO in x_ é İ 土 𝑥 ( ) [ ] , . ; : - – − + * ®".split(),
    *"&#x3b1; &#8211; &#49; &amp; &lt; &gt; &quot; &apos; &#10; &#13; &#xA0; &#x1D465;".split(),
    *">'\"",
    *" \n\t\r\xa0\xad\u2009\u2028\u200b\u0301\u0387\u2061\u2062\u1161\ufb01\x7f\x85\ufeff",
    *(" ", " ", ", ", ", ", "\r\n", "  ", "1, 2", "(a)", "[4]", "DOI: 10.1/x", "rose.", "(x)."),
    *("<!-- a <b> -->", "<?page 3?>", "$", "$$", "$x^2$", "\\begin{document}", "\\end{document}"),
    "The young snails grew fastest in the hard water of the northern ponds.",
]
_UNUSUAL = [
    *"&alpha; &own; &other; <![CDATA[<a>&]]> <!--é--> <é/> <x:b/> <p\txmlns='urn:a'>a</p>".split(
        " "
    ),
    f"<{'long' * 9}>b</{'long' * 9}>",
]
_INLINE = """
    xref xref xref xref xref xref sup sup sup sub italic bold ext-link named-content code p p
    list-item break fig title graphic inline-formula alternatives tex-math mml:math sec preformat
""".split()
_MATH = "mi mi mn mo mrow msup msub mfrac msubsup mfenced msqrt annotation annotation-xml".split()
_CHILDREN = {
    "front": ["journal-meta", "article-meta", "article-meta", "notes"],
    "journal-meta": ["journal-title", "journal-title-group"],
    "journal-title-group": ["journal-title"],
    "article-meta": "article-id article-id title-group pub-date abstract abstract sec".split(),
    "title-group": ["article-title", "subtitle"],
    "pub-date": ["year", "month"],
    "abstract": ["p", "p", "sec", "title"],
    "body": "sec sec sec p p fig list preformat sup".split(),
    "sec": "sec sec p p p title label boxed-text inline-formula".split(),
    "inline-formula": ["mml:math", "tex-math", "alternatives", "italic", "sup", "inline-graphic"],
    **{key: [f"mml:{name}" for name in _MATH] for key in ["math", *_MATH[4:]]},
}
_WORDS = {
    "title": "Results,Methods,Funding,References,Abbreviations,Summary,Snails,2. Discussion,",
    "article-id": "10.1234/a,17,PMC5, ,1906.01234",
    "year": "2019,1998, ,",
    "preformat": "Abstract\n\nRough.\n\nResults\n\nThe snails grew fast.,a",
}
_ATTRIBUTES = {
    "article": {"xml:lang": "en,DE", "xmlns:mml": "http://www.w3.org/1998/Math/MathML"},
    "xref": {"ref-type": "bibr,bibr,bibr,fn,ref,fig,&#98;ibr", "rid": "b1"},
    "sec": {"sec-type": "intro,materials|methods,COI-statement,results,"},
    "abstract": {"abstract-type": "teaser,summary,other,"},
    "article-id": {"pub-id-type": "doi,DOI,pmid,pmc,arxiv,other"},
    "pub-date": {"pub-type": "ppub,epub,,x", "date-type": "pub,x", "iso-8601-date": "2001-02-03"},
    "mfenced": {"open": "[,,&lt;", "close": "],|,"},
    "preformat": {"preformat-type": "pmc-pdf-text,code"},
    "ext-link": {"xlink:href": "a?b&amp;c>é", "xmlns:xlink": "http://www.w3.org/1999/xlink"},
}
_PROLOGUES = [
    *("", "", "\ufeff", '<?xml version="1.0" encoding="UTF-8"?>\n<!-- a -->'),
    '<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96)//EN" "JATS-archivearticle1.dtd">\n',
]
_OWN_DTD = '<!DOCTYPE article SYSTEM "a.dtd" [<!ENTITY own "3">]>'
FAULTS = [
    *rb"""< > & " ' = / : - ? ] ]]> -- <a> </a> </p> <p <1/> <a:/> <:a/> <mml:a:b/> <mml:1/> <!-->
    <!---> <!-- --> <? ?> <?xml?> <?XmL?> <?a:b?> <?a?b?> <!a> &#0; &#1; &#; &#x; &#X41; &#xD800;
    &#xFFFE; &#x110000; &#99999999999999999999; &#1a; &amp &AMP; &; &ampx; &quott; <xml:a/>
    <xmlns:a/> <article/>""".split(),
    *(
        b"\0",
        b"\x01",
        b"\x0b",
        b"\x80",
        b"\xff",
        b"\xc0\x80",
        b"\xc3",
        b"\xe0\x80\xaf",
        b"\xe2\x80",
    ),
    *(b"\xed\xa0\x80", b"\xef\xbf\xbe", b"\xf4\x90\x80\x80", b"\xf8\x90\x80\x80", b"\xc3\xa9\xa9"),
    *(
        b"<a %s/>" % attributes
        for attributes in (
            *(b"b", b"b=c", b"b='<'", b"b='&'", b"b='1' b='2'", b"b='1'c='2'", b"b = '1' ", b"/"),
            *(b"xmlns:a=''", b"xmlns='a b'", b"xmlns:xml='a'", b"xml:id='1'", b"xmlns:mml=''"),
            b" ".join(b"a%d=''" % (n % 40) for n in range(41)),
        )
    ),
]


def _element(name: str, chance: random.Random, depth: int, texts: list[str]) -> str:
    local, inside = name.rpartition(":")[2], ""
    if local in _WORDS and chance.random() < 0.9:
        inside = chance.choice(_WORDS[local].split(","))
    elif local in ("xref", "sup") and chance.random() < 0.6:
        inside = chance.choice(["1", "23", "4-6", "7, 8", "−"])
    else:
        if local == "sec" and chance.random() < 0.8:
            inside = _element("title", chance, depth + 1, texts)
        for _ in range(chance.choice([0, 1, 2, 2, 3, 3, 8 if depth < 4 else 1])):
            if chance.random() < (0.1 if local in _CHILDREN else 0.6):
                inside += "".join(chance.choices(texts, k=chance.choice([1, 1, 1, 2, 4])))
            if chance.random() < (1.1 if local in _CHILDREN else 0.8) - depth / 10:
                child = chance.choice(_CHILDREN.get(local, _INLINE))
                inside += _element(child, chance, depth + 1, texts)
    opening = f"<{name}{_attributes(local, chance)}"
    return f"{opening}>{inside}</{name}>" if inside or chance.random() < 0.5 else f"{opening}/>"


def _attributes(name: str, chance: random.Random) -> str:
    return "".join(
        chance.choice([' {}="{}"', "\n{} = '{}'"]).format(key, chance.choice(values.split(",")))
        for key, values in _ATTRIBUTES.get(name, {}).items()
        if chance.random() < 0.7
    )


def article(chance: random.Random) -> bytes:
    """Mostly well-formed. One in ten needs lxml first."""
    unusual = chance.random() < 0.1
    texts = [*chance.sample(_TEXTS, chance.choice([3, 10, len(_TEXTS)])), ",", "a"]
    texts += _UNUSUAL * unusual
    parts = ["front", "body", *chance.sample(["front", "body", "back"], chance.choice([0, 0, 1]))]
    inside = "".join(_element(name, chance, 0, texts) for name in parts)
    prologue = _OWN_DTD if unusual else chance.choice(_PROLOGUES)
    return f"{prologue}<article{_attributes('article', chance)}>{inside}</article>\n".encode()


def with_fault(data: bytes, chance: random.Random) -> bytes:
    at = chance.randrange(len(data) + 1)
    if chance.random() < 0.5:  # between tags, where more of the faults are nearly right
        at = data.find(b">", at) + 1 or len(data)
    return data[:at] + chance.choice([b"", *FAULTS]) + data[at + chance.choice([0, 0, 0, 1, 5]) :]


def check_jats(data: bytes) -> bool:
    """Whether the kernel took the bytes without lxml. Any difference from the twin raises."""
    source = Source(data)
    direct = registry.ORDINARY_ARTICLE.match(data) and jats.read_ordinary(source)
    try:
        expected = twin.read_jats(Source(data))
    except FastsummError:
        assert not direct, "the kernel took what lxml refuses"
        return False
    assert jats.read_jats(Source(data)) == expected
    if direct:
        assert direct == expected and source.visible == completeness._of_xml(source)
        assert not source.warnings, "the kernel took what is not UTF-8"
    return bool(direct)
