"""Mend what a converter broke: sentences, words at a line's end, and lost ligatures."""

import re
from collections.abc import Sequence

from fastsumm.document import Document
from fastsumm.kernels.hashing import look_up_all
from fastsumm.text.background import load_background
from fastsumm.text.blocks import CAPTION, Block, ends_sentence, is_entry, is_table
from fastsumm.text.hyphens import wrapped_hyphens
from fastsumm.text.terms import terms_of_each

_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ft", "ti", "tt", "Th")
_UNMAPPED = re.compile(r"\(cid:\d{1,5}\)")  # pdfminer's mark for a glyph without a character
_DAMAGED = re.compile(r"(?<![^\W\d_])[^\W\d_]{0,30}+\0[^\W\d_]{0,30}+(?:\0[^\W\d_]{0,30}+)?")
_WORD = re.compile(r"[^\W\d_]{2,}")
_MOST_DAMAGED = 2000  # different words
_CUT_SHORT = re.compile(r"(?:\b[a-z]+|,|\w-|\bet al\.,?|\be\.g\.,?|\bi\.e\.,?)\Z")
GOES_ON = re.compile(r"[a-zà-ÿ]+(?![\w)]*[A-Z])(?!\) )|\(?\d{4}[a-z]?[);,]")
_REACH = 6  # paragraphs, such as footnotes and legends, that may lie inside a sentence


def with_ligatures(text: str) -> str:
    """The text with letters for its NULs, or else replacement characters.

    The document's own spelling decides, and failing that the background's.
    """
    text = _UNMAPPED.sub("\0", text)
    if "\0" not in text:
        return text
    damaged = list(dict.fromkeys(found[0] for found in _DAMAGED.finditer(text)))[:_MOST_DAMAGED]
    damaged = [word for word in damaged if word.strip("\0")]
    choices = [[word.replace("\0", each) for each in (*_LIGATURES, "")] for word in damaged]
    words = [word for each in choices for word in each]
    wanted = {word.lower() for word in words}
    whole = _DAMAGED.sub(" ", text).lower()
    spelled = {found[0] for found in _WORD.finditer(whole) if found[0] in wanted}
    counts = dict(zip(words, _background_counts(words), strict=True))
    mended = {}
    for word, (*ligated, bare) in zip(damaged, choices, strict=True):
        # "Th" only opens a word, and would otherwise win by "the", "this" and "that".
        known = [w for w in ligated if (w.lower() in spelled or counts[w]) and "Th" not in w[1:]]
        if known:
            mended[word] = max(
                known, key=lambda w: (w[:2] != "Th", w.lower() in spelled, counts[w])
            )
        elif not (bare.lower() in spelled or counts[bare]):
            mended[word] = word.replace("\0", "\ufffd")
    return _DAMAGED.sub(lambda found: mended.get(found[0], found[0]), text).replace("\0", "")


def lost_letters(document: Document) -> list[str]:
    """A warning, unless they are a stray few: those show as U+FFFD where they stood."""
    lost = document.text.count("\ufffd")
    warning = f"{lost} character(s) were lost in conversion; read the original file"
    return [warning] if 5000 * lost > len(document.text) else []


def _background_counts(words: list[str]) -> list[int]:
    if not words:
        return []
    terms = terms_of_each(words)
    counts = look_up_all(load_background().table, terms.stem_keys)
    return [
        int(counts[terms.stems[start]]) if end - start == 1 else 0
        for start, end in zip(terms.indptr[:-1], terms.indptr[1:], strict=True)
    ]


def rejoined(blocks: Sequence[Block], paged: bool = False, guessed: int = 3) -> list[Block]:
    """Paragraphs made whole where a float, a note or an empty line cut a sentence.

    In ``paged`` text that happens all the time, so the rest may also start with a capital.
    ``guessed`` is the level of headings that only their shape marks.
    """
    pieces: list[list[str]] = []
    levels: list[int] = []
    cut, between, floats = -1, 0, False  # the unfinished paragraph, and what has come since
    for at, (text, level, _) in enumerate(blocks):
        if level == guessed and _opens_sentence(text, blocks[at + 1 : at + 4]):
            level = 0
        if CAPTION.match(text + " " * bool(level)) or (not level and is_table(text)):
            floats = True
        elif level:
            cut = -1
        elif cut >= 0 and _continues(pieces[cut][-1], text, not between and (paged or floats)):
            pieces[cut].append(text)
            cut, between, floats = -1 if _is_finished(text) else cut, 0, False
            continue
        elif (
            not _is_finished(text) and len(text) > 25 and (cut < 0 or len(text) > 80 or not floats)
        ):
            cut, between, floats = len(pieces), 0, False
        elif (between := between + 1) > _REACH:
            cut = -1
        pieces.append([text])
        levels.append(level)
    return [Block("\n".join(each), level) for each, level in zip(pieces, levels, strict=True)]


def _opens_sentence(line: str, ahead: Sequence[Block]) -> bool:
    """A sentence's first line looks like a heading when it is cut off."""
    rest = next((block.text for block in ahead if not CAPTION.match(block.text)), "")
    tokenized = " ." in rest  # then every paragraph may start in lower case
    return len(line.split()) > 4 and bool(GOES_ON.match(rest)) and not tokenized


def _is_finished(text: str) -> bool:
    return text[-1] == ":" or (ends_sentence(text) and not _CUT_SHORT.search(text[-9:]))


def _continues(before: str, text: str, expected: bool) -> bool:
    if GOES_ON.match(text):
        return True
    if not expected or len(before) <= 40 or text[0] == "•" or is_entry(text):
        return False
    return not text[0].isupper() or bool(_CUT_SHORT.search(before[-30:]))


def unhyphenated(blocks: Sequence[Block]) -> Sequence[Block]:
    """Hyphens are judged together, as the paper's own spelling decides."""
    whole = "\0".join(block.text for block in blocks).replace("\u2010\n", "-\n")
    if not 0 < whole.count("-\n") < 1000 + len(whole) // 50:
        return blocks
    parts, done = [], 0
    for start, end in wrapped_hyphens(whole):
        parts.append(whole[done:start])
        done = end
    texts = ("".join(parts) + whole[done:]).split("\0")
    return [Block(text, block.level) for text, block in zip(texts, blocks, strict=True)]
