"""English."""

from fastsumm.languages.base import Abbreviations, Headings, Language, Layout, Signals
from fastsumm.languages.english_boilerplate import BOILERPLATE
from fastsumm.languages.english_cleaning import CLEANING

_ABBREVIATIONS = Abbreviations(
    never_final="""
        e.g eg i.e ie vs cf viz approx appr dr drs prof profs mr mrs messrs st mt fig figs eq eqs
        eqn eqns ref refs suppl supp tab incl excl resp ver cv cvs var subsp ssp pv bv syn dept univ
        natl vgl abb bzw z.b d.h sog ggf inkl evtl
    """,
    before_number="""
        no nos nr vol vols pp p ch chap sec sect art ca c v rev ed exp expt acc cat lot pos chr nt
        est max min avg temp conc wt mol jan feb mar apr jun jul aug sep sept oct nov dec
    """,
    sometimes_final="""
        al etc inc ltd co corp pty pvt bros jr sr sp spp nov gen eds ph.d proc acad sci biol chem
        phys lett ann int assoc soc govt inst lab
    """,
    starters="""
        a about according accordingly additional additionally after again all also although among an
        analysis and animals another any as at based because before between both briefly but by
        cells compared consequently consistent control conversely data despite due during each even
        figure finally first following for four from further furthermore given he hence her here his
        how however if importantly in indeed instead interestingly it its later like likewise many
        meanwhile mice more moreover most much neither nevertheless next no none nonetheless not
        notably note of on once one only other others otherwise our over overall participants
        patients previous previously recent recently results samples second several she similar
        similarly since so some specifically statistical studies subjects subsequently such table
        taken that the their then there thereafter therefore these they third this those though
        three through thus to together total two under unfortunately unlike upon using we what when
        where whereas whether which while why with within without yet
    """,
    before_name="and at by from thank thanks to with of author authors",
    labels="""
        appendix arm chromosome class cohort complex cyclin factor figure grade group hepatitis
        model panel part phase protein scheme section site stage table type vitamin
    """,
    punkt_only="no ca vol pp u.s i.p i.v s.d s.e.m",
)

_SECTION = (
    r"(abstract|introduction|background|(online |star |research )?method(s|ology)?|materials?"
    r"|patients|subjects|results?|findings|(general )?discussions?|conclusions?|summary|design"
    r"|concluding remarks|experiment(s|al( procedures| section| results)?)|future work"
    r"|related work)"
)
_LISTS = (
    r"(list of )?(non-?standard )?abbreviations?( used| and (acronyms|symbols))?|table of contents"
    r"|list of (figures|tables|symbols|acronyms)( and (figures|tables|abbreviations))?"
)
_SUPPLEMENT = (
    r"(electronic )?supplementa(ry|l) (materials?|data|information|files?)( \w+)?"
    r"|supporting information|additional (data )?files?|(figure|table) (legends|captions)"
    r"|decision letter|author response|peer review (history|reports?)|curriculum vitae"
    r"|(authors?'?s? )?biograph(y|ies)|about the authors?|(similar|related) articles"
)
_HEADINGS = Headings(
    abstract=r"^abstract$",
    introduction=r"\bintroduction\b|^background\b|^(aims?|objectives?|motivation|rationale)$",
    methods=r"\bmethod(s|ology)?\b|^materials?\b|^experimental\b|^(study )?design$"
    r"|^(implementation|procedures?|statistical analys[ie]s)$",
    results=r"^(\w+ ){0,2}(results?|findings)\b|^(experiments?|evaluation)$",
    discussion=r"\bdiscussions?\b|^(study |strengths and )?limitations?\b",
    conclusion=r"\bconclu(sions?|ding)\b|^summary\b|^key messages?$|^future work|^outlook$",
    standard=rf"{_SECTION}((,? and | & |/|, ){_SECTION})*",
    summary="summary",
    references=r"(list of )?references?( and notes| cited| list)?|bibliography"
    r"|(literature|works) cited|cited literature",
    appendix="appendi.*",
    chapter=r"(chapter|part|paper|study) (\d{1,2}|[ivx]{1,4}|one|two|three|four|five|six|seven"
    r"|eight|nine|ten)\b.*",
    lists=rf"{_LISTS}|key ?words|contents",
    supplement=_SUPPLEMENT,
    back_matter=r"acknowledge?ments?( (and|&) (funding|disclosures?))?"
    r"|(declarations? of |potential )?(competing|conflicts? of|conflicting) (financial )?interests?"
    r"( statement| disclosures?)?|(credit )?author(s'|'s|s|ship)? (contributions?( statement)?"
    r"|information|details)|pre-publication history|publisher'?s note"
    rf"|{_LISTS}|{_SUPPLEMENT}",
    back_matter_at_top=r"(sources? of )?funding( sources?| statement| information)?"
    r"|financial (support|disclosures?)"
    r"|(end|foot)?notes?|declarations?|disclosures?( statement)?|consent( for publication)?"
    r"|ethics approval( statement|,? (and )?consent.*)?|contributors"
    r"|availability of (supporting )?(data|materials?)( and( \w+){1,2})?( statement| section)?"
    r"|(institutional review board|informed consent|data sharing) statement"
    r"|(data|code) (availability|accessibility)( statement)?|additional information|open access"
    r"|key ?words|contents|copyright|multilingual abstracts"
    r"|(code and data|data and code|data, materials, and software) availability|author notes"
    r"|associated data|about this article|rights and permissions",
)

_LAYOUT = Layout(
    abstract_label="Abstract|ABSTRACT",
    typeset_abstract_label=r"A(?i: ?b ?s ?t ?r ?a ?c ?t)|a b s t r a c t|abstract\Z",
    float_label=r"(?:Supplementary |Extended Data )?"
    r"(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE|Scheme|Algorithm)",
    pointing_word="in|see|and",
    keywords_label="Key ?words|KEY ?WORDS|Index Terms",
    note_label="Citation|(?:Academic )?Editor|Received|Copyright|Funding|Competing [Ii]nterests"
    "|Data Availability(?: Statement)?|Correspondence|Abbreviations",
    byline=r"Universit[yéä]|Department|Institute|Faculty|Correspond(?:ence|ing author)"
    r"|Received:?\s+\d|Accepted|Copyright|Creative Commons",
    imprint=r"Creative Commons|(?i:all rights reserved|open.access article|corresponding author)"
    r"|^\W*(?:Copyright|Citation|Received|Correspondence|Funding|Competing [Ii]nterests|Editor)\b",
    footnote_label="Footnote",
    licence=r"Copyright|Creative Commons|(?i:open.access article|all rights reserved|licensee)",
    cover=r"(?i:to cite this (?:version|article)|this article cites|follow this and additional"
    r"|see discussions, stats|terms (?:of use|(?:and|&) conditions)|take.?down policy|posted date"
    r"|(?:recommended|suggested) citation|citation for (?:the )?published|general rights"
    r"|this is (?:the|an?) (?:author|accepted|peer.reviewed|repository copy|pdf file)"
    r"|published version|manuscript (?:number|draft))",
    article_kind=r"(?i:^(?:(?:type|original|research|review|article|paper|study|protocol|open"
    r"|access)\b ?){1,6}$|^published |\b(?:prof|dr)\. "
    r"|publishing|^(?:edited|reviewed) by"
    r"|journal (?:of|homepage)|contents lists|available online|^proceedings of)",
    notice=r"\b(?:[Tt]hanks?\b(?! to)|grateful|gratitude|indebted|final manuscript"
    r"|(?:funded|supported) by (?:the |a )?(?:[A-Z]|grant)|(?:[Cc]onflicts? of|competing) interest"
    r"|received (?:the|his|her|an?) [\w. ]{0,30}(?:degree|Ph\.?D)|research interests"
    r"|is (?:currently )?an? (?:\w+ )?(?:[Pp]rofessor|[Ll]ecturer)|jurisdictional claims"
    r"|[Ss]ubmit your|claims expressed in this)",
    page_number=r"(?:page )?\d{1,5}(?: ?(?:of|/) ?\d+)?",
    page_turn="[Cc]ontinued on next page",
    ordinal_suffix="st|nd|rd|th",
)

_SIGNALS = Signals(
    referring="this these those they their such he she both",
    linking="however furthermore moreover also thereafter consequently additionally "
    "nevertheless nonetheless similarly conversely likewise therefore hence thus then next",
    paper="study trial paper work review article report manuscript research pilot "
    "protocol results findings data analysis randomized randomised",
    authors="we our here",
    figure="figure fig table appendix see",
    showing="shown presented listed given summarized summarised displayed depicted "
    "illustrated provided reported described found seen detailed outlined",
    routine="ethics ethical consent helsinki spss stata graphpad manufacturer "
    "license licence copyright downloaded http https www funded",
    aiming="aim purpose objective goal sought hypothesized hypothesised investigate",
    concluding="conclusion conclude summary",
    minor="secondary future further",
    finding="significant significantly show showed reveal indicate suggest demonstrate observe "
    "higher lower associated",
    proposing="propose present introduce examine evaluate assess discuss explore describe",
    continuing="and or where which whereas respectively",
)

ENGLISH = Language(
    code="en",
    abbreviations=_ABBREVIATIONS,
    headings=_HEADINGS,
    layout=_LAYOUT,
    boilerplate=BOILERPLATE,
    signals=_SIGNALS,
    cleaning=CLEANING,
    stop_words="""
        a about above according across after again against al all almost along already also although
        always am among an and another any are around as at be because been before being below
        between both but by can cannot could did do does doing done down due during e each eg either
        else et etc even ever every few fig figure first following for found four from further
        furthermore g given had has have having he hence her here hers him his how however i ie if
        in indeed into is it its itself just least less like made make many may me might more
        moreover most much must my namely near neither nevertheless next no none nor not now of off
        often on once one only onto or other others otherwise our ours out over own per perhaps
        quite rather respectively s same second see seem seen several shall she should shown since
        so some still such t table than that the their theirs them themselves then there thereafter
        thereby therefore these they this those though three through throughout thus to together too
        toward towards two under unless until up upon us use used using usually various very via vs
        was we well were what whatever when where whereas whether which while who whom whose why
        will with within without would yet you your
    """,
    question_words="what which who how why when where do does did is are was were about",
    suspended_hyphen_words="and or to",
    porter_stems=True,
    lone_letters_abbreviate=False,  # papers end many sentences on a symbol or a unit
)
