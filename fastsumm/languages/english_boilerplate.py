"""What English web pages, repositories and theses put around a paper."""

from fastsumm.languages.base import Boilerplate

BOILERPLATE = Boilerplate(
    web_heading=r"cited by.{0,30}|citing (?:articles|literature)"
    r"|(?:related|similar|recommended|latest"
    r"|most (?:read|cited|viewed)) (?:articles?|content|papers|posts)|recommended|people also read"
    r"|you m(?:ay|ight) also.{0,30}|(?:share|cite|how to cite)(?: this)?(?: article| paper)?"
    r"|(?:reader )?comments \(\d+\)|leave a (?:comment|reply)|article metrics"
    r"|peer review(?: information)?|contributions by the authors",
    web_notice=r"\b(?:we|(?:this|our) (?:web ?)?site) uses? (?:\w+ )?cookies\b|\bour use of cookies"
    r"|\baccept all cookies|\benable javascript|\bjavascript is (?:disabled|required)"
    r"|^(?:sign up|subscribe) (?:for|to) |^share (?:this|on) |^you are using a browser",
    cover_phrase=r"to cite this|how to cite|please cite|(?:recommended"
    r"|suggested|repository) citation"
    r"|citation for (?:the )?(?:published|this)|citation \(apa\)|cite this version|hal id"
    r"|open access archive|repository copy|(?:institutional|research|open|digital) repository"
    r"|general rights|take[- ]?down|document version|link to publication|terms of use"
    r"|terms (?:and|&) conditions|perma(?:nent )?link|citable link|downloaded from|download date"
    r"|(?:accepted|author'?s?'?|peer[- ]reviewed|published) (?:manuscript|version)|post-?print"
    r"|version of record|additional works at|brought to you|posted date|posted at|read full license"
    r"|see discussions, stats|author profiles|uploaded by|requested enhancement|jstor|escholarship"
    r"|email alerting|scroll down for|to link to this|submit your article|journal pre-proof"
    r"|this is a pdf file|to appear in:|manuscript draft|editorial manager|hdl\.handle\.net"
    r"|research (?:portal|online|archive)|moral rights|private study|usage policy|\beprints?\b",
    cover_word=r"licen[cs]|copyright|repositor|archiv|download|publi[cs]"
    r"|publié|\bcit(?:e|ation|ing)|version"
    r"|permi[st]|access|rights|\bterms\b|manuscript|document|\barticles?\b|contact|commercial"
    r"|distribut|\bauthors?\b|\byou|\busers?\b|journal|http|www|\bdoi\b|\bcop(?:y|ies)|legal",
    stamp=r"(?:bio|med)Rxiv preprint|certified by peer review|copyright holder for this"
    r"|display the preprint in|(?:is made )?available under a ?CC|No reuse allowed without"
    r"|^(?:in )?perpetuity\.|this version posted|CC.{0,15} International license"
    r"|^(?:This content )?[Dd]ownloaded (?:from|by) (?:\S+\.\w|\[)|All use subject to http"
    r"|Electronic copy available at|This preprint (?:reports new|research paper)"
    r"|This article is protected by copyright|Author manuscript; available in PMC",
    contents_heading=r"(?:table of )?contents|(?:list|table"
    r"|index) of (?:figures|tables|illustrations|contents"
    r"|appendices|algorithms|listings|plates)(?: and \w+)?",
    preliminary_heading=r"(?:\S+ ){0,2}(?:declaration|dedication"
    r"|certificat(?:e|ion)|approval|preface|foreword)"
    r"(?: .{0,40})?|statement of .{0,40}|(?:list of )?(?:\w+ )?(?:publications|papers)"
    r"|nomenclature|glossary|acronyms",
    chapter_label=r"(?i:chapter\s(?:\d{1,2}|[ivx]{1,4}"
    r"|one|two|three|four|five|six|seven|eight|nine|ten))"
    r"\b(?!\.\d)[\s.:—–-]*",
    cite_as=r"\bcitation\b|\bcite (?:this|as)|how to cite",
)
