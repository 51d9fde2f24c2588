"""Numbers and the state of a fit, in words that the window, the report and the command line share."""

import math
from collections.abc import Sequence

from app.i18n import _
from app.model.analysis import Analysis
from app.model.document import Document
from fisher_core import Reason

MINUS = "−"


def number(value: float, digits: int = 4) -> str:
    """For reading: ``digits`` significant figures and a true minus sign."""
    if math.isinf(value):
        return "∞" if value > 0 else MINUS + "∞"
    text = f"{value + 0.0:.{digits}g}"
    if "e+" in text and abs(value) < 1e9:
        text = f"{value:.0f}"
    return text.replace("-", MINUS)


def percent(share: float) -> str:
    """Never rounds a small share to 0 or a large one to 100."""
    if 0 < share < 1e-5:
        return "<0.001%"
    if 0.9995 <= share < 1:
        return ">99.9%"
    return f"{100 * share:.2g}%" if 0 < share < 0.01 else f"{100 * share:.1f}%"


def linear_form(weights: Sequence[float], names: Sequence[str], digits: int = 4, times: str = " ") -> str:
    """Such as ``−0.92 x + 0.39 y``."""
    text = ""
    for weight, name in zip(weights, names, strict=True):
        sign = (f" {MINUS} " if weight < 0 else " + ") if text else (MINUS if weight < 0 else "")
        text += f"{sign}{number(abs(weight), digits)}{times}{name}"
    return text


def priors_name(document: Document) -> str:
    if isinstance(document.priors, str):
        return _("Equal") if document.priors == "equal" else _("Proportional")
    return _("Given")


def why_no_model(analysis: Analysis) -> str:
    """One sentence on why there is no discriminant."""
    if analysis.reason is Reason.NO_FEATURES:
        return _("No feature is in use.")
    if analysis.reason is Reason.ONE_CLASS:
        return _("Only class {name} has points, and a discriminant needs two.").format(name=analysis.class_names[0])
    if analysis.reason is Reason.IDENTICAL_MEANS:
        return _("The class means are identical, so no direction separates them.")
    if len(analysis.document.rows):
        return _("No row has both a class and a value for every feature in use.")
    return _("There are no points yet.")


def remarks(analysis: Analysis) -> list[str]:
    """A sentence for each way in which the fitted data are singular, or nearly so."""
    model = analysis.model
    if model is None:
        return []
    spectrum, found = model.spectrum, []
    if spectrum.pointlike:
        return [_("Each class is a single point, so there is no spread yet: the nearest point decides.")]
    if model.separates_perfectly:
        found.append(
            _("Along one direction the classes have no spread, so they separate perfectly and priors do not move that "
              "boundary.")
        )  # fmt: skip
    constant = [
        name for name, varies in zip(analysis.document.feature_names, spectrum.varying, strict=True) if not varies
    ]
    if constant:
        found.append(_("Constant, and so given no weight: {names}.").format(names=name_list(constant)))
    rank, varying = len(spectrum.spreads), int(spectrum.varying.sum())
    if varying > 2 and 2 * varying > spectrum.degrees_of_freedom and not model.shrinkage:
        found.append(_("There are few rows for this many features, so the fit flatters itself. Shrinkage helps."))
    elif rank < varying == 2:
        found.append(_("All points lie on one line, so only their places along it count."))
    elif rank < varying:
        found.append(
            _("Some features follow from the others: {features} features vary in only {rank} directions.").format(
                features=varying, rank=rank
            )
        )
    return found


def name_list(names: Sequence[object], most: int = 8) -> str:
    """The first few, separated by commas."""
    return ", ".join(map(str, names[:most])) + (", …" if len(names) > most else "")


def short(name: str, longest: int = 20) -> str:
    """A user's name on one line, cut if it is long."""
    name = " ".join(name.split())
    return name if len(name) <= longest else name[: longest - 1] + "…"
