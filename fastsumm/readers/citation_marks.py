"""Citation numbers that only their markup tells from the text: they read [12], or [3,4-6].

A reader encloses each with ``marked``, and passes the whole paragraph to ``bracketed``.
"""

import re

from fastsumm.readers.superscripts import CITATION_NUMBERS

OPEN, CLOSE = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use
_NUMBERS = re.compile(r"[\[(]?[\s,;–−-]*+\d[\d\s,;–−-]*+[\])]?[,;.]?|[,;–−-]")
_ONE = f"{OPEN}[^{OPEN}{CLOSE}]*+{CLOSE}"
_RUN = re.compile(rf" ?\^?({_ONE}(?: ?(?:[,;–−-] ?)?{_ONE})*+)(?: (?=[.,;:)](?!\d)))?")
_TOUCHING = re.compile(rf"(?<=\d)\]?{CLOSE} ?{OPEN}\[?(?=\d)")
_UNMARKED = str.maketrans("", "", OPEN + CLOSE)
_IN_BRACKETS = re.compile(r"[\[(][\d\s,;–−-]*\Z")
# What a converter takes for a citation may be a power, or the index of a formula.
_TEN = re.compile(r"(?:(?<![\w.,])(?<![^\W\d]-)|(?<=\dx))10\Z")
_SQUARED = re.compile(r"(?<![^\W\d])(?<!['’])(?:[kcdmnµμ]?m|ft|[RrIχησ])\Z")
_FORMULA = re.compile(r"(?<![^\W\d])(?:[CNS]?O|N?H|CH|(?:Mg|Ca|Mn|Zn|Fe)Cl|log)\Z")
_NUMBER_GOES_ON = re.compile(r" ?[%°]|\.\d")
_STOP = re.compile(r"[^\W\d]{4}[.?!]\Z")  # no abbreviation


def marked(text: str) -> str:
    """Anything but numbers, such as an author's name, stays as it is."""
    bare = text.strip()
    return text.replace(bare, f"{OPEN}{bare}{CLOSE}") if _NUMBERS.fullmatch(bare) else text


def bracketed(text: str, guessed: bool = False) -> str:
    """``guessed`` says that a converter placed the marks, so that some are ordinary numbers."""
    if OPEN not in text:
        return text
    return _RUN.sub(lambda run: _reading(run, guessed), text).translate(_UNMARKED).strip()


def _reading(run: re.Match[str], guessed: bool) -> str:
    before = run.string[max(run.start() - 20, 0) : run.start()].translate(_UNMARKED)
    after = run.string[run.end() : run.end() + 2]
    whole = _TOUCHING.sub(",", run[1]).translate(_UNMARKED)
    numbers = whole.rstrip(",;.")
    if guessed and numbers.isdigit() and len(numbers) < 3 and _TEN.search(before):
        return f"^{whole}"
    if whole[:1] == "[" or _IN_BRACKETS.search(before):
        return " " * run[0].startswith(" ") + whole
    if not CITATION_NUMBERS.fullmatch(numbers.replace(";", ",")) or numbers[0] == "0":
        return run[0]
    if guessed:
        if numbers in ("2", "3") and _SQUARED.search(before):
            return f"^{whole}"
        if numbers in ("2", "3", "4") and _FORMULA.search(before):
            return whole
        opens = (not before or _STOP.search(before)) and after.lstrip()[:1].islower()
        if opens or _NUMBER_GOES_ON.match(after) or before.endswith(tuple("=<>≤≥±×~")):
            return run[0]
    return f" [{numbers}]{whole[len(numbers) :]}" + " " * after[:1].isalpha()
