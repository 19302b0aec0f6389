"""LaTeX source to a Document."""

import dataclasses
import itertools
import re

from fastsumm.document import Document
from fastsumm.errors import InputError
from fastsumm.languages import in_any_language
from fastsumm.metadata import Metadata, stated
from fastsumm.readers.latex import files
from fastsumm.readers.latex.inline import Inline
from fastsumm.readers.latex.macros import Expansion
from fastsumm.readers.latex.outline import Outline
from fastsumm.readers.source import Source
from fastsumm.text.outline import KEYWORDS, Block, body_from, document_from, ends_sentence

_BYLINE = re.compile(rf"\w@\w|{in_any_language('layout.byline')}")
_STATED = {
    key: re.compile(rf"\\(?:{names})\s?\{{([^{{}}\\]{{1,200}})\}}")
    for key, names in (
        ("doi", "doi|DOI|acmDOI"),
        ("arxiv", "arxivnumber|arxiv"),
        ("year", "acmYear|pubyear"),
        ("journal", "journal|journalname"),
    )
}
_FRONT_END = re.compile(r"\\(?:maketitle|section|cite|bibitem|begin\{abstract)")
# What a preamble loads that holds neither prose nor the author's macros.
_STANDARD_INPUTS = re.compile(r"(?:epsf|psfig|epsfig|xy|xypic|glyphtounicode|amssym)(?:\.\w+)?")
_LONGEST_BYLINE = 600  # characters


def read_latex(source: Source) -> list[Document]:
    expansion = Expansion(files.without_comments(source.plain))
    preamble, body = files.split_preamble(expansion.text)
    outline = Outline()
    outline.read(preamble)  # some classes take the title and abstract there
    outline.start_body()
    outline.read(body)
    del preamble, body
    inline = Inline(outline.labels)
    title = inline.text(outline.title)
    abstract = [KEYWORDS.split(inline.text(text))[0] for text in outline.abstract]
    blocks = outline.blocks
    for at, block in enumerate(blocks):  # in place: there may be millions
        blocks[at] = block._replace(text=inline.text(block.text))
    blocks[:] = (block for block in blocks if any(map(str.isalpha, block.text)))
    warnings = (*_losses(outline, expansion.text), *expansion.warnings)
    if any(abstract):
        document = body_from(list(itertools.dropwhile(_is_byline, blocks)), title, abstract)
    elif any(not block.level for block in blocks):
        document = document_from(blocks, title)
    else:
        cause = warnings[0] if warnings else "if it only wraps a PDF, give the PDF"
        raise InputError(f"its LaTeX holds no text; {cause}")
    metadata = _metadata(expansion.text)
    return [dataclasses.replace(document, metadata=metadata, _warnings=warnings)]


def _is_byline(block: Block) -> bool:
    short = not block.level and len(block.text) < _LONGEST_BYLINE
    prose = ends_sentence(block.text) or block.text[-1] in ":,"
    return short and (not prose or bool(_BYLINE.search(block.text)))


def _losses(outline: Outline, text: str) -> list[str]:
    found = []
    missing = [name for name in outline.missing if not _STANDARD_INPUTS.fullmatch(name)]
    if missing := list(dict.fromkeys(missing)):
        names = ", ".join(map(repr, missing[:5])) + ", ..." * (len(missing) > 5)
        found.append(f"\\input of {names} was not found; give a tar or zip with all of its files")
    if outline.unclosed:
        found.append(f"{outline.unclosed[0]!r} is never closed, so text may be lost or misread")
    if files.is_cut_off(text):
        found.append("it has no \\end{document}, and may be cut off")
    return found


def _metadata(text: str) -> Metadata:
    """Further on, the same commands belong to references."""
    end = found.start() if (found := _FRONT_END.search(text)) else 0
    values = {key: rule.search(text, 0, end) for key, rule in _STATED.items()}
    # Templates come with a DOI of 10.1145/nnnnnnn.nnnnnnn and the like.
    given = {key: found[1] for key, found in values.items() if found}
    return stated(**{k: v for k, v in given.items() if not re.search("(?i)xxx|nnnn|1122445", v)})
