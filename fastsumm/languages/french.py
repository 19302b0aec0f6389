"""French."""

from fastsumm.languages.base import Abbreviations, Cleaning, Headings, Language, Layout, Signals

_ABBREVIATIONS = Abbreviations(
    never_final="""
        m mm mr mme mmes mlle dr pr prof st ste cf ex p.ex vs fig figs env av bd éd dir coll trad
        c.-à-d e.g i.e resp
    """,
    before_number="no nº n p pp vol chap art tab t janv févr oct nov déc",
    sometimes_final="etc al j.-c c cie inc jr ibid cit",
    starters="""
        à afin ainsi alors après au aucun aujourd aussi aux avant avec bien c car ce cela celle
        celui cependant ces cet cette ceux chaque comme d dans de depuis des dès du elle elles en
        enfin ensuite et il ils j je l la le les leur lors mais malgré même nos notre nous on or par
        parmi pendant plus plusieurs pour puis quand sa sans selon ses si son sur tous tout
        toutefois un une vous
    """,
    before_name="et par de à avec",
    labels="vitamine groupe type tableau figure annexe hépatite série",
)
_HEADINGS = Headings(
    abstract=r"^résumé$",
    introduction=r"^(contexte|objectifs?|problématique)$",
    methods=r"\bméthod(es?|ologie)\b|^matériels?\b",
    results=r"^résultats?\b",
    discussion=r"^limites\b",
    conclusion=r"^perspectives$",
    standard=r"résumé|((matériels?|patients|population) et )?méthodes?"
    r"|méthodologie|résultats( et discussion)?"
    r"|discussion et conclusions?|conclusions? et perspectives"
    r"|contexte",
    references=r"références( bibliographiques)?|bibliographie",
    appendix=r"annexes?\b.*",
    back_matter=r"remerciements?|(déclaration de )?(conflits?|liens?) d'intérêts?"
    r"|contributions? des auteurs|abréviations",
    back_matter_at_top=r"financements?|mots[- ]cl[ée]f?s",
)
_LAYOUT = Layout(
    abstract_label=r"Résumé|RÉSUMÉ",
    typeset_abstract_label=r"Résumé|RÉSUMÉ",
    float_label=r"Tableau|TABLEAU|Graphique",
    keywords_label=r"Mots[- ][Cc]l[ée]f?s|MOTS[- ]CLÉS",
)
_SIGNALS = Signals(
    referring="ce cet cette ces cela ceci celui celle ceux ils elles elle",
    linking="""
        cependant toutefois néanmoins ainsi aussi donc ensuite puis enfin pourtant mais
    """,
    paper="""
        étude article travail recherche essai revue contribution texte résultats données analyse
    """,
    authors="nous notre nos présente ici",
    figure="figure fig tableau annexe voir",
    showing="présentés indiqués résumés illustrés donnés",
    routine="""
        éthique consentement helsinki spss stata licence copyright http https www financé
    """,
    aiming="objectif but hypothèse vise cherche",
    concluding="conclusion conclure concluons résumé",
    minor="secondaire futur ultérieur",
    finding="""
        significatif significativement montre montrent révèle indiquent suggèrent démontre observé
        supérieur inférieur associé
    """,
    proposing="""
        propose proposons présentons analysons examine évaluer étudier discute décrit interroge
    """,
    continuing="où respectivement",
)
_CLEANING = Cleaning(
    connective="cependant|toutefois|néanmoins|en outre|de plus|par ailleurs|en revanche"
    "|en effet|par conséquent|ainsi|enfin",
    float_stems="tab gra ann",
    label="tableaux?|graphiques?|annexes?",
    lead_in="voir(?: aussi)?(?: l[ae]s?)?",
    conjunction="et",
    governing="de|par|dans|selon|que|à|après",
    no_author=r"janvier|février|mars|avril|mai|juin|juillet|août|\w+bre|depuis|en",
    statistic="médiane?|moyenne|intervalle|écart|étendue",
)

FRENCH = Language(
    code="fr",
    abbreviations=_ABBREVIATIONS,
    headings=_HEADINGS,
    layout=_LAYOUT,
    signals=_SIGNALS,
    cleaning=_CLEANING,
    stop_words="""
        à afin ainsi alors après au aussi autre autres aux avait avec avons bien c ce cela celle
        celui ces cet cette chez comme d dans de depuis des deux donc dont du elle elles en encore
        entre est et étaient était été être fait il ils j je l la le les leur leurs lors lui mais
        même n ne ni non nos notre nous on ont ou où par pas peu peut plus pour qu que qui s sa sans
        se selon ses si soit son sont sous sur tous tout toute toutes très un une vers y
    """,
    suffixes="""
        e es s x ee ees er ent ons ait aient ant ants ante antes ement ements ation ations al ale
        ales aux if ifs ive ives
    """,
    suspended_hyphen_words="et ou",
)
