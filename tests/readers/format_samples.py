"""One small paper, with a caption and a reference that are not its prose, in each format."""

import io
import json
import zipfile

from tests.samples import SENTENCES

TITLE = "Calcium and the shells of river snails"
ABSTRACT = "Snails need calcium to build their shells, and acid water takes it away."
COUNT = "Each litre of the pond water held 10^6 algal cells."
BODY = [
    ("Introduction", "introduction", SENTENCES[:2]),
    ("Results", "results", SENTENCES[2:4]),
    ("Counts of algae", "results", [COUNT]),
    ("Conclusions", "conclusion", SENTENCES[4:]),
]
CAPTION = "The nine sites are drawn on a map of the valley."
REFERENCE = "A long study of the pond snails of Europe was printed in 2001."


def body(section, subsection, raised="10^6"):
    forms = [section, section, subsection, section]
    made = (form.format(h, " ".join(s)) for form, (h, _, s) in zip(forms, BODY, strict=True))
    return "".join(made).replace("10^6", raised)


def _jats(prefix=""):
    sections = body(
        "</sec><sec><title>{}</title><p>{}</p>",
        "<sec><title>{}</title><p>{}</p></sec>",
        "10<sup>6</sup>",
    )
    text = (
        f"<article><front><article-meta><title-group><article-title>{TITLE}</article-title>"
        f"</title-group><abstract><p>{ABSTRACT}</p></abstract></article-meta></front>\n<body><sec>"
        f"{sections}<fig><caption><p>{CAPTION}</p></caption></fig></sec></body><back><ref>"
        f"{REFERENCE}</ref></back><sub-article><body><p>{CAPTION}</p></body></sub-article></article>"
    )
    return text.replace("<", f"<{prefix}").replace(f"<{prefix}/", f"</{prefix}")


def _passages():
    yield "TITLE", "front", TITLE
    yield "ABSTRACT", "abstract", ABSTRACT
    for (heading, _, sentences), kind in zip(
        BODY, ("INTRO", "RESULTS", "RESULTS", "CONCL"), strict=True
    ):
        yield kind, "title_1", heading
        yield kind, "paragraph", " ".join(sentences)
    yield "FIG", "fig_caption", CAPTION
    yield "REF", "ref", REFERENCE


def _docx():
    def paragraph(text, style="Normal"):
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'

    raised = (
        '10</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>6</w:t></w:r>'
        "<w:del><w:r><w:t>struck</w:t></w:r></w:del><w:r><w:t>"
    )
    content = paragraph(TITLE, "Title") + paragraph("Abstract") + paragraph(ABSTRACT)
    content += body(
        *(paragraph("{}", style) + paragraph("{}") for style in ("berschrift1", "Heading2")), raised
    )
    content += paragraph(CAPTION, "Caption") + f"<w:tbl>{paragraph(CAPTION)}</w:tbl>"
    content += paragraph("References") + paragraph(REFERENCE)
    style = '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", f'<w:document xmlns:w="urn:w">{content}</w:document>')
        archive.writestr("word/styles.xml", f'<w:styles xmlns:w="urn:w">{style}</w:styles>')
    return out.getvalue()


_DIVISION = "<div><head>{}</head><p>{}</p></div>"
_CE = "<ce:section-title>{}</ce:section-title><ce:para>{}</ce:para>"
_BIOC = "<passage><infon key='section_type'>{}</infon><infon key='type'>{}</infon><text>{}</text></passage>"
_TEXTS = {
    "text": f"{TITLE}\n\nAbstract: {ABSTRACT}\n\n"
    + body("{}\n\n{}\n\n", "{}\n\n{}\n\n")
    + f"Figure 1. {CAPTION}\n\nREFERENCES\n\n1. Anon 2001\n\n{REFERENCE}\n",
    "markdown": f"# {TITLE}\n\n## Abstract\n\n{ABSTRACT}\n\n"
    + body("## {}\n\n{}\n\n", "### {}\n\n{}\n\n", "10<sup>6</sup>").replace(
        "crayfish", "*[crayfish](a.html)*"
    )
    + f"![{CAPTION}](a.png)\n\n```\n{CAPTION}\n```\n\n| a |\n|---|\n| {CAPTION} |\n\n## References\n\n{REFERENCE}",
    "html": f"<!DOCTYPE html>\n<html><body><nav><p>{CAPTION}</p></nav><article><h1>{TITLE}</h1>"
    + f"<h2>Abstract</h2><p>{ABSTRACT}</p>"
    + body("<h2>{}</h2><p>{}</p>\n", "<h3>{}</h3><p>{}</p>", "10<sup>6</sup>")
    + f"<figure><p>{CAPTION}</p></figure><h2>References</h2><p>{REFERENCE}</p></article></body></html>",
    "jats": _jats(),
    "oai-pmh": f'<OAI-PMH xmlns="urn:feed" xmlns:j="urn:jats"><record>{_jats("j:")}</record></OAI-PMH>',
    "tei": f'<TEI xmlns="urn:tei"><teiHeader><titleStmt><title>{TITLE}</title></titleStmt>'
    + f"<abstract><div><p>{ABSTRACT}</p></div></abstract></teiHeader><text><body>"
    + body(_DIVISION, _DIVISION, '10<hi rend="superscript">6</hi>')
    + f"<figure><figDesc>{CAPTION}</figDesc></figure></body><back><p>{REFERENCE}</p></back></text></TEI>",
    "bioc-xml": f"<collection><document>{''.join(_BIOC.format(*p) for p in _passages())}</document></collection>",
    "bioc-json": json.dumps(
        [
            {
                "documents": [
                    {
                        "passages": [
                            {"infons": {"section_type": s, "type": t}, "text": x}
                            for s, t, x in _passages()
                        ]
                    }
                ]
            }
        ]
    ),
    "latex": f"% A draft\n\\documentclass{{article}}\n\\title{{{TITLE}}}\n\\begin{{document}}\n\\maketitle\n"
    + f"\\begin{{abstract}}\n{ABSTRACT}\n\\end{{abstract}}\n"
    + body("\\section{{{}}}\n{}\n\n", "\\subsection{{{}}}\n{}\n\n", "$10^{6}$")
    + f"\\begin{{figure}}\\caption{{{CAPTION}}}\\end{{figure}}\n\\begin{{thebibliography}}{{9}}\n"
    + f"\\bibitem{{a}} {REFERENCE}\n\\end{{thebibliography}}\n\\end{{document}}\n",
    "elsevier": '<article xmlns="urn:ja" xmlns:ce="urn:ce"><item-info/><ce:floats><ce:figure><ce:caption>'
    + f"{CAPTION}</ce:caption></ce:figure></ce:floats><head><ce:title>{TITLE}</ce:title><ce:abstract>"
    + f"<ce:simple-para>{ABSTRACT}</ce:simple-para></ce:abstract></head>\n<body><ce:sections><ce:section>"
    + body(
        f"</ce:section><ce:section>{_CE}", f"<ce:section>{_CE}</ce:section>", "10<ce:sup>6</ce:sup>"
    )
    + f"</ce:section></ce:sections></body><tail><ce:para>{REFERENCE}</ce:para></tail></article>",
    "s2orc": json.dumps(
        {
            "title": TITLE,
            "abstract": [{"section": "Abstract", "text": ABSTRACT}],
            "body_text": [{"section": h, "text": " ".join(s)} for h, _, s in BODY],
            "ref_entries": {"FIGREF0": {"text": CAPTION}},
            "bib_entries": {"BIBREF0": {"title": REFERENCE}},
        },
        indent=1,
    ),
    "arxiv": json.dumps(
        {
            "article_id": "1",
            "abstract_text": [f"<S> {ABSTRACT} </S>"],
            "article_text": ["Unused."],
            "section_names": [*(kind for _, kind, _ in BODY), "acknowledgments"],
            "sections": [*(sentences for *_, sentences in BODY), [REFERENCE]],
        }
    ),
}
SAMPLES = {name: text.encode() for name, text in _TEXTS.items()} | {"docx": _docx()}
