"""Lay out a project's JSON, for the validator to hold a file to."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_type_hints

from app.bounds import Bounds
from app.document import limits
from app.document.classes import MARKERS
from app.document.conditions import Condition
from app.document.document import Document
from app.formats.project.archive import MAX_ID
from app.formats.validating import NOT_EMPTY, Between, EntryError, Holds, validated
from app.scene.view import View
from fisher_core import CLASSIFIERS, Recipe

FORMAT = "fisher-lab project"
VERSION = 2

# The plot's bounds have margins, and can be zoomed out beyond the data.
_MAX_BOUND = limits.MAX_VALUE * 1e3
_MAX_PRIOR_RATIO = 1e300

Count = Annotated[int, Between(0, MAX_ID)]
Real = Annotated[float, Between(-limits.MAX_VALUE, limits.MAX_VALUE)]
Weights = Annotated[
    tuple[Annotated[float, Between(0, _MAX_PRIOR_RATIO)], ...],
    NOT_EMPTY,
    Holds(lambda weights: min(weights) > max(weights) / _MAX_PRIOR_RATIO),
]
Priors = Literal["equal", "proportional"] | Weights
Names = Annotated[tuple[str, ...], NOT_EMPTY, Holds(lambda names: len(set(names)) == len(names))]
Places = Annotated[tuple[Count, ...], Holds(lambda places: list(places) == sorted(set(places)))]


@dataclass(frozen=True)
class ClassEntry:
    name: Annotated[str, Holds(lambda name: name.strip() not in ("", "?"))]
    colour: Annotated[str, Holds(re.compile("#[0-9a-fA-F]{6}").fullmatch)]
    marker: Annotated[str, Holds(MARKERS.__contains__)]


Classes = Annotated[
    tuple[ClassEntry, ...], NOT_EMPTY, Holds(lambda classes: len({entry.name for entry in classes}) == len(classes))
]


@dataclass(frozen=True)
class CloudEntry:
    key: Count
    label: Count
    columns: Annotated[tuple[Count, Count], Holds(lambda pair: pair[0] != pair[1])]
    mean: tuple[Real, Real]
    shape: tuple[tuple[Real, Real], tuple[Real, Real]]
    seed: Annotated[int, Between(0, 1 << 128)]
    first_id: Count
    count: Annotated[int, Between(1, limits.MAX_ROWS)]


@dataclass(frozen=True)
class TextEntry:
    column: Count
    categories: Count


@dataclass(frozen=True)
class StudyEntry:
    class_column: Count
    classes: Classes
    features: Places
    recipe: dict[str, Any]
    merged: dict[str, str]
    filters: tuple[Condition, ...]
    excluded: Annotated[int, Between(0, MAX_ID)]
    group: Count | None
    test_rows: Condition | None
    permutations: Annotated[int, Between(0, limits.MAX_PERMUTATIONS)]
    seed: Annotated[int, Between(0, limits.MAX_SEED)]


@dataclass(frozen=True)
class ProvenanceEntry:
    rows: Count
    notes: dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Manifest:
    format: str
    version: int
    saved_by: str
    rows: Count
    next_id: Count
    columns: Names
    texts: tuple[TextEntry, ...]
    study: StudyEntry
    clouds: tuple[CloudEntry, ...]
    provenance: ProvenanceEntry | None
    credit: str
    view: Any


def read_recipe(entry: dict[str, Any]) -> Recipe:
    """Follow the recipe's own annotations, so that a new option needs nothing here. The recipe checks the ranges."""
    kinds: dict[str, Any] = get_type_hints(Recipe) | {"priors": Priors, "positive": Count | None}
    return Recipe(**{name: validated(value, kinds[name]) for name, value in entry.items()})


def read_view(entry: Any, document: Document) -> View:
    """Give a setting that does not suit the document its default, since a view is not worth losing the data for."""
    suits: dict[str, Callable[[Any], bool]] = {
        "bounds": lambda bounds: bounds is None or _can_be_shown(bounds),
        "pair": lambda pair: pair is None or (pair[0] != pair[1] and set(pair) <= set(range(len(document.columns)))),
        "ranks": lambda ranks: ranks[0] != ranks[1] and all(0 <= rank < len(document.columns) for rank in ranks),
        "axis_side": lambda side: side in (None, 1, -1),
        "second": lambda name: name is None or name in CLASSIFIERS,
        "figure": lambda figure: not figure.problem and all(0 <= row <= MAX_ID for row in figure.selected),
        "whiten": lambda amount: 0 <= amount <= 1,
        "active_class": lambda label: 0 <= label < len(document.classes),
    }
    settings: dict[str, Any] = {}
    for name, kind in get_type_hints(View).items():
        with suppress(KeyError, TypeError, EntryError):
            value = validated(entry[name], kind)
            if name not in suits or suits[name](value):
                settings[name] = value
    return View(**settings)


def _can_be_shown(bounds: Bounds) -> bool:
    roomy = (high - low > max(1e-14 * max(abs(low), abs(high)), 1e-280) for low, high in (bounds[:2], bounds[2:]))
    return max(map(abs, bounds)) <= _MAX_BOUND and all(roomy)
