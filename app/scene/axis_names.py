"""Name the plane's axes, and say what must be said of a view that is only a slice."""

from app.analysis.analysis import Analysis
from app.scene.projection import Projection, axis_count
from app.scene.view import Space
from app.text.i18n import _
from app.text.numbers import percent


def axis_names(analysis: Analysis, space: Space) -> list[str]:
    """Name the canonical axes or principal components on offer, in the order of their ranks."""
    ranks, model = range(axis_count(analysis, space)), analysis.model
    if space is Space.PRINCIPAL:
        return [f"PC{rank + 1}" for rank in ranks]
    axes = len(model.eigenvalues) if model else 0
    return [f"LD{rank + 1}" if rank < axes else _("Main remaining direction") for rank in ranks]


def axis_titles(projection: Projection, analysis: Analysis) -> tuple[str, str]:
    if projection.space is None:
        titles = [analysis.input_names[place] for place in projection.shown or ()]
        if projection.whitened:
            titles = [_("{name}, whitened").format(name=name) for name in titles]
    elif projection.space is Space.TURNED:
        titles = [_("Canonical axes, turned by hand"), _("Canonical axes, turned by hand")]
    else:
        titles = [_ranked_title(projection, analysis, side) for side in range(1 if projection.is_line else 2)]
    first, second, *_rest = *titles, "", ""
    return first, second


def _ranked_title(projection: Projection, analysis: Analysis, side: int) -> str:
    rank, model = projection.ranks[side], analysis.model
    if projection.shares is not None:
        share = percent(projection.shares[side])
        return _("{axis} ({share} of the variance)").format(axis=f"PC{rank + 1}", share=share)
    axes = len(model.eigenvalues) if model else 2
    if rank >= axes:
        return _("Main remaining direction")
    title = _("{axis}, held out").format(axis=f"LD{rank + 1}") if projection.held_out else f"LD{rank + 1}"
    if model is None or model.shares is None or axes == 1:
        return title
    return _("{axis} ({share} of the separation)").format(axis=title, share=percent(model.shares[rank]))


def is_slice(projection: Projection, analysis: Analysis) -> bool:
    """Say whether rows that land on one place can belong to different classes."""
    if analysis.fit is None or len(projection.plane.origin) <= 2:
        return False
    model = analysis.model
    return (
        projection.space is not Space.CANONICAL
        or analysis.recipe.classifier != "fisher"
        or not model
        or len(model.eigenvalues) > 2
    )


def slice_note(projection: Projection, analysis: Analysis) -> str:
    """Say so where a point's class need not be that of the region it lies in; otherwise return an empty text."""
    if projection.held_out:
        return _("Each row is drawn, and ringed if wrong, as a fit made without it sees it.")
    if not is_slice(projection, analysis):
        return ""
    if projection.shown is not None:
        return _("The regions are a slice, with the other features at their means: a point's class can differ.")
    return _("The regions are a slice, with the other axes at zero: a point's class can differ.")
