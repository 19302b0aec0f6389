"""Many records as one searchable page. It loads nothing, and only its own script may run."""

import base64
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from fastsumm.render.page import BASE_STYLE, escape
from fastsumm.render.sheet import doi_link
from fastsumm.render.values import as_text

# A long page is laid out only where it is looked at.
_STYLE = (
    BASE_STYLE
    + """body { padding-top: 0 } a { color: var(--link) }
header { position: sticky; top: 0; z-index: 1; padding: .7rem 0 .3rem; background: var(--paper) }
input { box-sizing: border-box; width: 100%; padding: .5rem .7rem; font: inherit; color: inherit;
  background: var(--box); border: 1px solid var(--faint); border-radius: .5rem }
article { padding: .8rem 0; border-top: 1px solid var(--box) }
article:nth-child(n + 200) { content-visibility: auto; contain-intrinsic-size: auto 20rem }
h2 { margin: 0; font-size: 1.1rem; line-height: 1.3 } p { margin: .3rem 0 }
output, .about, .warning { color: var(--faint); font-size: .85rem }
.error { padding: .2rem .6rem; border-radius: .3rem; background: var(--mark) }
"""
)
_SCRIPT = r"""
const box = document.querySelector("input"), count = document.querySelector("output");
const articles = [...document.querySelectorAll("article")];
const fold = text =>
  text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replace(/\s\s+|\n/g, " ");
let texts;
function search() {
  const terms = (fold(box.value).match(/"[^"]*"?|[^\s"]+/g) || []).map(t => t.replaceAll('"', ""));
  if (terms.length) texts ??= articles.map(article => fold(article.textContent));
  const found = articles.map((_, at) => terms.every(term => texts[at].includes(term)));
  articles.forEach((article, at) => article.toggleAttribute("hidden", !found[at]));
  const [shown, all] = [found.filter(Boolean), found].map(a => a.length.toLocaleString("en"));
  count.value = `${terms.length ? `${shown} of ` : ""}${all} record${all == "1" ? "" : "s"}`;
}
box.addEventListener("input", () => { search(); scrollTo(0, 0); });
box.disabled = false;
box.focus({ preventScroll: true });
search();
"""


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


_POLICY = (
    f"default-src 'none'; style-src {_digest(_STYLE)}; script-src {_digest(_SCRIPT)}; "
    "base-uri 'none'; form-action 'none'"
)
OPENING = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Summaries</title>
<style>{_STYLE}</style>
</head>
<body>
<header>
<input type="search" aria-label="Search" placeholder='Search for words or a "phrase"' disabled>
<output></output>
</header>
<main>
"""
CLOSING = f"</main>\n<script>{_SCRIPT}</script>\n</body>\n</html>\n"


def pieces(records: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    yield OPENING
    yield from map(article, records)
    yield CLOSING


def article(record: Mapping[str, Any]) -> str:
    title = record.get("title")
    about = [_text(v) for v in (title and record["id"], record.get("journal"), record.get("year"))]
    if link := doi_link(record):
        about.append(f'<a href="{escape(link)}" target="_blank">{_text(record["doi"])}</a>')
    kept = ((_text(key), _text(value)) for key, value in record.get("kept", {}).items())
    about += [f"{key}: {value}" for key, value in kept if value]
    lines = [
        f'<h2 dir="auto">{_text(title or record["id"])}</h2>',
        f'<p class="about">{" · ".join(filter(None, about))}</p>',
        *(f'<p dir="auto">{_text(s)}</p>' for s in record.get("summary", "").split("\n") if s),
        *(f'<p class="warning">Warning: {_text(w)}</p>' for w in record.get("warnings", ())),
    ]
    if "error" in record:
        lines.append(f'<p class="error">Error: {_text(record["error"])}</p>')
    return "\n".join(["<article>", *lines, "</article>\n"])


def _text(value: Any) -> str:
    return escape(as_text(value))
