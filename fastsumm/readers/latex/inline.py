"""One paragraph of LaTeX as readable text, by way of pylatexenc's parser and its symbols."""

import functools
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from fastsumm.readers.latex import commands, symbols
from fastsumm.readers.superscripts import superscript
from fastsumm.text.alphabet import readable

Node = Any
_WORD = r"[^\s\\{}$\[\]]++\s++"
# Words without markup need no parser. The first may be the argument of a command before it.
_PLAIN = re.compile(rf"(?:\A|(?<=\s)(?<!\\\s){_WORD})((?:{_WORD}){{2,200}}+)")
_NESTING = re.compile(r"\\[()]|\\.|[{}$]", re.S)
_MARKUP = re.compile(r"[\\{}$]")
_TYPOGRAPHY = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " "}
_TYPED = re.compile("|".join(_TYPOGRAPHY))
_SPACED = re.compile(r" (?=[,.;:)](?: |\Z))|(?<=\() ")  # where something was left out
_LONGEST, _DEEPEST = 2000, 24  # what the parser is given at once: characters, and groups in groups
_ARGUMENTS = {
    "{": "cite num si unit ang ce textsuperscript textsubscript enquote operatorname",
    "{{": "SI qty numrange dfrac tfrac sfrac binom ion IEEEPARstart lettrine",
    "{{{": "SIrange qtyrange",
}


@functools.cache
def _contexts() -> tuple[Any, Any]:
    """What takes which arguments, and what each symbol reads as."""
    known = latexwalker.get_default_latex_context_db()
    # Definitions and verbatim text are gone by now, and ligatures are replaced as plain text.
    specs = {spec.macroname: spec for spec in known.iter_macro_specs() if spec.macroname != "verb"}
    for shape, names in _ARGUMENTS.items():
        specs |= {name: macrospec.MacroSpec(name, f"[{shape}") for name in names.split()}
    for name in commands.REFERENCES | commands.NAMED_REFERENCES:
        specs[name] = macrospec.MacroSpec(name, "{")
    context = macrospec.LatexContextDb()
    context.add_context_category("prose", macros=list(specs.values()))
    context.set_unknown_macro_spec(macrospec.MacroSpec(""))
    context.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
    readings = latex2text.get_default_latex_context_db().iter_macro_specs()
    plain = {spec.macroname: spec.simplify_repl for spec in reversed(list(readings))}
    return context, {name: text for name, text in plain.items() if isinstance(text, str)}


def _stretches(source: str) -> Iterator[str]:
    """The source, cut outside groups and formulas into runs with markup and runs without."""
    start = seen = depth = 0
    formula = False
    for run in _PLAIN.finditer(source):
        for mark in _NESTING.findall(source, seen, run.start(1)):
            depth = max(depth + (mark == "{") - (mark == "}"), 0)
            formula ^= mark in ("$", "\\(", "\\)")
        seen = run.end()
        if not (depth or formula) or seen - start > _LONGEST:
            yield from _bounded(source, start, run.start(1))
            yield run[1]
            start = seen
    yield from _bounded(source, start, len(source))


def _bounded(source: str, start: int, end: int) -> Iterator[str]:
    while end - start > _LONGEST:
        blank = max(source.rfind(mark, start + _LONGEST // 2, start + _LONGEST) for mark in " \n")
        yield source[start : (start := blank if blank > 0 else start + _LONGEST)]
    yield source[start:end]


def _balanced(source: str) -> str:
    """Without the braces that close in another paragraph, or lie too deep for the parser."""
    letters, opened = list(source), []
    for mark in _NESTING.finditer(source):
        if mark[0] == "{":
            opened.append(mark.start())
            letters[mark.start()] = ""
        elif mark[0] == "}":
            kept = 0 < len(opened) <= _DEEPEST
            letters[mark.start()] = "}" * kept
            if opened:
                letters[opened.pop()] = "{" * kept
    return "".join(letters)


def _typeset(text: str) -> str:
    return _TYPED.sub(lambda found: _TYPOGRAPHY[found[0]], text)


class Inline:
    """Citations are numbered in the order in which they are read."""

    def __init__(self, labels: Mapping[str, tuple[str, str]]) -> None:
        self._labels = labels
        self._cited: dict[str, int] = {}
        self._context, self._symbols = _contexts()
        self._parsed = functools.lru_cache(maxsize=1024)(self._parse)

    def text(self, source: str) -> str:
        pieces = [""]
        for each in filter(None, _stretches(source)):
            marked = _MARKUP.search(each)
            pieces.append(self._parsed(each, pieces[-1][-2:]) if marked else _typeset(each))
        return _SPACED.sub("", readable("".join(pieces))).replace("^∘", "°")

    def _parse(self, source: str, before: str) -> str:
        walker = latexwalker.LatexWalker(_balanced(source), self._context, tolerant_parsing=True)
        try:
            return self._nodes(walker.get_latex_nodes()[0], False, before)
        except (latexwalker.LatexWalkerError, RecursionError, IndexError, TypeError, ValueError):
            return _typeset(re.sub(r"\\[A-Za-z]+|[\\{}$]", "", source))  # at least its words

    def _nodes(self, nodes: list[Node], formula: bool, before: str = "") -> str:
        text = before
        for at, node in enumerate(nodes):
            if isinstance(node, latexwalker.LatexCharsNode):
                text += node.chars.replace("~", " ") if formula else _typeset(node.chars)
            elif isinstance(node, latexwalker.LatexMathNode):
                text += symbols.formula(self._nodes(node.nodelist, formula=True), text[-1:])
            elif isinstance(node, latexwalker.LatexMacroNode):
                after = nodes[at + 1] if at + 1 < len(nodes) else None
                text += self._macro(node, formula, text, after)
            elif inner := self._nodes(getattr(node, "nodelist", None) or [], formula, text[-2:]):
                text += symbols.grouped(inner) if formula and text[-1:] in ("^", "_") else inner
        return text[len(before) :]

    def _macro(self, node: Node, formula: bool, before: str, after: Node) -> str:
        name = node.macroname
        given = [each for each in getattr(node.nodeargd, "argnlist", None) or () if each]
        given = [each for each in given if getattr(each, "delimiters", "{")[0] != "["]
        if given and (name == "cite" or name in commands.REFERENCES | commands.NAMED_REFERENCES):
            keys = [key.strip() for key in given[-1].latex_verbatim().strip("{}").split(",")]
            return self._citation(keys, before) if name == "cite" else self._reference(name, keys)
        inside = name in symbols.FORMULAS or (formula and not name.startswith(("text", "mbox")))
        values = [self._nodes([each], inside) for each in given]
        if values:
            return self._applied(name, values, before, formula)
        space = " " * bool(node.macro_post_space)
        if (symbol := symbols.SYMBOLS.get(name, self._symbols.get(name))) is not None:
            symbol = "" if "%" in symbol and name != "%" else symbol
            worded = len(symbol) > 1 or name in symbols.SPACED
            apart = formula and symbol == name and before[-1:].isalnum()  # x sin y
            return " " * apart + symbol + space * (formula or worded)
        takes_group = isinstance(after, latexwalker.LatexGroupNode) and after.nodelist
        if takes_group or commands.DECLARATIONS.fullmatch(name) or not name.isalpha():
            return ""
        # Its definition is in a package. Within a sentence, its name says more than a gap does.
        return name + space if formula or symbols.MID_SENTENCE.search(before[-4:]) else ""

    def _applied(self, name: str, values: list[str], before: str, formula: bool) -> str:
        if accent := symbols.ACCENTS.get(name):
            base = values[0].replace("ı", "i")
            return unicodedata.normalize("NFC", base[:1] + accent + base[1:]) if base else name[:1]
        if name == "textsuperscript":
            return superscript(values[0], before[-1:])
        if name == "ensuremath":
            return values[0] if formula else symbols.formula(values[0], before[-1:])
        if name.endswith("frac") or name == "sqrt":
            values = list(map(symbols.grouped, values))
        form = symbols.FORMS.get(name, "")
        return form.format(*values) if form and form.count("{") <= len(values) else "".join(values)

    def _citation(self, keys: list[str], before: str) -> str:
        numbers = dict.fromkeys(self._cited.setdefault(key, len(self._cited) + 1) for key in keys)
        return " " * (before[-1:] not in "([") + f"[{', '.join(map(str, numbers))}]"

    def _reference(self, name: str, keys: list[str]) -> str:
        found = [self._labels.get(key, ("", "")) for key in keys]
        numbers = ", ".join(
            number or key.rpartition(":")[2] for key, (_, number) in zip(keys, found, strict=True)
        )
        if name in commands.NAMED_REFERENCES:
            return f"{found[0][0].capitalize()} {numbers}".strip()
        return f"({numbers})" if name == "eqref" else numbers
