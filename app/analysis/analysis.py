"""Fit a document. `analyse` is the one way to do so."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial

import numpy as np

from app.analysis.inputs import Inputs, Sample, joined, usable_rows
from app.analysis.once import Once
from app.document.classes import UNLABELLED
from app.document.document import Document
from app.document.rows import NO_IDS, Chunk
from app.errors import Progress, no_progress
from fisher_core import Fit, Model, NoDiscriminantError, Reason, Recipe
from fisher_core.arrays import Integers
from fisher_core.classifiers import CLASSIFIERS
from fisher_core.lda.moments import MANY_FEATURES, Moments, class_moments, merge
from fisher_core.progress import part

_TRANSFORMED_NAMES = {None: "{}", "log": "ln({})", "log-ratio": "clr({})"}


@dataclass(frozen=True, eq=False)
class Analysis:
    """Either ``fit`` or ``failure`` is set. ``fit.classes`` are the labels of the classes that have rows."""

    document: Document
    inputs: Inputs
    moments: dict[int, Moments]  # of the inputs, for each of those classes
    fit: Fit | None = None
    failure: NoDiscriminantError | None = None
    slow_results: Once = field(default_factory=Once, init=False, repr=False)

    @property
    def model(self) -> Model | None:
        """Return Fisher's model of the rows as the recipe prepares them. It gives the axes, whatever the classifier."""
        return self.fit.fisher if self.fit else None

    @property
    def reason(self) -> Reason | None:
        return self.failure.reason if self.failure else None

    @cached_property
    def fitted_rows(self) -> int:
        return sum(moments.count for moments in self.moments.values())

    @property
    def class_names(self) -> list[str]:
        """Return the names of the fitted classes, in the fit's order."""
        return [self.document.classes[label].name for label in self.moments]

    @cached_property
    def input_names(self) -> tuple[str, ...]:
        """Return the names of the columns of X, such as ``wing`` and ``sex=M``."""
        return self.inputs.names(self.document.table)

    @cached_property
    def transformed_names(self) -> tuple[str, ...]:
        """Return the names of the columns of X after the transform, such as ``ln(wing)``."""
        form, indicators = _TRANSFORMED_NAMES[self.recipe.transform], set(self.inputs.indicators)
        return tuple(name if place in indicators else form.format(name) for place, name in enumerate(self.input_names))

    @cached_property
    def prepared_names(self) -> tuple[str, ...]:
        """Return the names of what the classifier is given, such as ``ln(wing)`` and ``PC1``. There must be a fit."""
        assert self.fit is not None
        if self.recipe.components:
            return tuple(f"PC{rank + 1}" for rank in range(len(self.fit.moments[0].anchor)))
        return tuple(self.transformed_names[place] for place in self.fit.selected)

    @cached_property
    def recipe(self) -> Recipe:
        """Return the document's recipe as fisher_core takes it, for the classes that have rows."""
        recipe, labels = self.document.recipe, list(self.moments)
        if not isinstance(recipe.priors, str):
            weights = [recipe.priors[label] for label in labels]
            recipe = replace(recipe, priors=tuple(weight / sum(weights) for weight in weights))
        if recipe.positive is not None and recipe.positive not in labels:  # its cut-off means nothing to the others
            recipe = replace(recipe, positive=None, cut_off=0.5)
        return replace(recipe, indicators=self.inputs.indicators) if self.inputs.indicators else recipe

    def rows(self, chunk: Chunk) -> Sample:
        """Return the rows of a chunk that can be drawn and classified."""
        rows = usable_rows(self.document, self.inputs, chunk)
        return rows.select(self.fit.accepts(rows.X)) if self.fit and self.recipe.transform else rows

    def sample(self) -> Sample:
        """Return the rows that are fitted. This copies them: keep it off the path of a click."""
        return _fitted_rows(self.document, self.inputs)

    def groups(self, sample: Sample) -> Integers | None:
        """Number the group of each of these rows. A row with an empty cell is a group of its own."""
        if (column := self.document.study.group) is None:
            return None
        chunks = self.document.rows.chunks
        ids = np.concatenate([NO_IDS, *(chunk.ids for chunk in chunks)])
        cells = self.document.table.cells(column)[ids.searchsorted(sample.ids)]
        return np.unique(cells, return_inverse=True, equal_nan=False)[1]


def analyse(document: Document, progress: Progress = no_progress) -> Analysis:
    inputs = Inputs.of(document)
    if not len(inputs):
        return Analysis(document, inputs, {}, failure=NoDiscriminantError(Reason.NO_FEATURES))
    sample = cache(partial(_fitted_rows, document, inputs))
    if len(inputs) > MANY_FEATURES:  # a chunk's moments would be nearly as large as its rows, so they are not kept
        moments = class_moments(sample().X, sample().labels, range(len(document.classes)), part(progress, 0, 0.2))
    else:
        moments = _merged_moments(document, inputs, part(progress, 0, 0.2))
    unfitted = Analysis(document, inputs, moments)
    try:
        return replace(unfitted, fit=_fit(unfitted, sample, part(progress, 0.2, 1)))
    except NoDiscriminantError as fault:
        return replace(unfitted, failure=fault.with_traceback(None))


def needs_rows(document: Document) -> bool:
    """Say, without fitting, whether a fit may have to read every row and not only the chunks that changed."""
    recipe = document.recipe
    searches = recipe.shrinkage == "auto" and not document.is_drawable and document.study.group is not None
    return bool(searches or recipe.transform or not CLASSIFIERS[recipe.classifier].from_moments)


def _fit(unfitted: Analysis, sample: Callable[[], Sample], progress: Progress) -> Fit:
    recipe, labels, moments = unfitted.recipe, list(unfitted.moments), list(unfitted.moments.values())
    if not needs_rows(unfitted.document) and (fit := recipe.fit_moments(labels, moments, progress)):
        return fit
    rows = sample()
    return recipe.fit(rows.X, rows.labels, unfitted.groups(rows), progress, moments=moments)


def _merged_moments(document: Document, inputs: Inputs, progress: Progress) -> dict[int, Moments]:
    parts: list[list[Moments]] = [[] for _ in document.classes]
    chunks, key = document.rows.chunks, (document.role_rules, inputs)
    for done, chunk in enumerate(chunks):
        progress(done / len(chunks))
        for label, moments in chunk.remembered(
            "moments", key, partial(_chunk_moments, document, inputs, chunk)
        ).items():
            parts[label].append(moments)
    return {label: merge(found) for label, found in enumerate(parts) if found}


def _chunk_moments(document: Document, inputs: Inputs, chunk: Chunk) -> dict[int, Moments]:
    rows = usable_rows(document, inputs, chunk)
    present: Sequence[int] = document.roles(chunk).counts[1:].nonzero()[0].tolist()
    return class_moments(rows.X, rows.labels, present)


def _fitted_rows(document: Document, inputs: Inputs) -> Sample:
    parts = (usable_rows(document, inputs, chunk) for chunk in document.rows.chunks)
    return joined([rows.select(rows.labels != UNLABELLED) for rows in parts], len(inputs))
