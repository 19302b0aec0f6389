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


class Cleaning(NamedTuple):
    """Patterns for what ``clean`` takes out of a sentence, and for what must stay."""

    connective: str = ""  # opens a sentence, before a comma
    bare_connective: str = ""  # the same, with or without a comma
    float_stems: str = ""  # a list: how the labels of figures and tables begin, in lower case
    other_stems: str = ""  # a list: one of these or those stands in any pointer
    label: str = ""  # before the number of a figure, table, section or equation
    supplement: str = ""  # before such a label
    part: str = ""  # of the paper; it needs no number
    panel: str = ""  # a place inside a figure or table
    lead_in: str = ""  # before a pointer or citation: "see also"
    tail: str = ""  # after one: "for details"
    conjunction: str = ""  # between labels or authors
    as_shown: str = ""  # starts an aside that ends in a pointer or citation
    shown: str = ""  # the same after a noun: "the results (shown) in"
    shown_noun: str = ""  # such a noun
    shows_that: str = ""  # after a pointer that opens a sentence
    governing: str = ""  # a citation after such a word is part of the sentence
    reporting: str = ""  # a verb whose subject may be a citation
    no_author: str = ""  # a capitalised word that makes a year a date or a value
    statistic: str = ""  # announces numbers in brackets
    measure: str = ""  # a word that may be squared or cubed
    numbered: str = ""  # a number in brackets after it is no citation
    articles: tuple[str, ...] = ()  # indefinite: before a consonant's sound, and before a vowel's
    vowel_sound: str = ""  # at the start of a word
    plurals: tuple[tuple[str, str], ...] = ()  # endings, singular and plural; the first match wins


@dataclass(frozen=True, eq=False)
class Language:
    """With nothing but a code, it has the neutral rules."""

    code: str  # ISO 639-1
    abbreviations: Abbreviations = Abbreviations()
    headings: Headings = Headings()
    layout: Layout = Layout()
    boilerplate: Boilerplate = Boilerplate()
    signals: Signals = Signals()
    cleaning: Cleaning = Cleaning()
    stop_words: str = ""
    question_words: str = ""  # they say nothing of a query's topic; if none, the stop words
    suspended_hyphen_words: str = ""  # a hyphen before them stays: "pre- and post-treatment"
    porter_stems: bool = False
    suffixes: str = ""  # without Porter's stemmer, the longest of these is taken off a word
    lone_letters_abbreviate: bool = True  # as in "z. B.", unless a label or starter says otherwise
    dotted_ordinals: bool = False  # "am 3. Mai"
