"""What a language describes. A list is its words between spaces; a pattern is for ``re``."""

from dataclasses import dataclass
from typing import NamedTuple


class Abbreviations(NamedTuple):
    """Lists for the sentence splitters, in lower case and without the last dot."""

    never_final: str = ""
    before_number: str = ""  # abbreviations only when a number follows
    sometimes_final: str = ""  # they end a sentence only before one of the starters
    starters: str = ""  # words that usually start a sentence
    before_name: str = ""  # a single capital after these is an initial
    labels: str = ""  # a single capital after these is no initial
    punkt_only: str = ""  # the compiled splitter knows these by their shape


class Headings(NamedTuple):
    """Patterns for a heading in lower case, without its number or closing punctuation."""

    # Searched for. They tell a section's kind.
    abstract: str = ""
    introduction: str = ""
    methods: str = ""
    results: str = ""
    discussion: str = ""
    conclusion: str = ""
    # Matched whole.
    standard: str = ""  # so common that a line with nothing else is a heading
    summary: str = ""  # the abstract before an introduction, and otherwise a conclusion
    references: str = ""
    appendix: str = ""
    chapter: str = ""
    lists: str = ""  # back matter that holds no prose, so that prose after it is the body
    supplement: str = ""  # back matter that may hold any amount of prose
    back_matter: str = ""  # under any parent
    back_matter_at_top: str = ""  # unless it is a subsection of the methods


class Layout(NamedTuple):
    """Patterns for the words that mark what is not running text."""

    abstract_label: str = ""  # before a colon or dash, at the start of the abstract's paragraph
    typeset_abstract_label: str = ""  # the same in a PDF, where its letters may be spaced
    float_label: str = ""  # before the number of a figure or table
    pointing_word: str = ""  # before such a label inside a sentence
    keywords_label: str = ""
    note_label: str = ""  # before a colon, in the publisher's notes
    byline: str = ""  # in the lines of authors, addresses and dates
    imprint: str = ""
    footnote_label: str = ""
    licence: str = ""
    cover: str = ""  # on a page that a repository or publisher puts in front
    article_kind: str = ""  # in a line above the title
    notice: str = ""  # in thanks, declarations and biographies
    page_number: str = ""
    page_turn: str = ""
    ordinal_suffix: str = ""  # raised, but no exponent


class Boilerplate(NamedTuple):
    """Patterns for what web pages, repositories and theses put around a paper."""

    web_heading: str = ""  # of a box on a web page
    web_notice: str = ""  # about cookies, scripts and sharing
    cover_phrase: str = ""  # in lower case, on the cover page of a PDF
    cover_word: str = ""  # in any sentence of such a page
    stamp: str = ""  # that a server prints on each page
    contents_heading: str = ""  # of a list with page numbers
    preliminary_heading: str = ""  # before a thesis's first chapter
    chapter_label: str = ""  # before a chapter's title
    cite_as: str = ""  # before the paper's own reference


class Signals(NamedTuple):
    """Lists of words that tell what a sentence does; ``learned.bonuses`` acts on them."""

    referring: str = ""  # to something in an earlier sentence
    linking: str = ""
    paper: str = ""  # what "this" can refer to without an earlier sentence
    authors: str = ""
    figure: str = ""
    showing: str = ""
    routine: str = ""
    aiming: str = ""
    concluding: str = ""
    minor: str = ""
    finding: str = ""
    proposing: str = ""
    continuing: str = ""  # a sentence that opens with one is the rest of another


@dataclass(frozen=True, eq=False)
class Language:
    """With nothing but a code, it has the neutral rules."""

    code: str  # ISO 639-1
    abbreviations: Abbreviations = Abbreviations()
    headings: Headings = Headings()
    layout: Layout = Layout()
    boilerplate: Boilerplate = Boilerplate()
    signals: Signals = Signals()
    stop_words: str = ""
    question_words: str = ""  # they say nothing of a query's topic; if none, the stop words
    suspended_hyphen_words: str = ""  # a hyphen before them stays: "pre- and post-treatment"
    porter_stems: bool = False
    suffixes: str = ""  # without Porter's stemmer, the longest of these is taken off a word
    lone_letters_abbreviate: bool = True  # as in "z. B.", unless a label or starter says otherwise
    dotted_ordinals: bool = False  # "am 3. Mai"
