"""Write generated tables into the docs, between ``<!-- name -->`` and ``<!-- /name -->``."""

from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).parent.parent


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def replace_block(page: str, name: str, content: str) -> None:
    path, opening, closing = ROOT / page, f"<!-- {name} -->", f"<!-- /{name} -->"
    text = path.read_text("utf-8")
    before, after = text[: text.index(opening)], text[text.index(closing) :]
    path.write_text(f"{before}{opening}\n{content}\n{after}", "utf-8")
    print(content)
