"""Offer recipes as a scikit-learn estimator. This is the only module that needs scikit-learn."""

from collections.abc import Hashable
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from fisher_core.arrays import Floats, Labels
from fisher_core.classifiers import CLASSIFIERS
from fisher_core.inputs import Priors, Shrinkage
from fisher_core.recipe import Recipe


class FisherDiscriminant(ClassNamePrefixFeaturesOutMixin, ClassifierMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Use a `Recipe` as a scikit-learn classifier, and as a transformer into canonical scores.

    Parameters
    ----------
    priors, shrinkage, select, f_enter, f_remove, components, classifier, kernel_width, positive, cut_off, indicators
        As for `Recipe`. Unlike in scikit-learn's LinearDiscriminantAnalysis, the priors are equal by default.
    logarithm : {None, "log", "log-ratio"}
        The recipe's ``transform``. That name belongs to a method here.

    Attributes
    ----------
    classes_ : ndarray of shape (K,)
    fit_ : Fit

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> estimator = FisherDiscriminant(shrinkage="auto").fit(X, y)
    >>> estimator.score(X, y), estimator.transform(X).shape
    (0.98, (150, 2))
    """

    def __init__(
        self,
        priors: Priors = "equal",
        shrinkage: Shrinkage = 0.0,
        *,
        logarithm: Literal["log", "log-ratio"] | None = None,
        indicators: tuple[int, ...] = (),
        select: Literal["stepwise", "backward"] | None = None,
        f_enter: float = Recipe.f_enter,
        f_remove: float = Recipe.f_remove,
        components: int | None = None,
        classifier: str = "fisher",
        kernel_width: float = 1.0,
        positive: Hashable | None = None,
        cut_off: float = 0.5,
    ) -> None:
        self.priors, self.shrinkage, self.logarithm, self.indicators = priors, shrinkage, logarithm, indicators
        self.select, self.f_enter, self.f_remove, self.components = select, f_enter, f_remove, components
        self.classifier, self.kernel_width, self.positive, self.cut_off = classifier, kernel_width, positive, cut_off

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Fit to (n, d) rows with (n,) labels, and perhaps (n,) groups; see `Recipe.fit`."""
        X, y = validate_data(self, X, y)
        check_classification_targets(y)
        options = self.get_params()
        self.fit_ = Recipe(transform=options.pop("logarithm"), **options).fit(X, y, groups)
        self.classes_ = self.fit_.classes
        self._n_features_out = len(self.fit_.fisher.eigenvalues) if self.fit_.fisher else 0
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Return the (n,) classes of (n, d) rows."""
        rows = self._rows(X)
        return self.fit_.predict(rows)

    @available_if(lambda self: self.classifier not in CLASSIFIERS or CLASSIFIERS[self.classifier].has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the (n, K) probabilities of the classes."""
        rows = self._rows(X)
        return self.fit_.posterior(rows)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the (n, K) scores, or for two classes the second one's (n,) lead. A certain class leads by 1e300."""
        rows = self._rows(X)
        scores = np.maximum(self.fit_.scores(rows), -1e300)  # scikit-learn's metrics refuse infinities
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def transform(self, X: ArrayLike) -> Floats:
        """Return the (n, axes) canonical scores of Fisher's model, whatever the classifier."""
        rows = self._rows(X)
        return self.fit_.fisher.transform(self.fit_.prepare(rows)) if self.fit_.fisher else np.empty((len(rows), 0))

    def _rows(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        rows: Floats = validate_data(self, X, reset=False)
        return rows
