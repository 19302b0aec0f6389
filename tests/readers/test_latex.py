import gzip
import tracemalloc

import pytest

import fastsumm


def paper(body, preamble=""):
    return (
        f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n"
        f"\\section{{Results}}\\label{{sec:r}}\n{body}\n\\end{{document}}\n"
    ).encode()


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            r"Oats~\citep[p.~3]{a,b} and rye\cite{b}, as \citet{c} saw.",
            "Oats [1, 2] and rye [2], as [3] saw.",
        ),
        (r"See Section~\ref{sec:r} and \cref{sec:r}.", "See Section 1 and Section 1."),
        (
            r"See Fig.~\ref{b}.\begin{figure}\caption{A}\end{figure}"
            r"\begin{figure*}\caption{Oats.}\label{b}\end{figure*}",
            "See Fig. 2.",
        ),
        (
            "We get\n\\begin{equation}\\label{e}\nx = 1.\n\\end{equation}\nBy \\eqref{e} it holds.",
            "We get. By (1) it holds.",
        ),
        (r"It is \[ x \] where $$ y $$ holds.", "It is where holds."),
        (
            r"At $p < 0.05$, $\alpha \leq 10^{-6}$ and $\frac{a+b}{2}$.",
            "At p < 0.05, α ≤ 10^-6 and (a+b)/2.",
        ),
        (r"CO$_2$ at 20$^\circ$C in 5 m\textsuperscript{2}.", "CO2 at 20°C in 5 m^2."),
        (r"It had $x^{n+1}$ and $a$$b$ in it.", "It had x^(n+1) and ab in it."),
        (
            r"We gave \SI{5}{\micro\gram} or 5\,$\mu$g, 3\% in all.",
            "We gave 5 µg or 5 μg, 3% in all.",
        ),
        (
            r"M\"uller, Garc\'{\i}a and \v{C}ech said ``no''---twice.",
            "Müller, García and Čech said “no”—twice.",
        ),
        (
            "Oats\\footnote{Not {rye}.\n\nNever.} grew. % a note\nRye di%\n  ed.",
            "Oats grew. Rye died.",
        ),
        (
            "Oats grew.\n% a note\nRye died.\n% more\n\nPeas too.",
            "Oats grew. Rye died.\n\nPeas too.",
        ),
        (r"Oats \iffalse fell \ifx ab x\fi \else grew \fi well.", "Oats grew well."),
        (r"\newif\ifdraft\draftfalse Oats \ifdraft fell \fi grew.", "Oats grew."),
        ("Oats \\if0 fell \\fi grew\\begin{comment}\n}\\end{comment} well.", "Oats grew well."),
        (r"Run \verb|a%b\input{x}| at \url{a.org/~b%20c}.", r"Run a%b\input{x} at a.org/~b%20c."),
        (
            r"\textcolor{red}{Oats} {\bf grew} \href{a.org/%20}{here}\vspace{1em}.",
            "Oats grew here.",
        ),
        ("\\vskip 2mm plus 1mm Oats grew\\\\[2pt] well.", "Oats grew well."),
        (r"It is $\lim\limits_{n} x\sin y$.", "It is lim_n x sin y."),
        (r"We ran \bert{} twice.", "We ran bert twice."),
        (
            r"\begin{itemize}[nosep]\item Oats grew.\item[(b)] Rye died.\end{itemize}",
            "Oats grew.\n\nRye died.",
        ),
        ("Oats grew.\n\\begin{acknowledgments}Thanks.\\end{acknowledgments}", "Oats grew."),
        ("Oats grew.\n\\appendix\\section{Proofs} It is so.", "Oats grew."),
        ("Oats grew.\n\\bibliography{a}\nAnn Lee is a farmer.", "Oats grew."),
    ],
)
def test_how_markup_reads(source, text):
    document = fastsumm.read(paper(source))
    assert document.body == text and not document._warnings


@pytest.mark.parametrize(
    ("preamble", "source"),
    [
        (r"\newcommand{\name}{Moss\xspace}", r"We saw \name grow."),
        (r"\def\name/{\textsc{Moss}}", r"We saw \name/ grow."),
        (r"\newcommand*\two[2][Moss]{#1 #2}", r"We saw \two{grow}."),
        (r"\def\a#1{\b{#1}}\newcommand{\b}[1]{#1}\let\c\a", r"We saw \c{Moss} grow."),
        (r"\newcommand{\note}[1]{}", r"We saw Moss\note{Really?} grow."),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}}", r"We saw Moss \be x \ee grow."),
        (
            r"\newenvironment{aside}{\begin{figure}}{\end{figure}}",
            r"We saw Moss \begin{aside}x\end{aside} grow.",
        ),
        (r"\renewcommand{\footnote}[1]{(#1)}", r"We saw Moss\footnote{Once.} grow."),
    ],
)
def test_simple_definitions_are_substituted(preamble, source):
    assert fastsumm.read(paper(source, preamble)).body == "We saw Moss grow."


@pytest.mark.parametrize(
    "front",
    [
        "\\title[Oats]{Oats in \\\\ sand\\thanks{Paid.}}\\author{Ann}"
        "\\begin{abstract}They grew.\\end{abstract}",
        "\\Title{Oats in sand}\\abstract{They grew.}\\keyword{oats}\\maketitle",
        "\\title{Oats in sand}\\begin{abstract}They grew.\n\nKeywords: oats\\end{abstract}"
        "\nAnn Lee, Leeds\n\n",
    ],
)
def test_the_front_of_a_letter_without_headings(front):
    source = "\\pdfoutput=1\n\\documentclass{x}\\journal{Crops}\\begin{document}"
    source += f"{front}\nWe sowed oats.\\end{{document}}"
    document = fastsumm.read(gzip.compress(source.encode()))
    assert (document.title, document.abstract) == ("Oats in sand", "They grew.")
    assert document.body == "We sowed oats." and document.metadata == {"journal": "Crops"}


def test_sections_that_a_class_names():
    source = paper(r"Oats grew.\begin{methods}We sowed.\end{methods}\conclusions Sow oats.")
    assert [s.kind for s in fastsumm.read(source).sections] == ["results", "methods", "conclusion"]


def test_no_other_file_is_opened(tmp_path):
    (tmp_path / "part.tex").write_text("Rye died.")
    (tmp_path / "a.tex").write_bytes(paper(f"Oats grew.\\input{{part}}\\input{{{tmp_path}/part}}"))
    document = fastsumm.read(tmp_path / "a.tex")
    assert document.body == "Oats grew." and "'part'" in document._warnings[0]


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (r"\def\a#1{\a{#1#1}}\a{x}", "expand too far"),
        (
            "".join(
                rf"\def\{a}{{{(chr(92) + b) * 9}}}"
                for a, b in zip("abcdefghi", "bcdefghij", strict=True)
            )
            + r"\def\j{}\a",
            "expand too far",
        ),
        (r"\iffalse", "no \\fi"),
        (r"\begin{figure}", "never closed"),
    ],
    ids=["growing", "doubling", "conditional", "environment"],
)
def test_what_cannot_be_followed_is_reported(source, warning):
    document = fastsumm.read(paper(f"Oats grew.\n\n{source}\n\nRye died."))
    assert document.body.startswith("Oats grew.") and document.body.endswith("Rye died.")
    assert warning in document._warnings[0]


def test_a_cut_off_file_is_reported():
    assert "cut off" in fastsumm.read(paper("Oats grew.")[:-9])._warnings[0]


@pytest.mark.parametrize(
    "unit", ["{", "\\emph{", "$", "a\\\\\n", "\\footnote{", "\\item[", "x\\% "]
)
def test_odd_source_takes_bounded_memory(unit):
    fastsumm.read(paper("Oats $x$ grew."))
    source = paper(f"Oats grew.\n\n{unit * (100_000 // len(unit))}\n\nRye died.")
    tracemalloc.start()
    body = fastsumm.read(source).body
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert body.endswith("Rye died.") and peak < 40 * len(source)


def test_a_text_about_latex_is_not_latex():
    text = "We start each file so:\n\n\\documentclass{article}\n\nIt has 5% of the lines."
    assert "5% of the lines" in fastsumm.read(text.encode()).text
