"""MathML in a web page, on one line. ``kernels/xml/formulas.py`` reads it in the same way."""

from fastsumm.readers.source import Element

_MATH_JOINS = {"msup": "^", "msub": "_", "mfrac": "/", "msubsup": "_^"}


def math_text(element: Element) -> str:
    if not isinstance(element.tag, str):  # a comment in a page
        return element.text or ""
    name = element.tag.rpartition("}")[2].rpartition(":")[2]
    if name in ("annotation", "annotation-xml"):
        return ""
    parts = [math_text(child) for child in element]
    if not parts:
        return (element.text or "").strip().replace("\u2061", "").replace("\u2062", "")
    if (joins := _MATH_JOINS.get(name)) and len(parts) == len(joins) + 1:
        parts = [p if len(p) < 2 or p.isalnum() else f"({p})" for p in parts]
        return parts[0] + "".join(map(str.__add__, joins, parts[1:]))
    if name == "mfenced":
        return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
    return f"√({''.join(parts)})" if name == "msqrt" else "".join(parts)
