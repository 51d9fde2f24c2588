"""Turn a fitted recipe into plain data that holds no training rows, and back. Reading it executes nothing."""

import base64
import math
from collections.abc import Hashable
from dataclasses import dataclass, fields
from typing import Any, Literal

import cattrs
import numpy as np
from numpy.typing import ArrayLike

from fisher_core.adjusting import Adjusted, CutOff, adjusted
from fisher_core.arrays import Flags, Floats, Frozen, Integers, Labels
from fisher_core.classifiers.protocol import Classifier, LinearClassifier
from fisher_core.fitted import Pipeline
from fisher_core.inputs import Priors, Shrinkage, resolve_priors
from fisher_core.preparation import Preparation
from fisher_core.recipe import Recipe
from fisher_core.typicality import Typicality, typicality_of
from fisher_core.validation import HeldOut

_MOST_FEATURES = 1 << 22
_STORED_AS = {Floats: "<f8", Integers: "<i8", Flags: "?"}


@dataclass(frozen=True, eq=False)
class Projection(Frozen):
    """The canonical scores are ``(prepared - origin) @ scaling``."""

    origin: Floats  # (p,)
    scaling: Floats  # (p, axes)


@dataclass(frozen=True, eq=False)
class Predictor(Pipeline):
    """This `Pipeline` also gives canonical scores and typicalities, and holds no training rows.

    It does hold summaries, from which the rows of a small sample can be worked out: the mean of a class with one row is
    that row. So it is no way to make data anonymous.

    Attributes
    ----------
    projection : Projection or None
    typicality_scale : Typicality or None
        Both are None if Fisher's model of the rows has no discriminant.

    Examples
    --------
    >>> from fisher_core.validation import hold_out
    >>> held_out = hold_out(Recipe(), [[1], [2], [3], [7], [8], [9]], list("aaabbb"))
    >>> predictor = from_data(to_data(Predictor.of(held_out)))
    >>> predictor.predict([[2], [99]]).tolist(), predictor.typicality_of([[2], [99]])[1].tolist()
    (['a', 'b'], [False, True])
    """

    projection: Projection | None
    typicality_scale: Typicality | None

    @classmethod
    def of(cls, held_out: HeldOut) -> "Predictor":
        """Return the predictor of a held-out result's fit. Typicalities are measured against that result."""
        fit, model = held_out.fit, held_out.fit.fisher
        base = fit.base
        if base.linear:
            base = LinearClassifier(fit.classes, base.linear, base.has_probabilities)
        rule = adjusted(base, fit.priors, _added_temperature(fit), fit.cut_off)
        shared = {field.name: getattr(fit, field.name) for field in fields(Pipeline)}
        shared["rule"] = rule
        projection = Projection(model.origin, model.scaling) if model else None
        return cls(**shared, projection=projection, typicality_scale=held_out.typicality_scale)

    def transform(self, X: ArrayLike) -> Floats:
        """Return the (n, axes) canonical scores of (n, d) rows. With no discriminant, there are no axes."""
        rows = self.prepare(X)
        return (rows - self.projection.origin) @ self.projection.scaling if self.projection else rows[:, :0]

    def typicality_of(self, X: ArrayLike) -> tuple[Floats, Flags]:
        """Return how typical (n, d) new rows are of their predicted classes, and whether they fit no class."""
        return typicality_of(self, self.typicality_scale, X)


@dataclass(frozen=True)
class _Layout:
    version: Literal[1]
    recipe: Recipe
    counts: Integers
    priors: Floats
    shrinkage: float
    temperature: float
    preparation: Preparation
    classifier: dict[str, Any]  # its layout depends on the recipe
    added_temperature: float
    cut_off: CutOff | None
    projection: Projection | None
    typicality_scale: Typicality | None


def to_data(predictor: Predictor) -> dict[str, Any]:
    """Return the predictor as dicts, lists, strings and finite numbers, ready for JSON. See `Predictor` for an example.

    An array is its ``shape`` and its little-endian ``bytes`` in base 64, which keeps every digit in half the space.
    The labels must be strings, numbers or booleans.
    """
    layout = _Layout(
        1,
        predictor.recipe,
        predictor.counts,
        predictor.priors,
        predictor.shrinkage,
        predictor.temperature,
        predictor.preparation,
        _converter.unstructure(predictor.base),
        _added_temperature(predictor),
        predictor.cut_off,
        predictor.projection,
        predictor.typicality_scale,
    )
    data: dict[str, Any] = _converter.unstructure(layout)
    return data


def from_data(data: object) -> Predictor:
    """Return the predictor that `to_data` described. See `Predictor` for an example.

    Raises
    ------
    ValueError
        If the data are anything else, or their parts do not fit together.
    """
    try:
        saved = _converter.structure(data, _Layout)
        base: Classifier = _converter.structure(saved.classifier, saved.recipe.method.curved or LinearClassifier)
        rule = adjusted(base, saved.priors, saved.added_temperature, saved.cut_off)
        pipeline = saved.recipe, saved.counts, saved.priors, saved.shrinkage, saved.temperature, saved.preparation
        predictor = Predictor(base.classes, *pipeline, rule, saved.projection, saved.typicality_scale)
        _try_out(predictor)
    except cattrs.BaseValidationError as fault:
        raise ValueError(f"not a saved predictor: {cattrs.transform_error(fault)[0]}") from None
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as fault:
        raise ValueError(f"not a saved predictor: {fault}") from None
    return predictor


def _added_temperature(fit: Pipeline) -> float:
    """Fisher's model has its temperature inside it, and other classifiers have it added."""
    return fit.rule.temperature if isinstance(fit.rule, Adjusted) else 1.0


def _try_out(predictor: Predictor) -> None:
    """Classify some rows, which shows whether the shapes agree without knowing any classifier's."""
    classes, features, scale = len(predictor.classes), predictor.preparation.features, predictor.typicality_scale
    if not (classes > 1 and 0 < features <= _MOST_FEATURES and predictor.counts.shape == (classes,)):
        raise ValueError("its numbers of classes and features are impossible")
    if min(predictor.selected, default=-1) < 0 or not _added_temperature(predictor) >= 1:
        raise ValueError("its features or its temperature are impossible")
    if predictor.cut_off and (classes != 2 or predictor.cut_off.positive not in (0, 1)):
        raise ValueError("its cut-off is impossible")
    if scale and not (min(scale.ruler.other_variance, scale.ruler.variances.min(initial=1), scale.counts.min()) > 0):
        raise ValueError("its variances are impossible")
    resolve_priors(predictor.priors, predictor.counts)
    rows = np.ones((2, features))
    with np.errstate(all="ignore"):
        found = predictor.scores(rows).shape, predictor.transform(rows).ndim, predictor.typicality_of(rows)[0].shape
    if found != ((2, classes), 2, (2,)):
        raise ValueError("its shapes do not agree")


def _array_data(array: ArrayLike, kind: str) -> dict[str, Any]:
    stored = np.asarray(array, dtype=kind)
    return {"shape": list(stored.shape), "bytes": base64.b64encode(stored.tobytes()).decode("ascii")}


def _array(data: Any, kind: str) -> Any:
    array = np.frombuffer(base64.b64decode(data["bytes"], validate=True), kind).reshape(data["shape"])
    if not array.ndim or not np.isfinite(array).all():
        raise ValueError("an array must have a shape and be finite")
    return array


def _labels(data: Any, _kind: object) -> Labels:
    if len({type(label) for label in data}) != 1 or type(data[0]) not in (str, int, float, bool):
        raise ValueError("the labels must be of one kind")
    if not isinstance(data, list) or sorted(set(data)) != data:
        raise ValueError("the labels must be distinct and sorted")
    return np.array(data)


def _number(data: Any, kind: type[float]) -> float:
    if kind is float and data == "infinity":  # the F of a feature with no spread; JSON has no word for it
        return math.inf
    if type(data) not in (int, kind) or math.isnan(data):
        raise ValueError("it must be a number")
    return kind(data)


def _plain(value: Any) -> Any:
    return np.asarray(value).tolist()


def _make_converter() -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True, unstruct_collection_overrides={tuple: list})

    def register(annotation: object, write: Any, read: Any) -> None:
        converter.register_unstructure_hook_func(lambda found: found == annotation, write)
        converter.register_structure_hook_func(lambda found: found == annotation, read)

    for annotation, kind in _STORED_AS.items():
        register(
            annotation, lambda array, own=kind: _array_data(array, own), lambda data, _, own=kind: _array(data, own)
        )
    register(Labels, _plain, _labels)
    for option in Priors, Shrinkage, Hashable | None:  # a recipe checks these itself
        register(option, _plain, lambda data, _: data)
    converter.register_unstructure_hook(float, lambda value: "infinity" if value == math.inf else float(value))
    converter.register_unstructure_hook(int, int)
    converter.register_structure_hook(float, _number)
    converter.register_structure_hook(int, _number)
    return converter


_converter = _make_converter()
