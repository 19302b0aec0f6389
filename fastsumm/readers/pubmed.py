"""PubMed's XML, which holds a title and an abstract but no body."""

import dataclasses

from fastsumm.document import Document, Part, assemble
from fastsumm.metadata import stated
from fastsumm.readers.prose import Prose
from fastsumm.readers.source import Element, Source

_PROSE = Prose(skipped=(), blocks=())


def read_pubmed(source: Source) -> list[Document]:
    return list(map(_document, source.root.iter("PubmedArticle", "PubmedBookArticle")))


def _document(record: Element) -> Document:
    paragraphs = [_PROSE.line(part) for part in record.iterfind(".//Abstract/AbstractText")]
    titles = (record.find(f".//{tag}") for tag in ("ArticleTitle", "BookTitle"))
    title = next(filter(None, map(_PROSE.line, titles)), "")
    ids = {e.get("IdType"): e.text for e in record.iterfind("*/ArticleIdList/ArticleId")}
    metadata = stated(
        doi=ids.get("doi") or record.findtext("*/Article/ELocationID[@EIdType='doi']"),
        pmid=record.findtext("*/PMID"),
        pmcid=ids.get("pmc"),
        year=record.findtext(".//PubDate/Year") or record.findtext(".//PubDate/MedlineDate"),
        journal=record.findtext("*/Article/Journal/Title"),
        language=record.findtext(".//Language"),
    )
    document = assemble([Part("Abstract", "abstract", paragraphs)], title=title)
    return dataclasses.replace(document, id=record.findtext("*/PMID"), metadata=metadata)
