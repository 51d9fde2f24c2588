"""Make users' text and numbers safe for LaTeX."""

from app.report.printing import printable

_COMMANDS = {
    "\\": "textbackslash",
    "^": "textasciicircum",
    "~": "textasciitilde",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}
# The report's own signs, which pdfLaTeX does not know.
_SIGNS = {"Λ": r"$\Lambda$", "χ": r"$\chi$", "²": "$^2$", "−": "$-$", "–": "--"}
_ESCAPES = str.maketrans(
    {mark: rf"\{name}{{}}" for mark, name in _COMMANDS.items()} | {mark: "\\" + mark for mark in "#$%&_{}"} | _SIGNS
)


def latex_text(text: str) -> str:
    return " ".join(printable(text).split()).translate(_ESCAPES)


def latex_number(numeral: str) -> str:
    """Write a numeral such as 1.5e-07 for mathematics mode."""
    mantissa, _e, exponent = numeral.partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else numeral.replace("∞", r"\infty")
