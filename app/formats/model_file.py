"""A .fishermodel file is plain JSON: a fitted recipe with the names of its features and classes, and no rows."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from app import __version__
from app.analysis.analysis import Analysis
from app.analysis.checking import check
from app.analysis.remarks import why_no_model
from app.analysis.row_checks import prepare_row_checks
from app.document import limits
from app.errors import Progress, UserError, no_progress
from app.formats.atomic import replacing
from app.formats.opening import reading
from app.formats.validating import NOT_BLANK, NOT_EMPTY, Between, EntryError, Holds, validated
from app.text.i18n import _
from fisher_core.saving import Predictor, from_data, to_data

_FORMAT, _VERSION = "fisher-lab model", 1

_Name = Annotated[str, NOT_BLANK]
_Names = Annotated[tuple[_Name, ...], NOT_EMPTY, Holds(lambda names: len(set(names)) == len(names))]
_Size = Annotated[float, Between(0, 10 * limits.MAX_VALUE)]


@dataclass(frozen=True)
class Feature:
    name: _Name
    values: _Names | None  # of a text feature. The first has no 0/1 column
    sizes: tuple[_Size, _Size] | None  # of a number: the median and the greatest, to settle what 56% means


@dataclass(frozen=True)
class HeldOutResult:
    rows: Annotated[int, Between(1, limits.MAX_ROWS)]
    errors: Annotated[int, Between(0, limits.MAX_ROWS)]


@dataclass(frozen=True)
class Description:
    """This is what a person needs to know of a predictor."""

    label: _Name  # the name of the class column
    classes: _Names  # in the predictor's order
    features: Annotated[tuple[Feature, ...], NOT_EMPTY]
    held_out: HeldOutResult


@dataclass(frozen=True, eq=False)
class SavedModel:
    description: Description
    predictor: Predictor


def save_model(path: Path, analysis: Analysis, progress: Progress = no_progress) -> None:
    if analysis.fit is None:
        raise UserError(why_no_model(analysis))
    prepare_row_checks(analysis, progress)
    held_out, document = check(analysis).held_out, analysis.document
    result = HeldOutResult(held_out.rows, held_out.errors)
    description = Description(document.label_name, tuple(analysis.class_names), _features(analysis), result)
    content = {"format": _FORMAT, "version": _VERSION, "saved_by": __version__, **asdict(description)}
    content["predictor"] = to_data(Predictor.of(held_out))
    with replacing(path) as stream:
        stream.write(json.dumps(content, ensure_ascii=False, allow_nan=False, indent=1).encode())


def _features(analysis: Analysis) -> tuple[Feature, ...]:
    table, levels, found = analysis.document.table, dict(analysis.inputs.levels), []
    for column in analysis.document.features:
        if column in levels:
            found.append(
                Feature(table.names[column], tuple(table.categories[column][list(levels[column])].tolist()), None)
            )
        else:
            cells = abs(table.cells(column))
            sizes = cells[cells > 0] if (cells > 0).any() else np.zeros(1)
            # Two digits are enough, and more would give away a row's value.
            median, greatest = (float(f"{size:.2g}") for size in (np.median(sizes), sizes.max()))
            found.append(Feature(table.names[column], None, (median, greatest)))
    return tuple(found)


def load_model(path: Path) -> SavedModel:
    content = _parsed(path)
    version, saved_by = content.pop("version", None), content.pop("saved_by", None)
    if type(version) is int and version > _VERSION:
        message = _("{name} was saved by a later Fisher Lab ({release}). Use that release to apply it.")
        raise UserError(message.format(name=path.name, release=str(saved_by)[:20]))
    try:
        predictor = from_data(content.pop("predictor", None))
        model = SavedModel(validated(content, Description), predictor)
    except EntryError as fault:
        raise UserError(f"{_damaged(path)} {fault}") from None
    except ValueError:
        raise UserError(_damaged(path)) from None
    if version != _VERSION or not _parts_agree(model):
        raise UserError(_damaged(path))
    return model


def _parsed(path: Path) -> dict[str, Any]:
    with reading(path) as stream:
        try:
            content = json.load(stream)
        except (ValueError, RecursionError):
            content = None
    if not isinstance(content, dict) or content.pop("format", None) != _FORMAT:
        raise UserError(_("{name} is not a Fisher Lab model, or is cut short.").format(name=path.name))
    return content


def _parts_agree(model: SavedModel) -> bool:
    about, predictor = model.description, model.predictor
    names = {about.label, *(feature.name for feature in about.features)}
    inputs = sum(len(feature.values) - 1 if feature.values else 1 for feature in about.features)
    return (
        len(names) == len(about.features) + 1 <= limits.MAX_COLUMNS
        and len(about.classes) == len(predictor.classes) <= limits.MAX_CLASSES
        and inputs == predictor.preparation.features
    )


def _damaged(path: Path) -> str:
    return _("The model file {name} is damaged.").format(name=path.name)
