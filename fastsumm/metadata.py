"""What a file states about its paper, in one spelling whatever the format."""

import re
from collections.abc import Callable

Metadata = dict[str, str | int]
# PubMed and library records name a language by ISO 639-2, or in English.
_LANGUAGES = """
    ar ara arabic, cs cze ces czech, da dan danish, de ger deu german, el gre ell greek,
    en eng english, es spa spanish, fa per fas persian, fi fin finnish, fr fre fra french,
    he heb hebrew, hr hrv croatian, hu hun hungarian, id ind indonesian, it ita italian,
    ja jpn japanese, ko kor korean, nl dut nld dutch, no nor norwegian, pl pol polish,
    pt por portuguese, ro rum ron romanian, ru rus russian, sk slo slk slovak, sr srp serbian,
    sv swe swedish, tr tur turkish, uk ukr ukrainian, zh chi zho chinese
"""
_CODES = {name: row.split()[0] for row in _LANGUAGES.split(",") for name in row.split()}


def _found(pattern: str, spelled: Callable[[str], str | int] = str) -> Callable[[str], str | int]:
    rule = re.compile(pattern, re.I)
    return lambda text: spelled(found[1]) if (found := rule.search(text)) else ""


def _language(text: str) -> str:
    name = re.split(r"[-_\s,;]", text.lower())[0]
    return _CODES.get(name, name if re.fullmatch("[a-z]{2}", name) else "")


_SPELLINGS: dict[str, Callable[[str], str | int]] = {
    "doi": _found(r"(10\.\d{4,9}/\S*[^\s.,;])"),
    "pmid": _found(r"^(?:pmid:? ?)?([1-9]\d{0,9})(?:\.0)?$"),
    "pmcid": _found(r"^(?:pmc)?(\d{1,10})(?:\.\d+)?$", "PMC{}".format),
    "arxiv": _found(r"(\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]{2,20}(?:\.[a-z]{2})?/\d{7}(?:v\d+)?)(?!\d)"),
    "year": _found(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:\d{4})?(?!\d)", int),
    "journal": str,
    "language": _language,
}
KEYS = tuple(_SPELLINGS)


def stated(**values: object) -> Metadata:
    """The values that make sense: a DOI out of its link, a year out of a date, "en" for "eng"."""
    texts = {
        key: " ".join(str(value).split())[:500]
        for key, value in values.items()
        if isinstance(value, str | int | float) and value == value  # not NaN
    }
    return {key: value for key, text in texts.items() if (value := _SPELLINGS[key](text))}
