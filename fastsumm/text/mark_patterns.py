"""What citation marks and pointers to figures and tables look like, in one language."""

import functools
import re
from typing import NamedTuple

from fastsumm.languages import ENGLISH
from fastsumm.languages.base import Cleaning

NUMBERS = r"[1-9]\d{0,2}+(?: ?[,;–−‐‑—-]{1,2} ?[1-9]\d{0,2}+){0,60}+"
_SQUARE = rf"\[ ?{NUMBERS}(?:, pp?\. ?[\d–-]+)? ?\]"
CITED = rf"{_SQUARE}(?: ?[,;–−‐-]? ?{_SQUARE}){{0,60}}+"
_YEAR = r"(?:1[89]|20)\d\d[a-z]?(?:, ?[a-z]\b){0,5}"
_CAPITAL = "[A-ZÀ-ÞĀ-ſА-Я]"
_PARTICLE = r"(?:(?:van|von|de[nrl]?|d[aiuo]s?|l[ae]|te[nr]|al|el)[ -]|d['’]){0,2}"


class Patterns(NamedTuple):
    items: re.Pattern[str]  # whole items of a bracket that are marks, with the separator before
    plain_pointer: re.Pattern[str]  # the commonest of them, for speed
    hint: re.Pattern[str]  # in lower case; a bracket without it holds no mark
    author_year: re.Pattern[str]
    pointer: re.Pattern[str]  # to a numbered figure or table
    opening: re.Pattern[str]  # "As shown in Table 2, "
    aside: re.Pattern[str]  # ", as shown in Table 2"
    connective: re.Pattern[str]
    governing: re.Pattern[str]
    reporting: re.Pattern[str]
    statistic: re.Pattern[str]
    measure: re.Pattern[str]
    numbered: re.Pattern[str]
    vowel_sound: re.Pattern[str]
    stems: tuple[str, ...]


@functools.cache
def patterns(own: Cleaning) -> Patterns:
    """Papers in any language use English labels and Latin abbreviations too."""

    def words(name: str) -> str:
        both = dict.fromkeys(filter(None, (getattr(own, name), getattr(ENGLISH.cleaning, name))))
        return f"(?i:{'|'.join(both)})"

    def whole(name: str) -> re.Pattern[str]:
        return re.compile(rf"\b{words(name)}(?!\w)")

    also = f"(?:{words('conjunction')}|&)"
    between = rf"(?:,? {also} |, ?| ?[–−‐-] ?| to )"
    number = r"(?:(?:[A-Z]{1,2}[.-]?)?[1-9]\d?(?:\.\d\d?){0,2}|[IVX]{1,5}|S?[A-Z])"
    letter = r"(?:[A-Za-z]\d?|[A-Za-z]?i{1,3})['′]*"
    panels = rf"(?:{letter}| ?\({letter}(?:{between}{letter}){{0,8}}\)| [B-Zb-z]\b)?(?![\w%]|\.\d)"
    # After a comma, a number may be a result: "(Table 2, 15, 20 mg)".
    more = rf"(?:(?:,? {also} |[–−‐-]| to ){number}{panels}|{between}{letter}(?![\w=<>]| ?[=<>≤≥]))"
    listed = rf"(?:(?:, ?{number}{panels}){{1,8}}(?=,? {also} |\Z))?"
    label = rf"(?:{words('supplement')} ){{0,2}}{words('label')}"
    one = (
        rf"(?:{label} ?{number}{panels}{listed}{more}{{0,12}}"
        rf"|S\d\d?[A-Z]?(?:{between}S\d\d?){{0,8}} (?:{label}|Text|File|Data(?:set)?))"
        rf"(?:[—–-](?:figure supplements?|source data) \d\d?{panels}{more}{{0,8}})?"
    )
    pointers = rf"{one}(?:(?:,? {also} |[:,] ?| in ){one}){{0,8}}"
    name, no_author = rf"{_PARTICLE}{_CAPITAL}[\w'’´¨‐-]{{1,30}}+", rf"{words('no_author')}\b"
    names = rf"{name}(?: {name}){{0,3}}"
    one_author = rf"(?!{no_author}){name}(?: (?!{no_author}){name}){{0,3}}"
    authors = (
        rf"(?:(?!{no_author},? (?:{also} )?{no_author}){names}(?:, {names}){{0,5}}"
        rf"(?:,? et\.? al\.?|,? {also} {names})[,.]? ?"
        rf"|(?:{_CAPITAL}{{3,20}}; ){{0,5}}(?![A-Z]{{2,3}}\b){one_author}, ?"
        rf"|(?![A-Z\d]+\b){one_author} |(?:WHO|FAO|IPCC|OECD|CDC),? )"
    )
    year = rf"(?:{_YEAR}|in press|forthcoming)(?:[,;] ?{_YEAR}){{0,6}}"
    page = r"(?:(?:, ?pp?\. ?|: ?)\d{1,4}(?:[–-]\d{1,4})?)?"
    citation = rf"{authors}(?:{year}{page}|\({year}\)|\[{year}\]|{CITED})|{names} et\.? al\.?"
    place = rf"{pointers}(?:,? {words('panel')}){{0,2}}|(?:{label} \(\d\d?\))|{words('part')}"
    dated = rf"(?={_PARTICLE}{_CAPITAL}[^=]{{0,200}}?(?:\d{{4}}|et\.? al|in press|forthc|\[))"
    mark = rf"(?:{dated}(?:{citation})|{place}|{CITED}|(?i:refs?\.? ?){NUMBERS})"
    item = rf"(?:{words('lead_in')},? ){{0,2}}{mark}(?:,? {also} {mark})?(?:,? {words('tail')})?\.?"
    target = rf"(?:{pointers}|{CITED})"
    connective = rf"(?:{own.connective or '(?!)'}) ?,|(?:{own.bare_connective or '(?!)'})(?: ?,)?"
    stems = {*own.float_stems.split(), *ENGLISH.cleaning.float_stems.split()}
    hints = sorted({*stems, *own.other_stems.split(), *ENGLISH.cleaning.other_stems.split()})
    return Patterns(
        re.compile(rf"(?:\A ?|[;,:] ?){item} ?(?=[;,]|\Z)"),
        re.compile(rf"{words('label')} ?[1-9]\d?[A-Za-z]?"),
        re.compile("|".join([r"1[89]\d\d", r"20\d\d", "et al", "§", "in press", *hints])),
        re.compile(rf"{_YEAR}\b|et al"),
        re.compile(rf"{label} ?(?![A-Z]\b){number}|(?<=S\d ){label}|(?<=S\d\d ){label}"),
        re.compile(
            rf"{words('as_shown')} {pointers}, |(?=[Aa]s ){words('as_shown')} {target},? "
            rf"|{pointers} {words('shows_that')},? "
        ),
        re.compile(
            rf", (?=as |see ){words('as_shown')} {target}(?:,|(?=[.;]))"
            rf"|(?:;? (?=as |see ){words('as_shown')} {target}(?: {words('tail')})?"
            rf"|(?<=\)) {pointers})(?=[.,;)]|\Z)"
            rf"|(?P<noun>\b{words('shown_noun')}) {words('shown')} {pointers}"
        ),
        re.compile(f"(?:(?:{connective}) ){{1,2}}", re.I),
        governing=whole("governing"),
        reporting=whole("reporting"),
        statistic=whole("statistic"),
        measure=whole("measure"),
        numbered=whole("numbered"),
        vowel_sound=re.compile(own.vowel_sound, re.I),
        stems=tuple(sorted(stems)),
    )
