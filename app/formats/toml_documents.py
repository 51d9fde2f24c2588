"""Build the documents that TOML describes: examples, and the scenes of lessons. docs/lessons.md has the format."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np

from app.document import class_edits, edits, study_edits
from app.document.document import Document, empty_document
from app.document.limits import MAX_LESSON_FEATURES, MAX_LESSON_POINTS, MAX_SEED, MAX_VALUE
from app.errors import UserError
from app.formats.validating import NOT_BLANK, NOT_EMPTY, Between, EntryError, Holds, validated
from app.text.i18n import N_, _
from app.text.names import folded, tidy_name
from fisher_core.classifiers import CLASSIFIERS
from fisher_core.sampling import covariance_root, sample_arc, sample_gaussian

Number = Annotated[float, Between(-MAX_VALUE, MAX_VALUE)]
Words = Annotated[str, NOT_BLANK]
_Pair = tuple[Number, Number]
_Length = Annotated[float, Between(0, MAX_VALUE)]
_Count = Annotated[int, Between(1, MAX_LESSON_POINTS)]
_Seed = Annotated[int, Between(0, MAX_SEED)]
_FeatureCount = Annotated[int, Between(2, MAX_LESSON_FEATURES)]
_Path = tuple[str | int, ...]


@dataclass(frozen=True)
class InForm:
    """Check the layout of some numbers. A fault shows an example, which helps more than the place of a bracket."""

    layout: Any
    example: str

    def __call__(self, value: object) -> None:
        try:
            validated(value, self.layout)
        except EntryError:
            raise EntryError(N_("“{entry}” must be numbers in the form {example}."), example=self.example) from None


def _check_classifier(name: str) -> None:
    if name not in CLASSIFIERS:
        raise EntryError(N_("“{entry}” must be one of: {options}."), options=", ".join(CLASSIFIERS))


def _check_covariance(matrix: list[list[float]]) -> None:
    try:
        covariance_root(matrix)
    except ValueError:
        raise EntryError(N_("“{entry}” must be symmetric and positive semi-definite.")) from None


def _check_names(names: list[str]) -> None:
    if not 2 <= len({folded(tidy_name(name)) for name in names} - {"", "class"}) == len(names) <= MAX_LESSON_FEATURES:
        cause = N_("“{entry}” must be from 2 to {limit} different names, none of them “class”.")
        raise EntryError(cause, limit=MAX_LESSON_FEATURES)


ClassifierName = Annotated[str, _check_classifier]
_Rows = list[list[Number]]
_Square = Annotated[_Rows, NOT_EMPTY, Holds(lambda rows: all(len(row) == len(rows) for row in rows))]
_Table = Annotated[_Rows, Holds(lambda rows: len(set(map(len, rows))) < 2)]


@dataclass
class _Cloud:
    count: _Count
    seed: _Seed
    mean: Annotated[Any, InForm(list[Number], "[3, 1]")] = None
    covariance: Annotated[Any, InForm(_Square, "[[1, 2], [2, 5]]"), _check_covariance] = None


@dataclass
class _Arc:
    radius: _Length
    spread: _Length
    count: _Count
    seed: _Seed
    centre: Annotated[Any, InForm(_Pair, "[3, 1]")] = (0, 0)
    degrees: Annotated[Any, InForm(_Pair, "[0, 180]")] = (0, 360)


@dataclass
class _Class:
    name: Words
    clouds: tuple[_Cloud, ...] = ()
    arcs: tuple[_Arc, ...] = ()
    points: Annotated[Any, InForm(_Table, "[[4, 1], [2, 3]]")] = ()

    @property
    def size(self) -> int:
        return len(self.points) + sum(cloud.count for cloud in self.clouds) + sum(arc.count for arc in self.arcs)

    def widths(self) -> Iterator[tuple[_Path, int]]:
        """Yield each entry that holds places, and the number of features that it is for."""
        for place, cloud in enumerate(self.clouds):
            for name, numbers in (("mean", cloud.mean), ("covariance", cloud.covariance)):
                if numbers is not None:
                    yield ("clouds", place, name), len(numbers)
        if self.arcs:
            yield ("arcs",), 2
        if self.points:
            yield ("points",), len(self.points[0])


@dataclass(kw_only=True)
class Description:
    """These entries describe a document."""

    classes: Annotated[list[_Class], NOT_EMPTY]
    features: _FeatureCount | Annotated[list[Words], _check_names] = 2
    use: Annotated[list[Words], NOT_EMPTY] | None = None
    classifier: ClassifierName = "fisher"
    priors: Literal["equal", "proportional"] = "equal"
    shrinkage: Annotated[float, Between(0, 1)] | Literal["auto"] = 0.0
    kernel_width: Annotated[float, Between(0.01, 100)] = 1.0
    transform: Literal["log", "log-ratio"] | None = None
    select: Literal["stepwise", "backward"] | None = None
    components: Annotated[int, Between(1, MAX_LESSON_FEATURES)] | None = None

    def __post_init__(self) -> None:
        for place, each in enumerate(self.classes):
            for path, width in each.widths():
                if width != len(self.names):
                    cause = N_("“{entry}” does not fit the number of features, which is {count}.")
                    raise EntryError(cause, ("classes", place, *path), count=len(self.names))

    @property
    def names(self) -> list[str]:
        if isinstance(self.features, list):
            return [tidy_name(name) for name in self.features]
        return ["x", "y"] if self.features == 2 else [f"x{place + 1}" for place in range(self.features)]


def described(description: Description) -> Document:
    """Build the document, or raise UserError."""
    if sum(each.size for each in description.classes) > MAX_LESSON_POINTS:
        raise UserError(_("There are more than {limit:,} points.").format(limit=MAX_LESSON_POINTS))
    document = empty_document(description.names, ())
    for label, each in enumerate(description.classes):
        document = _with_points(class_edits.add_class(document, each.name), label, each)
    if description.use:
        document = study_edits.use_features(
            document, [study_edits.column_named(document, name) for name in description.use]
        )
    return study_edits.with_recipe(
        document,
        classifier=description.classifier,
        priors=description.priors,
        shrinkage=description.shrinkage,
        kernel_width=description.kernel_width,
        transform=description.transform,
        select=description.select,
        components=description.components,
    )


def _with_points(document: Document, label: int, entry: _Class) -> Document:
    """Add a class's points. Only a cloud in two features stays live, since its handles lie in the plane."""
    width = len(document.features)
    for cloud in entry.clouds:
        mean, covariance = cloud.mean or np.zeros(width), cloud.covariance or np.eye(width)
        if width == 2:
            document = edits.add_cloud(document, label, mean, covariance_root(covariance), cloud.count, cloud.seed)
        else:
            document = edits.add_points(document, sample_gaussian(mean, covariance, cloud.count, cloud.seed), label)
    for arc in entry.arcs:
        start, end = map(math.radians, arc.degrees)
        points = sample_arc(arc.centre, arc.radius, (start, end), arc.spread, arc.count, arc.seed)
        document = edits.add_points(document, points, label)
    return edits.add_points(document, entry.points, label) if entry.points else document
