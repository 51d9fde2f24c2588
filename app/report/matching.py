"""Answer “Why don't my numbers match?” with w in each convention, and a verdict on a pasted w."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.analysis.analysis import Analysis
from app.report.functions import own_model
from app.report.steps.calculation import Calculation
from app.report.steps.notation import MOST_SHOWN
from app.report.wording import why_not_fisher
from app.text.i18n import N_, _, ngettext
from app.text.numbers import coefficient, number
from app.text.typed_numbers import FOLD_WIDTH
from fisher_core import Model
from fisher_core.conventions import Convention, Lookalike, Match, recognise, spellings

_CONVENTIONS = {
    Convention.TEXTBOOK: (N_("Textbook"), N_("The inverse scatter times the difference of the means, unscaled.")),
    Convention.UNIT: (N_("Unit length"), N_("Divided by its own length. Fisher Lab draws this one.")),
    Convention.MASS: (N_("R (MASS scaling), SPSS"), N_("Scores have variance 1 within classes, dividing by n − K.")),
    Convention.SKLEARN_COEF: (N_("scikit-learn 1.9 coef_"), N_("The textbook's vector times n.")),
    Convention.SKLEARN_SCALINGS: (
        N_("scikit-learn 1.9 scalings_"),
        N_("Scores have variance 1 within classes, dividing by n."),
    ),
    Convention.POOLED: (N_("Pooled covariance"), N_("The textbook's vector times n − 2, as in scikit-learn 1.8.")),
    Convention.FIRST_IS_ONE: (N_("First weight 1"), N_("Divided by its first weight, as in Fisher's paper of 1936.")),
}
_LOOKALIKES = {
    Lookalike.SUMMED_COVARIANCES: N_("It comes from adding the classes' covariances (each scatter divided by its n)."),
    Lookalike.SUMMED_SAMPLE_COVARIANCES: N_(
        "It comes from adding the classes' sample covariances (each scatter divided by its n − 1)."
    ),
    Lookalike.STANDARDISED: N_("These are the standardised coefficients, which apply to rescaled features."),
    Lookalike.MEAN_DIFFERENCE: N_("It is the difference of the means, which ignores the spread."),
}

_FOLD_MARKS = str.maketrans("ー–—。、／⁄∕÷", "---.,////")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}")
_R_INDEX = re.compile(r"\[\d+,\]|\[,\d+\]|^\s*\[\d+\](?=[ \t]+[-\d])|(?<=\d)\s+\[\d+\](?=[ \t]+[-\d])")
_NAME = re.compile(r"(?<![\d.])[^\W\d][\w.]*(\(s\))?|shape=\(.*?\)")
_NUMERAL = r"([+-]?)\s*(\d+(?:{mark}\d*)?|{bare}\d+)(?:[eE]([+-]?\d{{1,3}}))?"
_FRACTION = rf"{_NUMERAL}(?:\s*/\s*{_NUMERAL})?"
_WITH_POINT = re.compile(_FRACTION.format(mark=r"\.", bare=r"\."), re.ASCII)
_WITH_COMMA = re.compile(_FRACTION.format(mark=r",(?=\d)", bare=""), re.ASCII)

_Written = tuple[float, float]  # a number, and the value of its last digit


@dataclass(frozen=True)
class Spelling:
    name: str
    how: str
    weights: str


@dataclass(frozen=True)
class Verdict:
    agrees: bool
    text: str


def conventions(analysis: Analysis) -> list[Spelling]:
    """Return w, or the first canonical axis, in each convention that is defined."""
    if (calculation := Calculation.of(analysis)) is None:
        return []
    digits, found = max(calculation.digits, 5), []
    for convention, weights in spellings(calculation.model).items():
        shown = [coefficient(weight, digits) for weight in calculation.without_rounding(weights)[:MOST_SHOWN]]
        name, how = _CONVENTIONS[convention]
        found.append(Spelling(_(name), _(how), ",  ".join(shown + ["…"] * (len(weights) > MOST_SHOWN))))
    return found


def check_pasted(analysis: Analysis, text: str) -> Verdict:
    """Say whether the numbers in ``text`` are the model's direction, and in which convention."""
    if (model := own_model(analysis)) is None:
        return Verdict(False, why_not_fisher(analysis))
    features = analysis.prepared_names
    readings = _readings(text, features)
    vectors = [vector for vector in _vectors(readings, len(features)) if any(value for value, _place in vector)]
    if not vectors:
        if len(readings[0]) == len(features):
            return Verdict(False, _("These weights are all 0, so they point nowhere."))
        message = ngettext(
            "w needs {needed} number, one for each feature. Numbers found: {found}.",
            "w needs {needed} numbers, one for each feature. Numbers found: {found}.",
            len(features),
        )
        return Verdict(False, message.format(needed=len(features), found=len(readings[0])))
    matches = (recognise(model, *zip(*vector, strict=True)) for vector in vectors[:MOST_SHOWN])
    match = min(matches, key=lambda match: (not match.same_direction, match.name is None))
    return Verdict(match.same_direction, " ".join(_sentences(match, model)))


def _readings(text: str, features: Sequence[str]) -> list[list[_Written]]:
    """Read the numbers in the text: with decimal points, and then with decimal commas if it has no point."""
    for name in sorted((name for name in features if name in text), key=len, reverse=True):
        if re.search(r"\d", name) and re.search(r"[^\W\deE]", name):
            text = text.replace(name, " ")
    text = _LATEX_FRACTION.sub(r"\1/\2", text)
    text = _NAME.sub(" ", _R_INDEX.sub(" ", text.translate(FOLD_WIDTH).translate(_FOLD_MARKS)))
    patterns = [_WITH_POINT] if "." in text else [_WITH_POINT, _WITH_COMMA]
    readings = [[_fraction(parts) for parts in pattern.findall(text)] for pattern in patterns]
    return [[written for written in reading if max(map(abs, written)) < 1e300] for reading in readings]


def _fraction(parts: Sequence[str]) -> _Written:
    """Read a numeral, over another if there is one. Its last place is that of the numerator, divided too."""
    value, place = _written(*parts[:3])
    below = _written(*parts[3:])[0] if parts[4] else 1.0
    return (value / below, place / abs(below)) if 0 < abs(below) < math.inf else (math.inf, math.inf)


def _written(sign: str, digits: str, exponent: str) -> _Written:
    digits, power = digits.replace(",", "."), int(exponent or 0)
    return float(f"{sign}{digits}e{power}"), float(f"1e{power - len(digits.partition('.')[2])}")


def _vectors(readings: list[list[_Written]], size: int) -> list[list[_Written]]:
    """List what may be meant as w: all the numbers, all but a constant at either end, or a table's column."""
    if exact := [reading for reading in readings if len(reading) == size]:
        return exact
    reading = readings[-1]
    if len(reading) == size + 1:
        return [reading[:-1], reading[1:]]
    columns, extra = divmod(len(reading), size)
    return [] if extra else [reading[column::columns] for column in range(columns)]


def _sentences(match: Match, model: Model) -> Iterator[str]:
    target = "w" if len(model.classes) == 2 else f"LD{match.axis + 1}"
    if match.by_priors:
        yield _("It is {target} as MASS and scikit-learn give it: they weight the between-class scatter by the priors, "
                "and Fisher Lab by the classes' sizes. The two are {angle}° apart, and predict the same classes."
        ).format(target=target, angle=number(match.angle, 2))  # fmt: skip
    elif match.same_direction:
        yield _("Same direction as {target}.").format(target=target)
    else:
        apart = _("Not the same direction: it is {angle}° from {target}.")
        yield apart.format(angle=number(match.angle, 3), target=target)
    if isinstance(match.name, Convention):
        name, how = _CONVENTIONS[match.name]
        yield _("Convention: {name}.").format(name=_(name))
        yield _(how)
    elif match.name:
        yield _(_LOOKALIKES[match.name])
    elif match.same_direction:
        yield _("It is the unit vector times {factor}, and the length never matters.").format(
            factor=number(abs(match.factor))
        )
    elif model.shrinkage:
        yield _("Shrinkage is on here. Check that too, and the rows and the order of the features.")
    else:
        yield _("Check that the rows and the order of the features are the same, and that none was rescaled.")
    if match.same_direction and match.factor < 0:
        yield _("Its sign is flipped, which only swaps the two ends of the axis.")
