"""Small PDFs, written by hand."""

import textwrap

FONTS = {"R": "Courier", "B": "Courier-Bold", "I": "Courier-Oblique"}


def pdf(*pages, trailer="", page_keys="", resources="", catalog="", extra=()):
    """A PDF with one content stream a page. The ``extra`` objects come after the pages'."""
    fonts = "".join(f"/{k}<</Type/Font/Subtype/Type1/BaseFont/{v}>>" for k, v in FONTS.items())
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
    ]
    for n, page in enumerate(pages):
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {4 + 2 * n} 0 R"
            f"/Resources<</Font<<{fonts}>>{resources}>>{page_keys}>>",
            f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
        ]
    objects += extra
    out, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(out):010} 00000 n \n"
        out += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(out)}\n%%EOF\n"
    return f"{out}xref\n0 {size}\n{table}{end}".encode()


def put(lines, x=50, y=100, size=10, font="R"):
    """Lines from ``y`` points below the top; a string is one line."""
    lines = [lines] if isinstance(lines, str) else lines
    return "".join(
        f"BT /{font} {size} Tf {x} {792 - y - 1.2 * size * n} Td ({line}) Tj ET\n"
        for n, line in enumerate(lines)
    )


def prose(subject, count=4):
    places = ("river", "forest", "meadow", "marsh", "valley", "shore")
    return " ".join(f"The {subject} were counted twice near the {p}." for p in places[:count])


def column(text, width=40):
    return textwrap.wrap(text, width)


def outline(document):
    return [(s.heading, s.kind, document.text[s.start : s.end]) for s in document.sections]


def flowing(count):
    """A long paragraph whose lines begin in mid-sentence."""
    return " ".join(prose(f"{n} otters", 6) for n in range(2, 2 + count))


def flat(text):
    return " ".join(text.split())
