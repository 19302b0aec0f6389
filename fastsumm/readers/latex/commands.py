"""What the commands and environments of LaTeX and its common classes are for, as data."""

import re

LEVELS = {
    "chapter": 1,
    "section": 2,
    "subsection": 3,
    "subsubsection": 4,
    "paragraph": 5,
    "subparagraph": 6,
    "bmhead": 2,
}
TITLES = frozenset("title Title TITLE icmltitle mlsystitle articletitle".split())
ABSTRACTS = frozenset("abstract Abstract ABSTRACT abst sciabstract".split())
BIBLIOGRAPHIES = frozenset("bibliography printbibliography thebibliography references".split())
APPENDICES = frozenset("appendix appendices subappendices APPENDICES".split())
THANKS = re.compile("acknowledge?ments?|acks?|ACKNOWLEDGMENT")
CITATION = re.compile(r"(?!no|def|set)[A-Za-z]{0,8}[Cc]ite(?!style|text|color|font)[A-Za-z]{0,10}")
REFERENCES = frozenset("ref pageref vref Vref subref labelcref eqref nameref".split())
NAMED_REFERENCES = frozenset("autoref Autoref cref Cref".split())

# Commands that print nothing of the prose, by the number of their arguments. Any after those
# stay: \textcolor{red}{word} reads "word".
_SILENT = {
    0: """maketitle tableofcontents listoffigures listoftables footnotemark linebreak nolinebreak
        pagebreak nopagebreak protect xspace noindent indent centering raggedright relax
        phantomsection qed qedhere tightlist newpage clearpage toprule midrule bottomrule""",
    1: """author Author authors address affiliation affil institute institution email emailAdd
        ead date thanks footnote footnotetext endnote tnotetext fntext cortext tnoteref fnref corref
        thanksref keywords keyword Keywords KEYWORDS kwd pacs PACS subjclass MSC ccsdesc subtitle
        altaffiliation altaffilmark correspondingauthor corres corresp contrib orcid homepage
        collaboration preprint received revised accepted published submitjournal journal
        shorttitle shortauthors titlerunning authorrunning runningtitle runningauthor runninghead
        icmltitlerunning icmlkeywords printAffiliationsAndNotice AuthorNames dedicatory editor
        offprints IEEEauthorblockN IEEEauthorblockA IEEEpubid firstpage pubyear pagerange doi
        acmDOI arxivnumber funding authorcontributions conflictsofinterest dataavailability
        institutionalreview informedconsent supplementary facilities facility software
        caption subcaption tablecaption figcaption Description includegraphics includepdf epsfig
        psfig epsfbox plotone lstinputlisting verbatiminput marginpar todo index glossary nocite
        bibliographystyle addbibresource setcitestyle documentclass documentstyle usepackage
        hspace vspace addvspace phantom hphantom vphantom pagestyle thispagestyle pagenumbering
        color pagecolor textcolor colorbox href hyperlink hypertarget raisebox scalebox rotatebox
        parbox foreignlanguage selectlanguage graphicspath hypersetup lstset tikzset captionsetup
        sisetup geometry newgeometry linespread setstretch stepcounter refstepcounter newcounter
        newlength enlargethispage markright lhead chead rhead lfoot cfoot rfoot fancyhead fancyfoot
        fancyhf theoremstyle urlstyle sout st deleted DIFdel DIFdelFL typeout message special
        AtBeginDocument hyphenation fontfamily fontseries fontshape tag""",
    2: """setlength addtolength setcounter addtocounter numberwithin counterwithin markboth rule
        fontsize resizebox fcolorbox captionof altaffiltext icmlauthor icmlaffiliation plottwo
        icmlcorrespondingauthor icmlsetsymbol addtocontents newtheorem nomenclature inputminted
        pdfbookmark abbreviations newacronym""",
    3: "addcontentsline definecolor",
}
SILENT = {name: count for count, names in _SILENT.items() for name in names.split()}
# Switches of font and spacing, which may stand in the middle of a sentence.
DECLARATIONS = re.compile(
    r"bf|it|em|rm|sf|tt|sc|sl|cal|mit|\w*(?:series|shape|family|size|style|font|skip|math|space"
    r"|break|fill?|limits|group|DIF\w*)|DIF\w+|tiny|small|[Ll]arge|LARGE|[Hh]uge|left|right|middle"
    r"|[Bb]igg?[lrm]?|nonumber|notag|strut|ignorespaces|sloppy|leavevmode|[be]group|null|of"
)

FLOATS = {
    "figure": "figure wrapfigure sidewaysfigure SCfigure marginfigure teaserfigure figurehere",
    "table": "table wraptable sidewaystable longtable longtabu deluxetable planotable margintable",
    "algorithm": "algorithm algorithm2e",
    "equation": "equation align alignat flalign eqnarray gather multline IEEEeqnarray dmath",
}
FLOAT_KINDS = {name: kind for kind, names in FLOATS.items() for name in names.split()}
NO_PROSE = frozenset(
    """displaymath tabular tabularx tabulary tabu tabbing supertabular threeparttable tablenotes
    ThreePartTable TableNotes algorithmic listing tikzpicture tikzcd picture pspicture circuitikz
    keyword keywords IEEEkeywords highlights graphicalabstract icmlauthorlist affiliations aug
    IEEEbiography IEEEbiographynophoto biography addendum Shaded verbatim Verbatim lstlisting minted
    comment alltt CCSXML tocentry suppinfo dedication contributions funding""".split()
)
# Environments whose first arguments are settings.
SETTINGS = {"minipage": 1, "multicols": 1, "adjustwidth": 2, "spacing": 1, "list": 2, "CJK": 2}
SETTINGS |= {"otherlanguage": 1, "adjustbox": 1, "addmargin": 1, "restatable": 2}
# Environments that print their own name as a heading, in the classes of Nature and Copernicus.
HEADED = frozenset("methods introduction conclusions".split())
# Environments that do not end a paragraph.
RUNNING = frozenset("linenomath subequations widetext small footnotesize em sloppypar".split())
_STRUCTURAL = {"begin", "end", "item", "label", "par", "input", "include", "subfile", "maketitle"}
_STRUCTURAL |= {"footnote", "thanks", "caption", "author", "keywords", "cite", "citep", "citet"}
_STRUCTURAL |= {*LEVELS, *TITLES, *ABSTRACTS, *BIBLIOGRAPHIES, *APPENDICES, *REFERENCES}


def is_structural(name: str) -> bool:
    """To define these anew changes their look, and not what they are."""
    return name in _STRUCTURAL or bool(THANKS.fullmatch(name))


def is_known_environment(name: str) -> bool:
    return name in FLOAT_KINDS or name in NO_PROSE or is_structural(name)
