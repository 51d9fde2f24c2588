"""Keep the signs of the canonical axes steady from one fit to the next."""

from dataclasses import replace

import numpy as np

from fisher_core.arrays import Floats
from fisher_core.lda.model import Model


def signs_like(model: Model, earlier: Model) -> Floats:
    """Choose a sign for each axis, so that the classes stay on the sides where an earlier model had them.

    An axis and its opposite are equally good, and any fixed rule for choosing between them flips somewhere.

    Parameters
    ----------
    model, earlier : Model

    Returns
    -------
    ndarray of shape (axes,)
        The sign of ``sum_k centroids[k] * earlier.centroids[k]`` over the classes that both have. It is 1 for an
        axis that the earlier model lacks, and with two classes, where w always points at the second.

    Examples
    --------
    >>> from fisher_core import fit
    >>> X = [[0], [1], [4], [5], [8], [9]]
    >>> signs_like(fit(X, list("aabbcc")), with_signs(fit(X, list("aabbcc")), [-1]))
    array([-1.])
    """
    signs, axes = np.ones(len(model.eigenvalues)), min(len(model.eigenvalues), len(earlier.eigenvalues))
    if len(model.classes) > 2:
        _, own, other = np.intersect1d(model.classes, earlier.classes, return_indices=True)
        signs[:axes][(model.centroids[own, :axes] * earlier.centroids[other, :axes]).sum(axis=0) < 0] = -1
    return signs


def with_signs(model: Model, signs: Floats) -> Model:
    """Return the same discriminant with each axis multiplied by 1 or -1. No prediction changes.

    Parameters
    ----------
    model : Model
    signs : ndarray of shape (axes,)

    Examples
    --------
    >>> from fisher_core import fit
    >>> with_signs(fit([[0], [2], [4], [6], [8], [10]], list("aabbcc")), [-1]).centroids[[0, 2], 0].round(2)
    array([ 2.83, -2.83])
    """
    return model if min(signs) > 0 else replace(model, axes=replace(model.axes, scaling=model.scaling * signs))
