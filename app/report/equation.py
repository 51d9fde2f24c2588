"""Write the boundary, or the classification functions, as text to paste elsewhere."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal

import numpy as np

from app.analysis.analysis import Analysis
from app.errors import UserError
from app.report.digits import Digits, Use
from app.report.findings import required_fit
from app.report.functions import class_functions, has_functions, is_logged, pair_function
from app.report.latex import latex_number, latex_text
from app.report.long_formulas import formula_row
from app.text.i18n import _
from fisher_core import Fit
from fisher_core.arrays import Floats
from fisher_core.coefficients import LinearFunctions
from fisher_core.terms import used_terms

Style = Literal["text", "latex", "spreadsheet"]

_LONGEST_LITERAL = 120  # characters; Excel takes 255 between quotes, and counts some as two
_LOGARITHMS = {"text": "ln({})", "latex": r"\ln({})", "spreadsheet": "LN({})"}


def equation(analysis: Analysis, style: Style) -> str:
    """Write the boundary of two classes, or else one function for each class, of which the largest wins.

    Spreadsheet formulas read the study's features from A2, B2 and so on, and are separated by tabs so that they paste
    into one row. With two classes the formula is positive on the second class's side. Parts of long sums follow.
    """
    fit = required_fit(analysis)
    if not has_functions(analysis):
        raise UserError(no_equation())
    names = [_term_name(analysis, fit, place, style) for place in used_terms(fit.preparation)]
    digits = Digits(analysis, Use.COPY)

    def sums(functions: LinearFunctions | None) -> list[list[str]]:
        if functions is None:
            return []
        columns, figures = np.vstack([functions.weights, functions.constants]).T, digits.of(functions)
        return [_terms(column, [*names, ""], style, figures) for column in columns]

    if len(fit.classes) == 2 and (function := pair_function(fit)):
        if style == "spreadsheet":
            return formula_row(sums(function), len(analysis.document.features))
        figures = digits.of(function)
        sides = _terms(function.weights[:, 0], names, style, figures), _terms(-function.constants, [""], style, figures)
        return " = ".join(map(_sum, sides))
    functions = class_functions(fit)
    main, tie_break = sums(functions.main), sums(functions.tie_break)
    if style == "spreadsheet":
        return formula_row(main + tie_break, len(analysis.document.features))
    return _listing(analysis.class_names, [*map(_sum, main)], [*map(_sum, tie_break)], style)


def no_equation() -> str:
    return _("The boundary is curved, and has no short equation. Export the model or the script to use it elsewhere.")


def _listing(classes: Sequence[str], main: list[str], tie_break: list[str], style: Style) -> str:
    if style == "latex":
        lines = [
            rf"{letter}_{{{_latex_text(name)}}} &= {text}"
            for letter, sums in (("f", main), ("g", tie_break))
            for name, text in zip(classes, sums, strict=False)
        ]
        return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"
    lines = [f"f({name}) = {text}" for name, text in zip(classes, main, strict=True)]
    if tie_break:
        lines.append(_("Among the classes with the largest f, the largest g decides:"))
        lines += [f"g({name}) = {text}" for name, text in zip(classes, tie_break, strict=True)]
    return "\n".join(lines)


def _terms(weights: Floats, names: Sequence[str], style: Style, digits: int) -> list[str]:
    """Write each term that is not 0, starting with its sign."""
    return [
        ("-" if weight < 0 else "+") + _product(f"{abs(weight):.{digits}g}", name, style)
        for weight, name in zip(weights.tolist(), names, strict=True)
        if weight
    ]


def _sum(terms: Sequence[str]) -> str:
    return "".join([terms[0].removeprefix("+"), *(f" {term[0]} {term[1:]}" for term in terms[1:])]) if terms else "0"


def _product(numeral: str, name: str, style: Style) -> str:
    if style != "latex":
        return f"{numeral}*{name}" if name else numeral
    return rf"{latex_number(numeral)}\,{name}" if name else latex_number(numeral)


def _term_name(analysis: Analysis, fit: Fit, place: int, style: Style) -> str:
    name, is_text = analysis.input_names[place], place in fit.recipe.indicators
    if style == "spreadsheet":
        name = _cell(analysis, place)
    elif style == "text":
        name = name if name.isidentifier() else f"[{name}]"
    elif not re.fullmatch("[A-Za-z]", name):
        name = f"[{_latex_text(name)}]" if is_text else _latex_text(name)
    return _LOGARITHMS[style].format(name) if is_logged(fit, place) else name


def _cell(analysis: Analysis, place: int) -> str:
    """Refer to a feature's cell. For a text, test the cell against its value."""
    from xlsxwriter.utility import xl_rowcol_to_cell

    document, column = analysis.document, analysis.inputs.columns[place]
    cell: str = xl_rowcol_to_cell(1, bisect_left(document.features, column))
    if not document.table.is_text(column):
        return cell
    value = analysis.input_names[place].removeprefix(document.columns[column] + "=")
    pieces = (value[start : start + _LONGEST_LITERAL] for start in range(0, len(value), _LONGEST_LITERAL))
    value = '"&"'.join(piece.replace('"', '""') for piece in pieces)
    # A tab or a line break would end the pasted cell, and start another with the rest of the text.
    value = re.sub(r"[\x00-\x1f]", lambda found: f'"&CHAR({ord(found[0])})&"', value)
    return f'EXACT({cell},"{value}")'


def _latex_text(name: str) -> str:
    return rf"\text{{{latex_text(name)}}}"
