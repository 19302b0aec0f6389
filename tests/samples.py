import json
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAPER = ROOT / "examples" / "paper.xml"
SENTENCES = [
    "River snails were collected from nine shallow ponds in early spring.",
    "Shell thickness of river snails rose with the calcium in the pond water.",
    "Ponds with crayfish held snails with thicker and rounder shells.",
    "Water temperature had no clear effect on growth in any pond.",
    "Calcium explained most of the variation in shell thickness of river snails.",
    "We conclude that acid rain will weaken the shells of river snails.",
]
TEXT = " ".join(SENTENCES)


def jats(body, front="", back=""):
    meta = f"<front><article-meta>{front}</article-meta></front>"
    return f"<article>{meta}<body>{body}</body><back>{back}</back></article>".encode()


def write_records(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def citation(pmid, abstract):
    journal = "<JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate>"
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="1">{pmid}</PMID><Article><Journal>'
        f"{journal}</JournalIssue><Title>Oats</Title></Journal><ArticleTitle>On oats</ArticleTitle>"
        f"<Abstract><AbstractText>{abstract}</AbstractText></Abstract><Language>ger</Language>"
        "</Article></MedlineCitation><PubmedData><ArticleIdList>"
        f'<ArticleId IdType="doi">10.1234/oat.{pmid}</ArticleId></ArticleIdList></PubmedData>'
        "</PubmedArticle>"
    )


def pubmed_set(*citations):
    start = (
        '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">'
    )
    return "\n".join([start, "<PubmedArticleSet>", *citations, "</PubmedArticleSet>\n"]).encode()
