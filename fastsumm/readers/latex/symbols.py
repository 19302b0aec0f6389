"""How symbols, accents, units and formulas read on one line, beyond what pylatexenc knows."""

import re

from fastsumm.readers.superscripts import superscript


def _table(text: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in text.split())


SYMBOLS = _table(
    """
    %=% $=$ &=& #=# _=_ {={ }=} -= /= @= |=‖ LaTeX=LaTeX TeX=TeX LaTeXe=LaTeX2e BibTeX=BibTeX
    textless=< textgreater=> textbar=| textbackslash=\\ textasciicircum=^ textunderscore=_ slash=/
    textmu=µ textpm=± texttimes=× textcelsius=°C textminus=− textquotedbl=" ddag=‡ dag=† S=§ P=¶
    dots=… ldots=… cdots=… textellipsis=… lt=< gt=> ne=≠ neq=≠ ge=≥ colon=: lbrace={ rbrace=}
    lbrack=[ rbrack=] lvert=| rvert=| lVert=‖ rVert=‖ over=/ iff=⇔ implies=⇒ gets=← top=⊤
    la=≲ ga=≳ sun=☉ degr=° arcdeg=° arcmin=′ arcsec=″ micron=µm eg=e.g. ie=i.e. etc=etc.
    giga=G mega=M kilo=k centi=c milli=m micro=µ nano=n pico=p per=/ squared=^2 cubed=^3
    metre=m meter=m gram=g kilogram=kg second=s minute=min hour=h litre=L liter=L mole=mol molar=M
    kelvin=K celsius=°C degreeCelsius=°C degree=° percent=% hertz=Hz volt=V ampere=A watt=W joule=J
    newton=N pascal=Pa tesla=T ohm=Ω electronvolt=eV angstrom=Å decibel=dB byte=B
    """
) | {":": " ", "\n": " ", "\t": " ", "qquad": " ", "hfill": " ", "space": " ", "etal": "et al."}
SPACED = frozenset("dots ldots textellipsis".split())  # authors mean the blank after these
ACCENTS = {
    name: chr(int(code, 16))
    for name, code in _table(
        """'=301 `=300 "=308 ^=302 ~=303 .=307 c=327 H=30B k=328 b=331 d=323 r=30A u=306 v=30C
        hat=302 widehat=302 tilde=303 widetilde=303 bar=304 overline=304 dot=307 ddot=308 not=338"""
    ).items()
} | {"=": "\u0304"}
FORMS = {
    **dict.fromkeys("frac dfrac tfrac sfrac nicefrac".split(), "{}/{}"),
    **dict.fromkeys(("SI", "qty", "ion"), "{} {}"),
    **dict.fromkeys(("SIrange", "qtyrange"), "{}–{} {}"),
    **_table("numrange={}–{} sqrt=√{} ang={}° binom=C({},{}) enquote=“{}” texorpdfstring={}"),
    **_table("ket=|{}⟩ bra=⟨{}| braket=⟨{}|{}⟩"),
}
FORMULAS = frozenset("ensuremath SI si qty unit SIrange qtyrange num".split())
MID_SENTENCE = re.compile(r"[a-z,] \(?\Z")
_ATOM = re.compile(r"[-+−]?[\w.]+|[-+−]?\W|\d?[-+−]|\(.*\)")
_ALONE = re.compile(r"([_^])(?:\((.*)\)|([^_^ ]+))")


def grouped(text: str) -> str:
    """An exponent, an index or a side of a fraction: in brackets unless it is one thing."""
    text = text.strip()
    return text if _ATOM.fullmatch(text) else f"({text})"


def formula(text: str, before: str) -> str:
    """CO$_2$ reads CO2 and m$^2$ reads m^2, as in other formats."""
    text = text.strip()
    if not (alone := _ALONE.fullmatch(text)):
        return text
    shifted = alone[2] or alone[3] or ""
    if alone[1] == "_":
        return f"_{shifted}" if before.isdigit() else shifted
    return "°" + shifted[1:] if shifted[:1] == "∘" else superscript(shifted, before)
