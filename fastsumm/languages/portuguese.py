"""Portuguese."""

from fastsumm.languages.base import Abbreviations, Cleaning, Headings, Language, Layout, Signals

_ABBREVIATIONS = Abbreviations(
    never_final="""
        sr sra srs dr dra drs prof profa eng d ex p.ex cf vs fig figs aprox av sto sta gen ed eds
        org orgs trad coord e.g i.e
    """,
    before_number="nº n p pp pág págs vol v cap art tab ca tel r",
    sometimes_final="etc al cols col cia s.a a.c d.c ltda inc jr ibid cit",
    starters="""
        a à agora ainda além ao aos apesar após aqui as assim cada com como contudo da das de depois
        desde dessa desse desta deste do dos durante e é ela elas ele eles em embora entre
        entretanto essa essas esse esses esta estas este estes eu foi foram há isso isto já mais mas
        na não nas nessa nesse nesta neste no nos o os ou outro para pela pelo por porém portanto
        quando se segundo sem seu sua também todo todos um uma
    """,
    before_name="e por de a com",
    labels="vitamina grupo tipo tabela figura anexo hepatite século série",
)
_HEADINGS = Headings(
    abstract=r"^resumo$",
    introduction=r"\bintrodução\b|^considerações iniciais$",
    methods=r"\bmetodologia\b|\bmetodológicos?\b|^materiais\b",
    discussion=r"\bdiscussão\b|^limitações\b",
    conclusion=r"\bconclus(ão|ões)\b|^considerações finais$",
    standard=r"resumo|introdução|((material|materiais|casuística) e )?métodos?"
    r"|metodologia|resultados( e discussão)?|discussão|conclus(ão|ões)"
    r"|considerações (finais|iniciais)",
    references=r"referências( bibliográficas)?|bibliografia",
    appendix=r"apêndice.*",
    back_matter=r"agradecimentos?|conflitos? de interesses?|contribuiç(ão"
    r"|ões) dos autores",
    back_matter_at_top=r"financiamento|palavras[- ]chaves?",
)
_LAYOUT = Layout(
    abstract_label=r"Resumo|RESUMO",
    typeset_abstract_label=r"Resumo|RESUMO",
    float_label=r"Tabela|TABELA|Quadro",
    keywords_label=r"Palavras[- ][Cc]haves?|PALAVRAS[- ]CHAVES?|Descritores",
)
_SIGNALS = Signals(
    referring="""
        este esta isto estes estas esse essa isso esses essas ele ela eles elas tal tais ambos
    """,
    linking="""
        contudo entretanto porém todavia além também assim portanto então depois mas
    """,
    paper="""
        estudo trabalho artigo pesquisa investigação ensaio revisão texto resultados dados análise
        achados
    """,
    authors="nós nosso nossa presente aqui",
    figure="figura fig tabela quadro anexo veja ver",
    showing="apresentados mostrados descritos resumidos ilustrados",
    routine="""
        ética consentimento helsinque spss stata licença copyright http https www financiado
    """,
    aiming="""
        objetivo objetivou propósito finalidade hipótese pretende busca visa investigar
    """,
    concluding="conclusão concluir conclui concluímos síntese",
    minor="secundário futuro",
    finding="""
        significativo significativamente mostrou mostraram mostra revelou indicam sugerem demonstra
        observou maior menor associado
    """,
    proposing="""
        propõe propomos apresenta apresentamos analisa analisar examina avaliar discute descreve
    """,
    continuing="onde respectivamente",
)
_CLEANING = Cleaning(
    connective="no entanto|entretanto|contudo|porém|todavia|além disso|portanto"
    "|por outro lado|assim|dess[ae] (?:forma|modo)|por fim",
    float_stems="qua grá ane",
    label="figuras?|tabelas?|quadros?|gráficos?|anexos?",
    lead_in="ver|veja|vide",
    conjunction="e",
    governing="de|por|em|segundo|conforme|que|com|para",
    no_author=r"janeiro|fevereiro|março|abril|maio|ju[nl]ho|agosto|\w+bro|desde",
    statistic="mediana|média|intervalo|amplitude",
)

PORTUGUESE = Language(
    code="pt",
    abbreviations=_ABBREVIATIONS,
    headings=_HEADINGS,
    layout=_LAYOUT,
    signals=_SIGNALS,
    cleaning=_CLEANING,
    stop_words="""
        a à ainda além ao aos apenas após as às assim até cada com como da das de dessa desse desta
        deste do dois dos durante e é ela elas ele eles em entre era essa essas esse esses esta está
        estão este eu foi foram há isso já lhe mais mas me mesmo muito na não nas nem nessa nesse no
        nos nossa nosso num numa o onde os ou outra outras outro outros para pela pelas pelo pelos
        pode podem por porque quais qual quando quanto que são se seja sem sendo ser seu seus só
        sobre sua suas também tem têm ter todo todos um uma vez
    """,
    suffixes="""
        a as e es o os s ar er ir am em ou ada adas ado ados ida idas ido idos aram eram amos emos
        imos ando endo ao oes acao acoes al ais mente amente
    """,
    suspended_hyphen_words="e ou",
)
