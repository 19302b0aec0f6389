"""Plain text."""

from fastsumm.document import Document
from fastsumm.readers.source import Source
from fastsumm.text.outline import document_from
from fastsumm.text.structure import blocks_of


def read_plain(source: Source) -> list[Document]:
    return [document_from(blocks_of(source.plain))]
