"""The words of questions. The ranker is fitted to these lists: rebuild it after a change."""

from typing import NamedTuple


class Kind(NamedTuple):
    """A kind of question. Its answer often has none of the question's own words."""

    asking: str
    answering: str


KINDS = {
    "data": Kind(
        "dataset data corpus corpora benchmark source domain collected",
        "dataset corpus corpora benchmark collected consists contains crawled database",
    ),
    "size": Kind(
        "many size large big much long number",
        "total consists contains comprises approximately million thousand hundred enrolled size "
        "four five six seven eight nine ten eleven twelve twenty thirty forty fifty",
    ),
    "baseline": Kind(
        "baseline comparator comparison against competitor previous existing",
        "baseline compare comparison against competitive placebo",
    ),
    "measure": Kind(
        "metric measure evaluate evaluation assess endpoint outcome",
        "metric measure evaluate accuracy precision recall f1 score endpoint outcome assessed",
    ),
    "result": Kind(
        "result performance improve improvement outperform better best achieve accuracy gain "
        "find findings",
        "results outperforms achieves improvement best better gain showed significantly",
    ),
    "effect": Kind(
        "effect affect impact influence",
        "significant significantly difference higher lower increased decreased reduced p ci",
    ),
    "method": Kind(
        "method model approach architecture technique algorithm system design",
        "method propose approach architecture algorithm consists design",
    ),
    "tongue": Kind(
        "language languages",
        "english german french spanish chinese japanese arabic russian italian czech hindi",
    ),
    "labelling": Kind(
        "annotate annotation annotator label crowdsourcing",
        "annotated annotators labeled labelled workers crowdsourcing agreement manually experts",
    ),
    "people": Kind(
        "who participants patients subjects population eligible eligibility inclusion recruited",
        "participants recruited enrolled eligible aged volunteers inclusion criteria",
    ),
    "allocation": Kind(
        "randomized randomised randomization randomisation allocated assigned blinded blinding",
        "randomized randomised randomly allocation assigned blinded masked envelopes concealed",
    ),
    "statistics": Kind(
        "statistics statistical software analysed analyzed analysis",
        "statistical anova regression spss stata sas software wilcoxon analyses",
    ),
    "harm": Kind(
        "adverse harm safe safety side toxicity complications",
        "adverse safety tolerated toxicity complications serious",
    ),
    "limitation": Kind(
        "limitation weakness drawback shortcoming caveat",
        "limitation weakness drawback shortcoming caveat caution",
    ),
    "aim": Kind(
        "aim goal purpose objective hypothesis contribution motivation",
        "aim goal purpose objective hypothesis hypothesized hypothesised sought contribution",
    ),
    "conclusion": Kind(
        "conclusion conclude implication takeaway future recommend",
        "conclusion conclude summary suggest future recommend",
    ),
    "reason": Kind("why reason cause explain", "because due reason since explained attributed"),
    "time": Kind(
        "when duration long period",
        "days weeks months years hours duration january february march april june july august "
        "september october november december",
    ),
    "place": Kind(
        "where country location setting",
        "located conducted hospital university city province region centre center",
    ),
    "funding": Kind("fund funder sponsor paid", "funded grant sponsored financial"),
}

# By language. They say nothing of a query's topic, and the stop words lack them.
FRAMING_WORDS = {
    "en": "authors paper study article tell please kind type",
    "de": "was wer wen wem wie wo wann warum wieso weshalb welche welcher welches welchen viele",
    "es": "qué quién quiénes cómo dónde cuándo cuál cuáles cuánto cuánta cuántos cuántas",
    "fr": "quel quelle quels quelles quoi comment quand pourquoi combien t",
    "pt": "qual quais quem como onde quando quanto quanta quantos quantas porquê",
    "ru": "что кто как где когда почему зачем сколько какой какая какое какие каков каковы",
    "zh": "什 么 麼 哪 谁 誰 何 怎 吗 嗎 呢",
}
# What follows the last of these is what a question is most about: "the effect of A on B".
TOPIC_MARKERS = {"en": "on about regarding concerning", "fr": "sur", "de": "auf", "ru": "на"}
TOPIC_MARKERS |= {"es": "sobre", "pt": "sobre"}
# So usual in papers that finding them alone is no sign that the query's topic is there.
GENERAL_WORDS = {"en": "effect result patients treatment cell group associated increase method"}

_PEOPLE = "(?:patients|participants|subjects|women|men|children|volunteers|adults)"
# For training: questions that readers ask of any study and the labelled sets lack, between bars,
# and a pattern for the sentences, in lower case, that answer them. Written by a model.
STOCK_QUESTIONS = {
    "How many participants were enrolled?|How many patients took part?|sample size|"
    "How many subjects were included?": rf"\d (?:\w+ ){{0,2}}{_PEOPLE} .{{0,40}}"
    "(?:were (?:enrolled|recruited|randomi|included)|participated)",
    "How were participants randomized?|How was randomisation done?|allocation concealment|"
    "How were patients assigned to groups?": "randomly (?:assigned|allocated)|computer.generated|"
    "sealed.{0,20}envelope|random number|block randomi|randomi.ation was",
    "Was the study blinded?|Who was blinded?|blinding": "(?:were|was) (?:blind|masked)",
    "Who was eligible?|What were the inclusion criteria?|Who were the participants?|"
    "study population": "inclusion criteria|were eligible|eligibility criteria",
    "What were the exclusion criteria?|Who was excluded?": "exclusion criteria|were excluded if",
    "What was the primary outcome?|What was the main endpoint?|primary endpoint": (
        "(?:primary|main) (?:outcome|end.?point).{0,30} (?:was|were|is) "
    ),
    "Were there side effects?|What adverse events occurred?|Was the treatment safe?|safety": (
        "adverse (?:event|effect|reaction)s? .{0,40}(?:reported|occurred|observed)|"
        "well.tolerated|no (?:serious )?(?:adverse|side.effect)"
    ),
    "What were the limitations?|What are the weaknesses of the study?|limitations": (
        "limitations? (?:of (?:this|our|the present|the current|the study)|is|was)|"
        "(?:has|had|are) (?:some |several )?limitations"
    ),
    "What was the aim of the study?|What is the goal of this work?|objective": (
        "(?:aim|purpose|objective|goal) of (?:this|our|the present|the current)|"
        "(?:we|study) (?:aimed|sought) to"
    ),
    "What do the authors conclude?|What is the main conclusion?|conclusions": (
        "^in (?:conclusion|summary)|we conclude|^to conclude"
    ),
    "Which statistical software was used?|What software did they use?": r"\b(?:spss|stata|sas)\b",
    "How were the data analysed?|Which statistical tests were used?|statistical analysis": (
        r"(?:anova|t.tests?|wilcoxon|whitney|chi.square|regression).{0,40}(?:was|were) used|"
        "analy.ed (?:using|by|with).{0,40}(?:anova|test|regression)"
    ),
    "Where was the study conducted?|In which country did it take place?|study setting": (
        "(?:study|trial) (?:was (?:conducted|carried out|performed)|took place) (?:at|in) (?!acc)"
    ),
    "When was the study conducted?|When were the data collected?|study period": (
        r"(?:between|from) [a-z]+,? (?:19|20)\d\d (?:and|to)"
    ),
    "How long was the follow-up?|How long were patients followed?": (
        r"follow(?:ed|.up).{0,20} (?:for|of|was) \S+ (?:days|weeks|months|years)"
    ),
    "Who funded the study?|funding": "(?:funded|sponsored) by|supported by.{0,40}grant",
}
