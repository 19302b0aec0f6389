"""German."""

from fastsumm.languages.base import Abbreviations, Cleaning, Headings, Language, Layout, Signals

_ABBREVIATIONS = Abbreviations(
    never_final="""
        z.b d.h u.a v.a z.t i.d.r u.u s.o s.u o.g bzw vgl abb tab sog ggf inkl exkl evtl ca dr prof
        dipl ing hr fr st geb bzgl bspw insb zzgl gem lt engl lat griech franz hl rd vs fig hrsg e.g
        i.e
    """,
    before_number="""
        nr s bd kap abs art anm aufl mio mrd max min jan feb apr aug sept okt nov dez tel std
    """,
    sometimes_final="usw etc al chr jh jhd str co mio mrd ff f o.ä u.ä e.v",
    starters="""
        aber alle allerdings als also am an auch auf aus außerdem bei beim bis da dabei dadurch
        daher damit danach dann daneben darauf das dazu dem den denn der des deshalb die dies diese
        diesem diesen dieser dieses doch dort durch ein eine einem einen einer einige er erst es für
        hier ich ihr ihre im in insgesamt jedoch man mit nach nachdem neben nicht noch nun nur ob
        sein seine seit sie so somit später trotz über um und unter viele vom von vor während was
        weil weitere wenn wie wir zu zudem zum zunächst zur zwischen
    """,
    before_name="und von bei mit",
    labels="vitamin gruppe typ tabelle abbildung anhang hepatitis",
)
_HEADINGS = Headings(
    abstract=r"^kurzfassung$",
    introduction=r"\beinleitung\b|^einführung\b|^hintergrund\b|^fragestellung"
    r"|^zielsetzung",
    methods=r"\bmethod(e|en|ik)\b|^studiendesign$",
    results=r"^ergebnisse?\b|^resultate$",
    discussion=r"\bdiskussion\b|^limitationen$",
    conclusion=r"\bfazit\b|\bschlussfolgerung|^zusammenfassung\b|^ausblick$"
    r"|^schluss$",
    standard=r"kurzfassung|zusammenfassung( und ausblick)?|einleitung"
    r"|einführung|hintergrund|fragestellung|((material"
    r"|patienten) und )?method(e|en|ik)|ergebnisse( und diskussion)?"
    r"|diskussion|fazit( für die praxis| und ausblick)?"
    r"|schlussfolgerung(en)?|ausblick",
    summary=r"zusammenfassung",
    references=r"literatur(verzeichnis|angaben)?|quellen(verzeichnis)?"
    r"|bibliografie|bibliographie",
    appendix=r"anhang.*",
    back_matter=r"danksagung(en)?|interessens?konflikte?|abkürzungen"
    r"|abkürzungsverzeichnis|korrespondenzadresse",
    back_matter_at_top=r"förderung|finanzierung|anmerkungen|schlüsselwörter",
)
_LAYOUT = Layout(
    abstract_label=r"Zusammenfassung|ZUSAMMENFASSUNG|Kurzfassung",
    typeset_abstract_label=r"Zusammenfassung|ZUSAMMENFASSUNG|Kurzfassung",
    float_label=r"Abbildung|Abb\.|Tabelle",
    keywords_label=r"Schlüsselwörter|Schlagwörter",
)
_SIGNALS = Signals(
    referring="dies diese dieser dieses diesem diesen solche beide sie er",
    linking="""
        jedoch allerdings außerdem zudem ferner daher deshalb somit dann danach dagegen hingegen
        ebenso
    """,
    paper="""
        studie arbeit beitrag artikel untersuchung aufsatz ergebnisse daten analyse befunde
    """,
    authors="wir unser unsere vorliegende",
    figure="abbildung abb tabelle tab anhang siehe",
    showing="dargestellt gezeigt aufgeführt zusammengefasst",
    routine="""
        ethikkommission einwilligung helsinki spss stata lizenz copyright http https www
    """,
    aiming="ziel zweck hypothese fragestellung untersuchen",
    concluding="zusammenfassend fazit schlussfolgerung abschließend",
    minor="sekundär zukünftig weitere",
    finding="signifikant zeigen zeigte ergab deuten höher niedriger assoziiert",
    proposing="vorschlagen vorgestellt untersucht analysiert diskutiert beschreibt",
    continuing="oder wobei beziehungsweise",
)
_CLEANING = Cleaning(
    float_stems="abb",
    other_stems="anh abs kap",
    label=r"abb(?:ildung(?:en)?|\.)?|tabellen?|anhang|abschnitt|kapitel",
    lead_in=r"siehe(?: auch)?|vgl\.|s\.",
    conjunction="und",
    governing="von|in|nach|laut|bei|dass|durch",
    no_author="januar|februar|märz|mai|juni|juli|oktober|dezember|seit|stand|jahr",
    statistic=r"mittelwert|spannweite|\w*intervall",
)

GERMAN = Language(
    code="de",
    abbreviations=_ABBREVIATIONS,
    headings=_HEADINGS,
    layout=_LAYOUT,
    signals=_SIGNALS,
    cleaning=_CLEANING,
    stop_words="""
        aber alle allem allen aller als also am an andere anderen auch auf aus bei beim bereits bis
        bzw da dabei damit dann das dass dem den denen der deren des die dies diese diesem diesen
        dieser dieses doch durch ein eine einem einen einer eines er es etwa für gegen habe haben
        hat hatte hier ich ihm ihr ihre ihrem ihren ihrer im in ins ist jedoch kann kein keine
        können konnte man mehr mit muss nach nicht noch nur ob oder ohne schon sehr sein seine
        seinem seinen seiner seit sich sie sind so soll sowie über um und uns unter vom von vor
        während war waren was weil welche wenn werden wie wir wird wurde wurden zu zum zur zwischen
    """,
    suffixes="""
        e em en er ern es s ens nen ung ungen isch ische ischem ischen ischer isches est sten ten te
        t et
    """,
    suspended_hyphen_words="und oder bis bzw",
    dotted_ordinals=True,
)
