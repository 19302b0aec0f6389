"""Sets of articles in one XML file, such as PubMed's baseline, cut apart as they stream by."""

import itertools
import re
from collections.abc import Iterator

from fastsumm import limits
from fastsumm.corpus.containers import Container, Item
from fastsumm.errors import InputError
from fastsumm.readers.registry import XML_SET

# An article's tags, and the two kinds of text in which a tag is no tag.
_TOKEN = re.compile(
    rb"<(?:(?P<closes>/)?(?:PubmedArticle|PubmedBookArticle|article)(?:\s[^<>]{0,4000})?>"
    rb"|(?P<comment>!--)|(?P<cdata>!\[CDATA\[))"
)
_LONGEST_TOKEN, _CHUNK = 4096, 2**20
_SINCE = 2


def xml_set_items(file: Container) -> Iterator[Item]:
    """Each article inside the set's own root, so the size limit and any damage are its alone."""
    opening = XML_SET.match(file.head)
    assert opening is not None
    closing = b"</" + opening["root"] + b">"
    articles = _articles(file, opening.end(), closing)
    first = list(itertools.islice(articles, 2))
    if not first:
        raise InputError("the set holds no article")
    for number, found in enumerate(itertools.chain(first, articles), 1):
        place = f"{file.place}#{number}" if len(first) > 1 else file.place
        if isinstance(found, InputError):
            yield Item(place, "error", str(found), _SINCE)
        else:
            form = "member" if len(first) > 1 else "file"
            yield Item(place, form, opening[0] + found + closing, _SINCE)


def _articles(file: Container, start: int, closing: bytes) -> Iterator[bytes | InputError]:
    most, tail = limits.BYTES.value, b""
    held: list[bytes] | None = None  # of the open article
    size = 0
    for piece, tag in _pieces(file, start):
        opens = tag is not None and not tag["closes"]
        if opens and held is not None:
            yield InputError("the article is damaged: its end tag is missing; fetch it again")
        if opens:
            held, size = [], 0
        if held is None:
            tail = (tail + piece.strip())[-_LONGEST_TOKEN:]
            if tag is not None:
                yield InputError("the article is damaged: its start tag is missing; fetch it again")
            continue
        if (size := size + len(piece)) <= most:
            held.append(piece)
        if tag is not None and not opens:
            yield b"".join(held) if size <= most else limits.BYTES.refusal()
            held, tail = None, b""
    if held is not None or closing[:-1] not in tail:
        yield InputError("the XML is cut off, so articles are missing; fetch it again")


def _pieces(file: Container, start: int) -> Iterator[tuple[bytes, re.Match[bytes] | None]]:
    """The bytes after ``start``, in pieces: an article's tag with its match, or other bytes."""
    file.stream.read(start)
    data, until, ended = b"", b"", False  # ``until`` ends the open comment or CDATA section
    while not ended:
        more = getattr(file.stream, "read1", file.stream.read)(_CHUNK)
        data, ended, done, at = data + more, not more, 0, 0
        safe = len(data) - (0 if ended else _LONGEST_TOKEN)
        while at < safe:
            if until:
                end = data.find(until, at)
                at, until = (safe, until) if end < 0 else (end + len(until), b"")
            elif (token := _TOKEN.search(data, at)) is None or token.start() >= safe:
                at = safe
            elif token["comment"] or token["cdata"]:
                at, until = token.end(), b"-->" if token["comment"] else b"]]>"
            else:
                yield data[done : token.start()], None
                yield token[0], token
                done = at = token.end()
        yield data[done:at], None
        data = data[at:]
