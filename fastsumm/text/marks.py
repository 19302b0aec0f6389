"""Takes citation marks and pointers out of a sentence. What may be a result stays."""

import re
from collections.abc import Callable

from fastsumm.text.mark_patterns import CITED, NUMBERS, Patterns

_GROUP = re.compile(r"\((?:[^()]++|\([^()]*+\))*+\)|\[[^\[\]]*+\]")
_CITED = re.compile(CITED)
_ROUND = re.compile(rf"\({NUMBERS}\)(?: ?[,–-] ?\({NUMBERS}\)){{0,20}}")
_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED = re.compile(
    r"\^[1-9]\d{0,2}+(?:(?:\^?[,–−-]\^?|, (?=\d{1,3}[.,;]?\Z))[1-9]\d{0,2}+)*+(?![\w/+−-]|\.\d)"
    rf"|[{_DIGITS}]{{1,3}}+(?:[,˒⁻–-][{_DIGITS}]{{1,3}}+){{0,60}}+(?![\w⁺⁻])"
)
_RAISED_DIGIT = re.compile(f"[{_DIGITS}]")
_GLUED = re.compile(rf"(?<=[a-z]{{4}}\.){NUMBERS}\Z")  # raised in print, plain in the file
_VALUE = re.compile(r"(?<![\w.-])\d+(?:\.\d+)?(?![\w-]*[A-Z])")
_YEAR = re.compile(r"(?:19|20)\d\d")
_INTEGER = re.compile(r"\d+")
_WORDY = re.compile(r"[^\W\d]{3}")
_LAST_WORD = re.compile(r"[^\W\d_]*\Z")
_NEAR = 48  # characters of context
_CLOSING = ".,;:!?)]。，；"


def without_marks(
    line: str, rules: Patterns, cites_in_round: Callable[[], bool]
) -> tuple[str, bool]:
    """The line, and whether a pointer is left in it.

    ``cites_in_round`` says whether the paper cites as (12), which is a count elsewhere.
    """
    if "^" in line or (not line.isascii() and _RAISED_DIGIT.search(line)):
        raised = _RAISED.finditer(line)
        line = _cut(line, [(*m.span(), "") for m in raised if _is_raised_mark(m, rules)])
    if line[-1:].isdigit() and (glued := _GLUED.search(line, max(0, len(line) - _NEAR))):
        line = line[: glued.start()]
    if "(" in line or "[" in line:
        line = _without_brackets(line, rules, cites_in_round)
    if not _has_pointer(line, rules) and not ("[" in line and _CITED.search(line)):
        return line, False
    start = connective.end() if (connective := rules.connective.match(line)) else 0
    if opening := rules.opening.match(line, start):
        rest = line[opening.end() :]
        line = line[:start] + rest if start else capitalised(rest, like=line)
    line = rules.aside.sub(lambda found: found["noun"] or "", line)
    return line, _has_pointer(line, rules)


def _has_pointer(line: str, rules: Patterns) -> bool:
    lower = line.lower()
    for stem in rules.stems:  # finding strings is far quicker than searching for the pattern
        if stem in lower:
            at = -1
            while (at := lower.find(stem, at + 1)) >= 0:
                if not line[at - 1 : at].isalpha() and rules.pointer.match(line, at):
                    return True
    return False


def capitalised(text: str, like: str) -> str:
    """As ``like`` is, unless it opens with a symbol or a name such as mRNA, p53 or β-actin."""
    word = text.partition(" ")[0].partition("-")[0].rstrip(",")
    is_word = word.isalpha() and word.islower() and not "α" <= word[0] <= "ω"
    if is_word and (len(word) > 1 or word in "aàoeyв") and not like[:1].islower():
        return text[0].upper() + text[1:]
    return text


def _without_brackets(line: str, rules: Patterns, cites_in_round: Callable[[], bool]) -> str:
    cuts, done = [], 0
    for group in _GROUP.finditer(line):
        start, end = group.span()
        if start < done:
            continue
        inside, square = group[0][1:-1], line[start] == "["
        if numbers := (_CITED if square else _ROUND).match(line, start):
            done = numbers.end()
            if _is_citation(numbers, rules) and (
                square or _is_round(numbers, rules, cites_in_round)
            ):
                cuts.append((start, done, ""))
        elif rules.plain_pointer.fullmatch(inside):
            cuts.append((start, end, ""))
        elif "[" in inside or rules.hint.search(inside.lower()):
            kept = rules.items.sub("", inside)
            if "[" in kept or "(" in kept:
                kept = _without_brackets(kept, rules, cites_in_round) if len(inside) < 999 else kept
            if kept == inside:
                continue
            if kept := kept.strip(" ,;:"):
                cuts.append((start + 1, end - 1, kept))
            elif not (rules.author_year.search(inside) and _is_spoken_of(line, start, end, rules)):
                cuts.append((start, end, ""))
    return _cut(line, cuts)


def _before(line: str, start: int) -> list[str]:
    return line[max(0, start - _NEAR) : start].split()


def _is_spoken_of(line: str, start: int, end: int, rules: Patterns) -> bool:
    """Whether the citation is a subject or object: "[3] showed", "the method of [3]"."""
    words = _before(line, start)
    if not words:
        return line[end:].strip(_CLOSING + " ") != ""
    if words[-1][-1] in ",;:":
        return bool(line[end : end + 1] == " " and rules.reporting.match(line, end + 1))
    return bool(rules.governing.fullmatch(words[-1].lstrip("(")))


def _is_citation(numbers: re.Match[str], rules: Patterns) -> bool:
    """Not an index, an isotope, a deviation or an interval: x[3], 45 [12], 5 days [3-8]."""
    line, (start, end) = numbers.string, numbers.span()
    after, words = line[end : end + 1], _before(line, start)
    if (after.isalnum() and after < "\u3000") or after in ("%", "-"):
        return False
    if _is_spoken_of(line, start, end, rules):
        return False
    last = words[-1] if words else ""
    if line[start - 1].isalpha() and len(last) < 3 and last.isascii():
        return False
    values = [int(value) for value in _INTEGER.findall(numbers[0])]
    if len(values) > 2 or numbers[0].count("[") > 1:
        return True
    if last.endswith(tuple("=∈:<>×±")):
        return False
    if len(values) == 2 and rules.statistic.fullmatch(last.strip("(),")):
        return False
    if "".join(words[-3:]).isalpha():
        return True
    near = [v for v in _VALUE.findall(" ".join(words[-3:])) if not _YEAR.fullmatch(v)]
    if not near:
        return True
    if len(values) == 2 and values[0] <= float(near[-1]) <= values[1]:
        return False
    ends_clause = after in _CLOSING
    if last == near[-1] and not ends_clause:
        return False
    return not rules.statistic.search(line, max(0, start - 400), start)


def _is_round(numbers: re.Match[str], rules: Patterns, cites_in_round: Callable[[], bool]) -> bool:
    """Not a count after a number, an equation's number, or an item of a list."""
    line, (start, end) = numbers.string, numbers.span()
    last = "".join(_before(line, start)[-1:])
    if line[start - 1] != " " or (not _WORDY.search(last) and last != "al."):
        return False
    if last[-1] in ",;:" or rules.numbered.fullmatch(last):
        return False
    ends_clause = line[end : end + 1] in _CLOSING
    return (ends_clause or last == "al." or "," in numbers[0]) and cites_in_round()


def _is_raised_mark(raised: re.Match[str], rules: Patterns) -> bool:
    """Not a power or an allele: m^2, 10^6, height^2, Leu^7."""
    line, start = raised.string, raised.start()
    before, number = line[max(0, start - _NEAR) : start], raised[0].lstrip("^")
    if before.endswith(tuple(".,;:”")):
        return True
    is_power, is_list = number in ("2", "3", "²", "³"), not number.isdigit()
    if before.endswith(")"):
        return not is_power and (is_list or bool(_WORDY.search(before.rpartition("(")[2])))
    word = "".join(_LAST_WORD.findall(before))
    if is_list:
        return len(word) > 1
    if word.isupper():
        return len(word) > 2 and not is_power and line[raised.end() : raised.end() + 1] in _CLOSING
    return len(word) > 3 and not (
        is_power and (rules.measure.fullmatch(word) or "/" in before[-12:])
    )


def _cut(line: str, cuts: list[tuple[int, int, str]]) -> str:
    """Replace each span with its text; where that is empty, mend the seam."""
    if not cuts:
        return line
    pieces, done = [], 0
    for start, end, replacement in cuts:
        kept = line[done:start]
        if replacement:
            kept += replacement
        else:
            kept = kept.rstrip()
            end += line[end : end + 1] == " " and line[end + 1 : end + 2] in tuple(".,;:)")
            following, last = line[end : end + 1], kept[-1:]
            if last and (last == following or (last in ",;" and following in ".,;)")):
                kept = kept[:-1] if last in ".,;" else kept
            elif following.isalnum() and following < "\u3000":
                kept += " "
        pieces.append(kept)
        done = end
    return ("".join(pieces) + line[done:]).strip()
