"""Writes an abbreviation's long form into a sentence."""

import re

from fastsumm.languages import Language
from fastsumm.text.mark_patterns import patterns
from fastsumm.text.marks import capitalised

_ROMAN = re.compile("[IVX]+")


def inflected(long_form: str, defined: str, used: str, language: Language) -> str:
    """In the number of the short form that is ``used``, where the ``defined`` one has the other."""
    if used == defined:
        return long_form
    for singular, plural in language.cleaning.plurals:
        if len(used) < len(defined) and long_form.endswith(plural):
            return long_form.removesuffix(plural) + singular
        if len(used) > len(defined) and long_form.endswith(singular):
            is_plural = not singular and long_form.endswith(plural)
            return long_form if is_plural else long_form.removesuffix(singular) + plural
    return long_form


def first_use(line: str, short: str, language: Language) -> int:
    """Where ``short`` first stands as a word and can be spelled out; -1 if nowhere."""
    at = -1
    while (at := line.find(short, at + 1)) >= 0:
        before, after = line[at - 1 : at], line[at + len(short) : at + len(short) + 1]
        if before.isalnum() or after.isalnum() or before in ("^", "_"):
            continue
        if _ROMAN.fullmatch(short):  # "stage IV" is not intravenous
            last = "".join(line[max(0, at - 20) : at].lower().split()[-1:])
            if (
                last.removesuffix("s") in language.abbreviations.labels.split()
                or before in "-–/" != ""
            ):
                continue
        return at
    return -1


def spelled_out(line: str, at: int, short: str, long_form: str, language: Language) -> str:
    """With the long form before the short one at ``at``, and the article that it needs."""
    before, after = line[:at], line[at + len(short) :]
    if not before:
        long_form = capitalised(long_form, like="A")
    elif articles := language.cleaning.articles:
        head, space, word = before[:-1].rpartition(" ")
        if before[-1] == " " and (word if head else word.lower()) in articles:
            article = articles[bool(patterns(language.cleaning).vowel_sound.match(long_form))]
            before = f"{head}{space}{word[0]}{article[1:]} "
    if before.endswith("(") and after.startswith(")"):
        return f"{before}{long_form}, {short}{after}"
    if before.count("(") > before.count(")"):
        return f"{before}{long_form} [{short}]{after}"
    return f"{before}{long_form} ({short}){after}"
