"""English words around citation marks and pointers, and those that link two sentences."""

from fastsumm.languages.base import Cleaning

_SHOWN = (
    "shown|seen|illustrated|depicted|presented|summari[sz]ed|indicated|described|detailed|listed"
    "|reported|displayed|outlined|demonstrated|given|observed|noted|discussed|explained|defined"
    "|evident|apparent|clear|plotted|visuali[sz]ed|highlighted|mentioned|proposed|suggested"
)

CLEANING = Cleaning(
    connective="however|also|in addition(?: to (?:this|that))?|(?:in|by) contrast|conversely"
    "|on the (?:other hand|contrary)|similarly|likewise|accordingly|as a (?:result|consequence)"
    "|for (?:example|instance|this reason|these reasons)|indeed|in fact|(?:more )?specifically"
    "|in particular|in other words|that is|further|besides|finally|lastly|next|then|instead|rather"
    "|(?:first|second|third|fourth|fifth)(?:ly)?|meanwhile|still|yet|so|again|in turn|as such"
    "|alternatively|correspondingly|in (?:this|that) (?:regard|respect|context)|to this end"
    "|at the same time|despite this|even so|in comparison|by comparison|subsequently"
    "|(?:consistent|in line|in agreement) with (?:this|that)",
    bare_connective="furthermore|moreover|additionally|therefore|thus(?! far)|hence|consequently"
    "|nevertheless|nonetheless|but(?! for)|and"
    "|(?:however|also|in addition|finally|indeed|yet)(?= (?:the|we|our|there|it|this|these|an?) )",
    float_stems="fig tab add app sec",
    other_stems="see sup sch eq ref box vid mov cha alg ann sour meth resul disc intro text fil"
    " data forthc",
    label=r"fig(?:ure)?s?\.?|tab(?:les?|s?\.)|schemes?|appendi(?:x|ces)|annex|box(?=\W+\d)"
    r"|(?:additional|supplementa(?:ry|l)|source) (?:data )?(?:files?|data|notes?|text)"
    r"|(?:videos?|movies?)(?= S?\d)|(?:sub)?sect(?:ions?|\.)|sec\.|chapters?|§|eq(?:uation|n)?s?\.?"
    r"|algorithm|e-?(?:table|figure)s?",
    supplement=r"supplementa(?:ry|l)|suppl?\.?|supporting(?: information)?|extended data|online"
    r"|additional|appendix|SI(?: appendix)?|web|multimedia",
    part=r"(?:online |electronic )?(?:supplementa(?:ry|l)|supporting) (?:materials?|information"
    r"|data|methods|results|text|appendix|tables?|figures?)(?: online)?|appendix"
    r"|['‘“\"]?(?:(?:materials? and )?methods|results|discussion|introduction)['’”\"]?(?: section)?"
    r"|(?<=see )(?:above|below|text)",
    panel=r"(?:(?:top|bottom|upper|lower|left|right|middle|cent(?:er|re)|first|second|last|inset"
    r"|red|blue|green|black|white|gr[ae]y|dashed|dotted|solid|open|filled|panels?|rows?|columns?"
    r"|arrow(?:head)?s?|lines?|bars?|curves?|traces?|circles?)[ -]?){1,3}"
    r"|(?:panel|lane|row|column)s? \w\w?(?:(?:[–-]|, | and )\w\w?)*",
    lead_in=r"(?:(?:but |also |for (?:an? )?(?:reviews?|details),? )?see(?: also)?(?: the)?"
    rf"|cf\.?|e\.g\.?|for example|(?:reviewed|(?:as )?(?:{_SHOWN})) (?:in|by)|compare|refs?\.?)",
    tail=r"for (?:an? |more |further |full )?(?:reviews?|details?|examples?|overview)|online"
    r"|and references therein|respectively"
    r"|in (?:the )?(?:online )?(?:supplement\w*|appendix)(?: \w+)?",
    conjunction="and",
    as_shown=rf"as (?:(?:is|are|was|can be|it can be|we can|also) )?(?:{_SHOWN}|see) (?:in|from|by)"
    r"|according to|based on|from|in|see(?: also)?",
    shown=rf"(?:(?:{_SHOWN}) )?(?:in|from|of)",
    shown_noun="results?|data|findings|values|analys[ie]s|models?|curves?|experiments?|estimates",
    shows_that=r"(?:also |clearly )?(?:show|indicate|demonstrate|illustrate|reveal|confirm)"
    r"(?:s|e?d)? that",
    governing=r"in|of|by|from|to|with|see|that|and|or|as|like|unlike|following|refs?\.?|references?"
    r"|on|than|while|whereas|although|between|per|after|is|was|are|were|at|for|eg|e\.g\.?|cf\.?",
    reporting=r"\w{3,}ed|(?:show|report|propose|present|use|describe|introduce|suggest|argue"
    r"|find|note|develop)s?|found|ha(?:s|ve)|also",
    no_author="jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|spring|summer|autumn|fall|winter"
    "|since|until|from|in|before|after|years?|mean|median|total|range|group|cohort|wave|census"
    "|baseline|control|placebo|survey|season|version|release|experiment|trial|study|day|week",
    statistic=r"CI|CrI|IQR|SD|SEM?|range[sd]?|ranging|intervals?|medians?|means?|quartiles?|min|max"
    r"|scale|limits|vectors?|window|bounds",
    measure=r"\w*met(?:er|re)s?|inch(?:es)?|feet|foot|miles?|height|length|radius|distance|time"
    r"|seconds?|pixels?|voxels?|sigma|omega|beta|alpha|microns?|units?|years?|days?|mass",
    numbered=r"eq(?:uation|n)?s?\.?|formulas?|models?|steps?|examples?|compounds?|conditions?"
    r"|items?|criteri(?:on|a)|constraints?|sentences?",
    articles=("a", "an"),
    vowel_sound=r"(?!uni|us[aeu]|ut[ei]|ur[aeio]|eu|one\b|ubi)[aeiou]|hour|hon[eo]|8|x-",
    plurals=(
        ("ysis", "yses"),
        ("ss", "sses"),
        ("virus", "viruses"),
        ("locus", "loci"),
        ("index", "indices"),
        ("ch", "ches"),
        ("x", "xes"),
        ("ay", "ays"),
        ("ey", "eys"),
        ("y", "ies"),
        ("", "s"),
    ),
)
