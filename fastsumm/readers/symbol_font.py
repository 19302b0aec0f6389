"""The Symbol font draws other characters than its codes stand for: its "mg" is a microgram."""

_PRIVATE = 0xF000  # Word moves the codes of any symbol font up here
_DRAWN = {
    0x20: " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~",
    0xA0: "€ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√·¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
    0xF1: "⟩∫",
}
_BY_CODE = {first + at: c for first, drawn in _DRAWN.items() for at, c in enumerate(drawn)}
_PICTURES = dict.fromkeys(range(_PRIVATE + 0x20, _PRIVATE + 0x100), " ")
_MOVED = _PICTURES | {_PRIVATE + code: c for code, c in _BY_CODE.items()}
# Whoever types one of these in the Symbol font means it as typed.
_SYMBOL = _MOVED | {code: c for code, c in _BY_CODE.items() if chr(code) not in "\xa0µ×"}
_PICTURE_FONTS = ("wingdings", "webdings", "zapf", "mt extra")


def as_drawn(text: str, font: str) -> str:
    """A code that Word has moved is Symbol's even where the text has since lost that font."""
    font = font.lower()
    if font in ("symbol", "symbolmt", "symbol mt"):
        return text.translate(_SYMBOL)
    if text.isascii():
        return text
    return text.translate(_PICTURES if font.startswith(_PICTURE_FONTS) else _MOVED)
