"""Name the classifiers. One that is not listed here goes by its key."""

from typing import NamedTuple

from app.text.i18n import N_, _


class _Names(NamedTuple):
    short: str
    title: str
    tip: str


_NAMES = {
    "fisher": _Names(
        N_("Fisher"),
        N_("Linear discriminant analysis"),
        N_("Straight boundaries, from one covariance that the classes share."),
    ),
    "quadratic": _Names(
        N_("Quadratic"),
        N_("Quadratic discriminant analysis"),
        N_("Curved boundaries, from each class's own covariance."),
    ),
    "logistic": _Names(
        N_("Logistic"), N_("Logistic regression"), N_("Straight boundaries that fit the probabilities directly.")
    ),
    "least-squares": _Names(
        N_("Least squares"),
        N_("Least-squares classification"),
        N_("Regression on the class indicators. It gives no probabilities."),
    ),
    "nearest-mean": _Names(
        N_("Nearest mean"), N_("Nearest-mean classification"), N_("The nearest class mean wins, whatever the spread.")
    ),
    "kernel": _Names(
        N_("Kernel Fisher"),
        N_("Kernel discriminant analysis"),
        N_("Fisher's discriminant in a Gaussian kernel, for boundaries of any shape."),
    ),
}


def classifier_name(key: str) -> str:
    """Name a classifier for a control or a legend."""
    return _(_NAMES[key].short) if key in _NAMES else key


def classifier_title(key: str) -> str:
    """Name a classifier as a paper would."""
    return _(_NAMES[key].title) if key in _NAMES else key


def classifier_tip(key: str) -> str:
    return _(_NAMES[key].tip) if key in _NAMES else key
