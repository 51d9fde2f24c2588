"""Write a numpy and matplotlib script that repeats the recipe and draws the figure without Fisher Lab."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from app.errors import Progress, no_progress
from app.formats.atomic import replacing
from app.formats.delimited import delimited_lines
from app.report import script_parts as parts
from app.report.findings import required_fit
from app.report.functions import own_model
from app.report.script_recipe import RecipeCode, recipe_code
from app.scene.axis_names import axis_titles
from app.scene.composing import lay_out
from app.scene.scene import Scene
from app.scene.view import View
from app.text.classifier_names import classifier_title
from app.text.i18n import _
from fisher_core import Fit, Model
from fisher_core.arrays import Floats
from fisher_core.classifiers.kernel import KernelFisher
from fisher_core.progress import steps

_BLOCK_CELLS, _FEWEST_ROWS = 1 << 16, 32
_WORST_CONDITION = 1e3  # the textbook's way squares it
_WIDEST_SCALE = 1e100


def write_script(path: Path, scene: Scene, progress: Progress = no_progress) -> None:
    """Write the script. Names enter it only through `repr`, so they stay text."""
    fit, analysis = required_fit(scene.analysis), scene.analysis
    if scene.projection.whitened:  # the script draws the features as they are
        scene = lay_out(analysis, View(), progress=progress)
    code = recipe_code(fit)
    model = analysis.model if scene.projection.shown is None else own_model(analysis)
    functions = (_fitting(model) if model else "") + code.functions + _plane(scene, model) + _drawing(scene, code)
    with replacing(path) as file:
        file.write(f"{_settings(scene, fit, model)}{code.settings}{functions}\n".encode())
        for name, comment, rows in _tables(scene, fit):
            file.write(f'\n# {comment}\n{name} = """\\\n'.encode())
            file.writelines(_lines(rows, progress))
            file.write(b'"""\n')
        file.write((_main(scene, fit, model, code) + parts.ENDING).encode())


def _settings(scene: Scene, fit: Fit, model: Model | None) -> str:
    document = scene.document
    styles = [document.classes[label] for label in fit.classes]
    title = _("{method}, from Fisher Lab. Run it with a file name to save the figure.")
    settings = parts.SETTINGS.format(
        title=title.format(method=classifier_title(fit.recipe.classifier)),
        features=list(scene.analysis.input_names),
        classes=[style.name for style in styles],
        colours=[style.colour for style in styles],
        markers=[style.marker for style in styles],
        priors=fit.priors.tolist(),
        shrinkage=float((model or fit).shrinkage),
        titles=axis_titles(scene.projection, scene.analysis),
    )
    return settings + (f"DATA_CREDIT = {document.credit!r}\n" if document.credit else "")


def _fitting(model: Model) -> str:
    """Choose the textbook's few lines where they are accurate, and otherwise the rule for singular data."""
    spectrum, scales = model.spectrum, model.spectrum.inverse_scale
    ordinary = (
        len(spectrum.spreads) == len(scales)
        and spectrum.spreads.min() * _WORST_CONDITION > 1
        and 1 / _WIDEST_SCALE < scales.min() <= scales.max() < _WIDEST_SCALE
    )
    return (
        (parts.POINTLIKE if spectrum.pointlike else parts.TEXTBOOK if ordinary else parts.SINGULAR) + parts.FIT
    ).format(
        whitening=_("A matrix A that makes the within-class scatter round: A' S_W A = I."),
        singular=_("S_W will not invert well, so drop what never varies and give flat directions a tiny spread."),
        pointlike=_("Each class is a single point, so plain distance decides."),
        fit=_("The overall mean, the class means measured from it, and the canonical axes."),
        varying=spectrum.varying.astype(int).tolist(),
        rank=len(spectrum.spreads),
        flat=np.count_nonzero(spectrum.spreads == 0),
        axes=len(model.eigenvalues),
    )


def _plane(scene: Scene, model: Model | None) -> str:
    projection = scene.projection
    comment = _("The points as drawn, and the way back: a place p stands for the row base + p @ back.")
    if projection.shown is not None or model is None:
        return (parts.LINE if projection.is_line else parts.FEATURE_PLANE).format(
            plane=comment, shown=list(projection.shown or ())
        )
    varying = ":" if model.spectrum.varying.all() else model.spectrum.varying.nonzero()[0].tolist()
    second_axis = parts.HEIGHTS if projection.is_line else parts.REMAINING_DIRECTION.format(varying=varying)
    return parts.CANONICAL_PLANE.format(plane=comment, second_axis=second_axis * (len(model.eigenvalues) == 1))


def _drawing(scene: Scene, code: RecipeCode) -> str:
    analysis, projection, model = scene.analysis, scene.projection, own_model(scene.analysis)
    pair = model is not None and len(model.classes) == 2 and not projection.held_out
    along, title = ("X @ w", "'w · x'") if pair else ("scores[:, 0]", "'LD1'")
    if model is None or projection.held_out:
        along, title = "points[:, 0]", "AXIS_TITLES[0]"
    names = [*analysis.class_names, *axis_titles(projection, analysis)]
    drawing = parts.DRAW.format(
        draw=_("The classes with their regions and boundaries, above their histograms along the first axis."),
        fonts="" if "".join(names).isascii() else parts.JAPANESE_FONTS,
        points=parts.HELD_OUT_POINTS if projection.held_out else parts.FITTED_POINTS,
        limits=[float(limit) for limit in scene.bounds],
        decided=f"{code.decide}({'grid' if projection.shown is None else code.prepared('grid')})",
        once=_("So that each boundary is drawn once."),
        aspect="equal" if scene.view.equal_aspect else "auto",
        along=along,
        along_title=title,
    )
    return drawing + parts.THRESHOLD * pair + parts.AXIS * (scene.compares and not code.calls)


def _tables(scene: Scene, fit: Fit) -> Iterator[tuple[str, str, Floats]]:
    sample = scene.analysis.sample()
    comment = _("One line for each row: its place in CLASSES, counted from 0, then its features.")
    yield "DATA", comment, np.column_stack([fit.classes.searchsorted(sample.labels), sample.X])
    if isinstance(fit.base, KernelFisher):
        yield "LANDMARKS", _("Centres of small clusters of the rows, measured in kernel widths."), fit.base.landmarks
    if held_out := scene.projection.held_out:
        points = scene.projection.project(sample)
        comment = _("For each row, as a fit made without it sees it: 1 if it is misclassified, then its place.")
        yield "HELD_OUT", comment, np.column_stack([held_out.wrong.holds(sample.ids), points.x, points.y])


def _lines(rows: Floats, progress: Progress) -> Iterator[bytes]:
    size = max(_BLOCK_CELLS // rows.shape[1], _FEWEST_ROWS)
    for start, _own in steps(range(0, len(rows), size), progress):
        yield delimited_lines([*rows[start : start + size].T], b" ", b"\n")


def _main(scene: Scene, fit: Fit, model: Model | None, code: RecipeCode) -> str:
    text = parts.LOAD + code.preparing + (parts.AXES if model else "") + code.fitting + parts.PREDICT
    perfect = int(np.isinf(model.eigenvalues).sum()) if model else 0
    if perfect:
        text += parts.PERFECT_AXES.format(perfect=perfect, comment=_("Axes with no spread get a total variance of 1."))
    if own_model(scene.analysis) is None:
        return text
    if len(fit.classes) > 2:
        return text + f'print("scaling =", {"(scaling / size)" if perfect else "scaling"}.tolist())\n'
    odds = "PRIORS[1] / PRIORS[0]"
    if fit.cut_off and fit.cut_off.probability != 0.5:
        odds += " * (1 - CUT_OFF) / CUT_OFF" if fit.cut_off.positive else " * CUT_OFF / (1 - CUT_OFF)"
    return text + parts.TWO_CLASSES.format(shift="TEMPERATURE * " * (fit.temperature != 1) + f"np.log({odds})")
