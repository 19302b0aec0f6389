"""PubMed's XML, which holds a title and an abstract but no body."""

import dataclasses

from fastsumm.document import Document, Part, assemble
from fastsumm.readers.markup import Element
from fastsumm.readers.prose import Prose
from fastsumm.readers.source import Source

_PROSE = Prose(skipped=(), blocks=())


def read_pubmed(source: Source) -> list[Document]:
    return list(map(_document, source.root.iter("PubmedArticle", "PubmedBookArticle")))


def _document(record: Element) -> Document:
    paragraphs = [_PROSE.line(part) for part in record.iterfind(".//Abstract/AbstractText")]
    title = _PROSE.line(record.find(".//ArticleTitle"))
    stated = {
        "doi": record.findtext("PubmedData/ArticleIdList/ArticleId[@IdType='doi']"),
        "pmid": record.findtext("*/PMID"),
    }
    identifiers = tuple((kind, value.strip()) for kind, value in stated.items() if value)
    document = assemble([Part("Abstract", "abstract", paragraphs)], title=title)
    return dataclasses.replace(document, _identifiers=identifiers)
