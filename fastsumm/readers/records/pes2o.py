"""peS2o's records, whose text is a title, an abstract and, unless they are from S2AG, sections."""

import re
from collections.abc import Iterator

from fastsumm.document import Document
from fastsumm.headings import standard_level
from fastsumm.readers.records import paragraphs
from fastsumm.readers.records.keys import Record
from fastsumm.readers.records.paragraphs import heading, text_of
from fastsumm.text.outline import Block, ends_sentence

_SOURCE = re.compile(r"(?:pes2o[/-])?s2(?:orc|ag)(?:/\w+)?|pes2o|s2", re.I)
_LONGEST_HEADING, _LONGEST_TITLE = 150, 400  # characters


def is_pes2o(record: Record) -> bool:
    """A record of one's own may name S2ORC as its source too, but would set its title apart."""
    source, text = record.get("source"), record.get("text")
    if not (isinstance(source, str) and isinstance(text, str) and _SOURCE.fullmatch(source)):
        return False
    return not {"title", "abstract"} & record.keys() and "\n" in text.strip()[:_LONGEST_TITLE]


def read_pes2o(record: Record) -> Document:
    title, _, rest = record["text"].strip().partition("\n")
    blocks = list(_blocks(rest))
    if "s2ag" in record["source"].lower():
        return paragraphs.document(text_of(title), [block.text for block in blocks], [])
    # The abstract may be missing, or have a heading of its own.
    labelled = blocks and blocks[0].level and blocks[0].text.lower().strip(" .:") == "abstract"
    blocks = blocks[1:] if labelled else blocks
    abstract = [block.text for block in blocks[:1] if not block.level]
    return paragraphs.document(text_of(title), abstract, blocks[len(abstract) :])


def _blocks(text: str) -> Iterator[Block]:
    """A heading stands on the line above its first paragraph, or alone."""
    for chunk in re.split(r"\n\r?\n", text):
        lines = list(filter(None, map(text_of, chunk.splitlines())))
        for at, line in enumerate(lines):
            short = len(line) < _LONGEST_HEADING and not line[0].islower()
            common = short and standard_level(line)
            named = short and at == 0 and not ends_sentence(line) and line[-1] not in ":,;"
            yield heading(line) if common or named else Block(line)
