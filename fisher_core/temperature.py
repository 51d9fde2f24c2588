"""Find the temperature T that makes held-out probabilities most nearly right, and the loss that is left at it."""

from typing import NamedTuple

import numpy as np

from fisher_core.arrays import Flags, Floats

_HIGHEST = 1e7
_MOST_STEPS = 40
_NO_GAIN = 1e-4  # in the loss
_LEAST_EXPONENT = -600.0  # arithmetic on numbers that underflow is slow
_FARTHEST = 1e100  # so that squares stay finite


class Tempered(NamedTuple):
    """Each candidate has its best ``temperature``, and its ``loss`` there; see `least_loss`."""

    loss: Floats
    temperature: Floats


def least_loss(evidence: Floats, members: Flags, priors: Floats, independent_rows: int) -> Tempered:
    """Find the T from 1 to 10^7 with the least log loss of the log odds ``evidence / T + log priors``.

    Rows that are all classified rightly would ask for certainty, which few rows cannot prove. So each row's class is
    doubted by ``1 / 2 independent_rows``, which is shared out among all the classes (after Platt, 1999).

    Parameters
    ----------
    evidence : ndarray of shape (K, ..., n)
        Held-out log likelihoods, for any number of candidates. A row that lacks a finite one does not count.
    members : ndarray of shape (K, ..., n)
        Whether each row is in each class.
    priors : ndarray of shape (K, ...)
    independent_rows : int
        The loss is summed as if there were this many rows.

    Examples
    --------
    Three rows of four are right with odds of 81 to 1, so the odds should be under 3 to 1:

    >>> evidence, members = np.log([[81.0] * 4, [1] * 4]), np.array([[1, 1, 1, 0], [0, 0, 0, 1]]) > 0
    >>> round(81 ** (1 / float(least_loss(evidence, members, np.array([0.5, 0.5]), 4).temperature)), 1)
    2.6
    """
    with np.errstate(invalid="ignore"):
        leads = np.ascontiguousarray(evidence) - evidence.max(axis=0)
    counted = leads.min(axis=0) > -_FARTHEST
    if not counted.all():
        leads[:, ~counted] = 0
    doubt, weight = 0.5 / independent_rows, independent_rows / evidence.shape[-1]
    targets = (1 - doubt) * members + doubt / len(members)
    wanted = np.einsum("k...n,k...n->...", leads, targets)
    # The loss is convex in 1 / T. Newton's method finds its least, inside a bracket that narrows.
    coldness, low, high = np.zeros(wanted.shape), np.full(wanted.shape, 1 / _HIGHEST), np.full(wanted.shape, np.inf)
    odds, loss, going = priors[..., None], np.zeros(wanted.shape), np.ones(wanted.shape, dtype=bool)
    for step in range(_MOST_STEPS):
        total, first, second = _moments(leads, odds, coldness if step else None)
        slope, curvature = first.sum(axis=-1) - wanted, np.maximum((second - first**2).sum(axis=-1), 1e-300)
        low, high = np.where(slope < 0, np.maximum(coldness, low), low), np.where(slope > 0, coldness, high)
        with np.errstate(over="ignore"):
            trial = np.clip(coldness - slope / curvature, 1 / _HIGHEST, 1)
        trial = np.where(((trial < low) | (trial >= high)) & (high > low), np.sqrt(low * high), trial)
        move = trial - coldness
        found = np.log(total).sum(axis=-1) - coldness * wanted + move * (slope + move * curvature / 2)
        loss, coldness = np.where(going, found, loss), np.where(going, trial, coldness)
        going &= abs(move * slope) > _NO_GAIN
        if not going.any():
            break
    return Tempered(weight * loss, 1 / coldness)


def _moments(leads: Floats, odds: Floats, coldness: Floats | None) -> tuple[Floats, Floats, Floats]:
    """Return each row's total odds, and its leads' mean and mean square. With no coldness, the priors weigh them."""
    if coldness is not None:
        exponents = leads * coldness[..., None]
        np.maximum(exponents, _LEAST_EXPONENT, out=exponents)
        odds = np.multiply(np.exp(exponents, out=exponents), odds, out=exponents)
    total, weighted = odds.sum(axis=0), odds * leads
    return total, weighted.sum(axis=0) / total, np.einsum("k...,k...->...", weighted, leads) / total
