"""A summary as HTML. Every piece of the paper is escaped, and the page can load nothing."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any

from fastsumm.document import Document, Section
from fastsumm.render.controls import without_controls

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
BASE_STYLE = """
:root { color-scheme: light dark; --ink: #1d232a; --faint: #5c6670; --paper: #fff;
  --box: #f2f5f8; --mark: #ffefa8; --link: #0b5cad }
@media (prefers-color-scheme: dark) { :root { --ink: #e3e7eb; --faint: #9aa5b1; --paper: #15191d;
  --box: #20262d; --mark: #57480d; --link: #82b9f5 } }
body { max-width: 44rem; margin: 0 auto; padding: 1rem; color: var(--ink); background: var(--paper);
  font: 1.05rem/1.6 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { font-size: 1.5rem; line-height: 1.25 } h2 { font-size: 1.2rem } h3 { font-size: 1.05rem }
"""
_STYLE = """#summary { padding: .1rem 1rem; border-radius: .5rem; background: var(--box) }
ol { padding-left: 1.6rem } li { margin: .5rem 0 } a { color: var(--link) }
small, footer { color: var(--faint); font-size: .85rem } small a { white-space: nowrap }
mark { background: var(--mark); color: inherit } mark a { color: inherit; text-decoration: none }
:target { outline: 2px solid var(--link); outline-offset: 2px; scroll-margin-top: 30vh }
"""
_ODD_SPACE = re.compile("[\v\f\x1c-\x1f\x85]")
_PARAGRAPH = re.compile(r"\n[^\S\n]*\n\s*")


def escape(text: str) -> str:
    return html.escape(_ODD_SPACE.sub(" ", without_controls(text)))


def summary_list(summary: Any, linked: bool) -> str:
    """The sentences and warnings. Without links, it can stand in a notebook."""
    items = []
    for s, line in zip(summary.sentences, summary.text.split("\n"), strict=False):
        place = f'<a href="#paper-{s.index}">{s.section}</a>' if linked else s.section
        notes = [place, *(escape(note) for note in (s.source, s.reason) if note)]
        anchor = f' id="summary-{s.index}"' if linked else ""
        items.append(f"<li{anchor}>{escape(line)} <small>{' · '.join(notes)}</small></li>")
    warnings = (f"<p><small>Warning: {escape(text)}</small></p>" for text in summary.warnings)
    # The classes keep a notebook from typesetting the paper's dollar signs.
    content = f"<ol>{''.join(items)}</ol>{''.join(warnings)}"
    return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'


def whole_page(summary: Any, document: Document) -> str:
    """A summary that was pickled has lost its paper, and then stands alone."""
    whole = bool(document.text)
    title = escape(document.title.replace("\n", " · ") or summary.id or "Summary")
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"<title>{title}</title>\n<style>{BASE_STYLE}{_STYLE}</style>\n</head>",
            f"<body>\n<h1>{title}</h1>",
            f'<section id="summary"><h2>Summary</h2>{summary_list(summary, whole)}</section>',
            "<main>",
            *_paper(document, summary.sentences),
            f"</main>\n<footer>{escape(summary.signature)}</footer>\n</body>\n</html>\n",
        ]
    )


def _paper(document: Document, sentences: Sequence[Any]) -> Iterator[str]:
    text, waiting, last = document.text, list(reversed(sentences)), Section("", "other", 0, 0)
    for section in document.sections:
        if section.source != last.source:
            yield f"<h2>{escape(section.source or '')}</h2>"
        if section.heading and (section.heading, section.source) != (last.heading, last.source):
            tag = "h3" if section.source else "h2"
            yield f"<{tag}>{escape(section.heading)}</{tag}>"
        pieces, done, last = [], section.start, section
        while waiting and waiting[-1].start < section.end:
            s = waiting.pop()
            pieces.append(_PARAGRAPH.sub("</p>\n<p>", escape(text[done : s.start])))
            link = f'<a href="#summary-{s.index}">{escape(s.text)}</a>'
            pieces.append(f'<mark id="paper-{s.index}">{link}</mark>')
            done = s.end
        pieces.append(_PARAGRAPH.sub("</p>\n<p>", escape(text[done : section.end])))
        yield f"<p>{''.join(pieces)}</p>"
