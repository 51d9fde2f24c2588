"""A recipe says what to do with rows. Fitting it is the one way to a classifier."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.adjusting import Adjusted, CutOff, adjusted
from fisher_core.arrays import Labels
from fisher_core.classifiers import CLASSIFIERS
from fisher_core.classifiers.method import Method, Settings
from fisher_core.fitted import Fit
from fisher_core.inputs import Priors, Shrinkage, as_priors, check_shrinkage, resolve_priors
from fisher_core.lda.model import Model
from fisher_core.lda.moments import Moments, require_classes
from fisher_core.preparation import Preparation
from fisher_core.preprocessing.components import principal_components
from fisher_core.preprocessing.logarithm import Logarithm
from fisher_core.preprocessing.selection import select_features
from fisher_core.progress import Progress, part
from fisher_core.sample import Sample
from fisher_core.tuning import Caution, fit_with_care

_NO_CAUTION = Caution()


@dataclass(frozen=True)
class Recipe:
    """A recipe says what to do with rows, in order: transform, select, take components, classify, apply a cut-off.

    A recipe is a hashable value. docs/studies.md has the definitions. A bad option raises ValueError.

    Parameters
    ----------
    transform : {None, "log", "log-ratio"}
    indicators : tuple of int
        The places of 0/1 columns, which the transform leaves alone.
    select : {None, "stepwise", "backward"}
    f_enter, f_remove : float
        The partial F at which a feature enters, and under which it leaves.
    components : int or None
        How many principal components of the standardised features to keep.
    classifier : str
        A name in `CLASSIFIERS`.
    priors : "equal", "proportional" or sequence of float
        Numbers follow the sorted labels, and sum to 1.
    shrinkage : float or "auto"
        g turns S_W into ``(1 - g) S_W + g diag(S_T)``. "auto" is 0 unless there are few rows for each feature.
    kernel_width : float
        A factor on the kernel's width from the median distance.
    positive : label or None
        The positive one of two classes. None is the second.
    cut_off : float
        A row is positive if its probability is at least this. It acts only on two classes, with probabilities.

    Examples
    --------
    >>> X, y = [[1.0], [2], [3], [4], [5], [6]], ["well", "well", "ill", "well", "ill", "ill"]
    >>> Recipe().fit(X, y).predict([[3]]).tolist()
    ['well']
    >>> Recipe(positive="ill", cut_off=0.3).fit(X, y).predict([[3]]).tolist()
    ['ill']
    """

    transform: Literal["log", "log-ratio"] | None = None
    indicators: tuple[int, ...] = ()
    select: Literal["stepwise", "backward"] | None = None
    f_enter: float = 3.84
    f_remove: float = 2.71
    components: int | None = None
    classifier: str = "fisher"
    priors: Priors = "equal"
    shrinkage: Shrinkage = 0.0
    kernel_width: float = 1.0
    positive: Hashable | None = None
    cut_off: float = 0.5

    def __post_init__(self) -> None:
        if np.ndim(self.indicators) != 1 or not all(isinstance(place, Integral) for place in self.indicators):
            raise ValueError(f"indicators must be a sequence of whole numbers, not {self.indicators!r}")
        self.__dict__.update(indicators=tuple(self.indicators), priors=as_priors(self.priors))
        for name in "f_enter", "f_remove", "kernel_width", "cut_off":
            if not isinstance(getattr(self, name), Real):
                raise ValueError(f"{name} must be a number, not {getattr(self, name)!r}")
        if self.shrinkage != "auto":
            check_shrinkage(self.shrinkage)
        if self.transform not in (None, "log", "log-ratio"):
            raise ValueError(f'transform must be None, "log" or "log-ratio", not {self.transform!r}')
        if self.select not in (None, "stepwise", "backward"):
            raise ValueError(f'select must be None, "stepwise" or "backward", not {self.select!r}')
        if self.select and not 0 <= self.f_remove <= self.f_enter:
            raise ValueError(f"f_remove must be from 0 to f_enter, but they are {self.f_remove} and {self.f_enter}")
        if self.components is not None and not (isinstance(self.components, Integral) and self.components >= 1):
            raise ValueError(f"components must be None or a whole number from 1 on, not {self.components!r}")
        if self.classifier not in list(CLASSIFIERS):
            raise ValueError(f"classifier must be one of {', '.join(CLASSIFIERS)}, not {self.classifier!r}")
        if not 0 < self.kernel_width < math.inf:
            raise ValueError(f"kernel_width must be above 0, not {self.kernel_width}")
        if not 0 < self.cut_off < 1:
            raise ValueError(f"cut_off must be above 0 and below 1, not {self.cut_off}")

    @property
    def method(self) -> Method:
        """Return how the classifier is fitted, and what it can do."""
        return CLASSIFIERS[self.classifier]

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        groups: ArrayLike | None = None,
        progress: Progress | None = None,
        *,
        moments: Sequence[Moments] | None = None,
    ) -> Fit:
        """Learn every step from the rows.

        Parameters
        ----------
        X : array_like of shape (n, d)
        y : array_like of shape (n,)
            Labels of any one sortable kind.
        groups : array_like of shape (n,), optional
            Rows with the same label here are not independent, as repeated measurements of a specimen are not.
        progress : callable, optional
            Is told the fraction done, and may raise to stop the work.
        moments : sequence of Moments, optional
            Each class's, as `class_moments` gives them for this X, if they are at hand.

        Raises
        ------
        NoDiscriminantError
            If the rows are valid but no rule can be fitted. Other bad input raises a plain ValueError.
        """
        sample = Sample.of(X, y, groups)
        return fit_sample(self, sample if moments is None else sample.with_moments(moments), progress)

    def fit_moments(
        self, classes: ArrayLike, moments: Sequence[Moments], progress: Progress | None = None
    ) -> Fit | None:
        """Fit to rows without groups from each class's moments, at a cost that does not depend on their number.

        The result is that of `fit`, or None if the recipe needs the rows themselves.
        """
        if self.transform or not self.method.from_moments:
            return None
        return _fit(self, np.asarray(classes), tuple(moments), None, None, progress)

    def positive_position(self, classes: Labels) -> int:
        """Return the position of the positive class among two sorted labels."""
        if self.positive is None:
            return 1
        if self.positive not in (labels := classes.tolist()):
            raise ValueError(f"positive must be one of the classes {labels}, not {self.positive!r}")
        return int(labels.index(self.positive))


def transformed(recipe: Recipe, sample: Sample) -> tuple[Logarithm | None, Sample]:
    """Return the recipe's transform, and the sample after it."""
    if not recipe.transform:
        return None, sample
    if not all(0 <= place < sample.X.shape[1] for place in recipe.indicators):
        raise ValueError(f"indicators must be places among X's {sample.X.shape[1]} features, not {recipe.indicators}")
    logarithm = Logarithm(recipe.transform == "log-ratio", recipe.indicators)
    return logarithm, replace(sample, X=logarithm.apply(sample.X), source_sizes=logarithm.source_size(sample.X))


def fit_sample(recipe: Recipe, sample: Sample, progress: Progress | None, caution: Caution | None = None) -> Fit:
    """Do as `Recipe.fit` with checked rows. A fold passes the full data's ``caution``."""
    logarithm, sample = transformed(recipe, sample)
    fit = _fit(recipe, sample.classes, sample.moments, sample, caution, progress)
    assert fit
    return replace(fit, preparation=replace(fit.preparation, logarithm=logarithm)) if logarithm else fit


def _fit(
    recipe: Recipe,
    classes: Labels,
    moments: tuple[Moments, ...],
    sample: Sample | None,
    caution: Caution | None,
    progress: Progress | None,
) -> Fit | None:
    """Learn every step after the transform. Return None if there is no sample, and the rows prove to be needed."""
    require_classes(moments)
    method, counts = recipe.method, np.array([own.count for own in moments])
    priors, cut_off = resolve_priors(recipe.priors, counts), _cut_off(recipe, classes)
    if progress:
        progress(0)
    reducing = 0.5 if recipe.select or recipe.components else 0.0
    preparation, moments = _reduce(recipe, moments, part(progress, 0, reducing))
    if caution is None and recipe.shrinkage == "auto":
        caution = Caution.of(method, sample.independent_counts if sample else counts, len(moments[0].anchor))
    caution = caution or _NO_CAUTION
    shrinkage = float(recipe.shrinkage) if method.takes_shrinkage and recipe.shrinkage != "auto" else 0.0
    settings = Settings(priors, shrinkage, recipe.kernel_width, progress and part(progress, reducing, 1))
    if method.from_moments and not caution.needs_rows(method):
        rule = method.from_moments(classes, moments, settings)
    elif sample is None:
        return None
    else:
        if preparation.changes_rows:
            sample = replace(sample, X=preparation.apply(sample.X)).with_moments(moments)
        rule, shrinkage = fit_with_care(method, sample, settings, caution)
    temperature = rule.temperature if isinstance(rule, (Adjusted, Model)) else 1.0
    if cut_off:
        rule = adjusted(rule, priors, 1.0, cut_off)
    if progress:
        progress(1)
    return Fit(classes, recipe, counts, priors, shrinkage, temperature, preparation, rule, moments, caution)


def _reduce(
    recipe: Recipe, moments: tuple[Moments, ...], progress: Progress
) -> tuple[Preparation, tuple[Moments, ...]]:
    features, selection, components = len(moments[0].anchor), None, None
    if recipe.select:
        selection = select_features(
            moments, recipe.select == "backward", recipe.f_enter, recipe.f_remove, part(progress, 0, 0.5)
        )
        moments = tuple(map(selection.apply_moments, moments))
    if recipe.components:
        components = principal_components(moments, recipe.components, part(progress, 0.5, 1))
        moments = tuple(map(components.apply_moments, moments))
    return Preparation(features, None, selection, components), moments


def _cut_off(recipe: Recipe, classes: Labels) -> CutOff | None:
    if len(classes) != 2 or (recipe.positive is None and recipe.cut_off == 0.5):
        return None
    positive = recipe.positive_position(classes)
    return CutOff(positive, recipe.cut_off) if recipe.method.has_probabilities else None
