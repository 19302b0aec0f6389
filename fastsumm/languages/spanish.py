"""Spanish."""

from fastsumm.languages.base import Abbreviations, Cleaning, Headings, Language, Layout, Signals

_ABBREVIATIONS = Abbreviations(
    never_final="""
        mr st
        sr sra srta sres dr dra dres prof profa lic ing d dña ej p.ej cf cfr vs fig figs aprox av
        avda sto sta gral ed eds trad coord e.g i.e ee
    """,
    before_number="no núm n p pp pág págs vol cap art tab ca hab",
    sometimes_final="etc al cols col cía s.a a.c d.c uu ud uds ltda inc jr ibid cit",
    starters="""
        a además ahora al algunos ante aquí así aunque cada como con cuando de del desde después
        durante el él ella ellos en entre es esa ese eso esta estas este esto estos fue hay la las
        lo los luego más mientras muy no nuestro para pero por porque se según si sin sobre su sus
        también todo todos tras un una y ya
    """,
    before_name="y por de a con",
    labels="vitamina grupo tipo tabla figura anexo hepatitis siglo serie",
)
_HEADINGS = Headings(
    abstract=r"^resumen$",
    introduction=r"\bintroducción\b|^antecedentes$|^objetivos?$",
    methods=r"\bmétodos?\b|\bmetodología\b",
    results=r"^resultados?\b",
    discussion=r"\bdiscusión\b|^limitaciones\b",
    conclusion=r"\bconclusi(ón|ones)\b|^(consideraciones|reflexiones) finales$",
    standard=r"resumen|introducción|antecedentes|((material|materiales"
    r"|pacientes) y )?métodos?|metodología|resultados( y discusión)?"
    r"|discusión( y conclusiones)?|conclusi(ón|ones)"
    r"|consideraciones finales",
    references=r"referencias( bibliográficas)?|bibliografía|literatura citada",
    appendix=r"anexos?\b.*|apéndice.*",
    back_matter=r"agradecimientos?|conflictos? de (interés|intereses)"
    r"|contribuci(ón|ones) de (los )?autor(es|ía)|abreviaturas",
    back_matter_at_top=r"financiación|financiamiento|notas|palabras claves?",
)
_LAYOUT = Layout(
    abstract_label=r"Resumen|RESUMEN",
    typeset_abstract_label=r"Resumen|RESUMEN",
    float_label=r"Figura|FIGURA|Tabla|TABLA|Cuadro|Gráfico",
    keywords_label=r"Palabras [Cc]laves?|PALABRAS CLAVES?",
)
_SIGNALS = Signals(
    referring="este esta esto estos estas ese esa eso ello ellos ella dicho ambos",
    linking="además también asimismo así luego entonces después igualmente pero",
    paper="""
        estudio trabajo artículo investigación ensayo revisión texto resultados datos análisis
        hallazgos
    """,
    authors="nosotros nuestro nuestra presente hemos aquí",
    figure="figura fig tabla cuadro anexo véase ver",
    showing="muestran presentan resumen ilustran",
    routine="""
        ética consentimiento helsinki spss stata licencia copyright http https www financiado
    """,
    aiming="objetivo propósito finalidad hipótesis pretende busca investigar",
    concluding="conclusión concluir concluimos concluye síntesis",
    minor="secundario futuro",
    finding="""
        significativo significativamente mostró mostraron muestra reveló indican sugieren demuestra
        observó mayor menor asociado
    """,
    proposing="""
        propone proponemos presenta presentamos analiza analizar examina evaluar discute describe
    """,
    continuing="donde respectivamente",
)
_CLEANING = Cleaning(
    connective="sin embargo|no obstante|además|asimismo|por (?:lo )?tanto"
    "|por otr[oa] (?:lado|parte)|en cambio|así|finalmente",
    float_stems="cua grá ane",
    label="figuras?|tablas?|cuadros?|gráfic[oa]s?|anexos?",
    lead_in="ver|véa(?:se|nse)(?: (?:la|el))?",
    conjunction="y",
    governing="de|por|en|según|que|con",
    no_author=r"enero|febrero|marzo|abril|mayo|ju[nl]io|agosto|\w+bre|desde",
    statistic="mediana|media|intervalo|rango",
)

SPANISH = Language(
    code="es",
    abbreviations=_ABBREVIATIONS,
    headings=_HEADINGS,
    layout=_LAYOUT,
    signals=_SIGNALS,
    cleaning=_CLEANING,
    stop_words="""
        a además al algunos ante así aunque cada como con cual cuales cuando de del desde donde dos
        durante e el él ella ellas ellos en entre era es esa ese eso esta está están estas este esto
        estos fue fueron ha había han hacia hasta hay la las le les lo los más me mientras mismo
        mucho muy ni no nos nuestra nuestro o otra otras otro otros para pero por porque puede
        pueden que qué se sea según ser si sido sin sino sobre solo son su sus también tanto tiene
        todo todos tras un una uno unos y ya
    """,
    suffixes="""
        a as e es o os s ar er ir an en ada adas ado ados ida idas ido idos aron ieron amos emos
        imos ando iendo acion aciones mente amente
    """,
    suspended_hyphen_words="y o e",
)
