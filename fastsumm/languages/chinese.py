"""Chinese."""

from fastsumm.languages.base import Abbreviations, Headings, Language, Layout, Signals

_ABBREVIATIONS = Abbreviations(
    never_final="fig figs e.g i.e vs dr",
    before_number="no vol",
    sometimes_final="al etc",
)
_HEADINGS = Headings(
    abstract=r"^(内容|中文)?[摘提] ?要$",
    introduction=r"引 ?言|前 ?言|[绪緒] ?[论論]"
    r"|^(研究)?背景$",
    methods=r"方 ?法|^材料",
    results=r"^(研究|实验|實驗)?[结結] ?果",
    discussion=r"[讨討] ?[论論]",
    conclusion=r"[结結] ?[论論语語]|结束语"
    r"|[总總小][结結]",
    standard=r"(内容|中文)?[摘提] ?要|引 ?言|前 ?言"
    r"|[绪緒] ?[论論]|(研究)?背景|((材料|资料"
    r"|对象)[与和及與]|研究)?方 ?法|(研究"
    r"|实验)?[结結] ?果([与和與](分析"
    r"|[讨討][论論]))?|[讨討] ?[论論]"
    r"|[结結] ?[论論语語](与展望)?|结束语",
    references=r"[参參] ?考 ?文 ?[献獻]",
    appendix=r"附 ?[录錄].*",
    back_matter=r"致 ?[谢謝]|利益冲突(声明)?|作者(贡献|简介)",
    back_matter_at_top=r"基金项目|[关關][键鍵][词詞]",
)
_LAYOUT = Layout(
    abstract_label=r"摘 ?要",
    typeset_abstract_label=r"摘 ?要",
    float_label=r"图|圖|表",
    keywords_label=r"[关關][键鍵][词詞]",
)
_SIGNALS = Signals(
    referring="它 他 她 这 這 该 該 其",
    linking="但 另 此",
    paper="文 究",
    authors="我 本",
    aiming="旨",
    concluding="综 綜",
    finding="显 顯",
    proposing="提 探 析",
)

CHINESE = Language(
    code="zh",
    abbreviations=_ABBREVIATIONS,
    headings=_HEADINGS,
    layout=_LAYOUT,
    signals=_SIGNALS,
    stop_words="""
        的 了 是 在 和 与 與 及 或 也 都 而 就 被 把 对 對 为 為 于 於 以 之 其 这 這"
    " 那 个 個 有 不 并 並 等 从 從 由 将 將 所 可 中 一
    """,
)
