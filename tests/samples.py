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
