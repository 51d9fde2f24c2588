"""Find what a fit says of each row."""

from dataclasses import dataclass

import numpy as np

from app.analysis.analysis import Analysis
from app.document.classes import UNLABELLED
from app.document.rows import Chunk
from fisher_core.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Predictions:
    """These follow a chunk's rows. A row that is left out, or lacks a value, has UNLABELLED and NaN."""

    labels: Integers  # (n,)
    posterior: Floats  # (n, K) in the order of the fit's classes; NaN if the classifier has no probabilities
    scores: Floats  # (n, axes) on Fisher's canonical axes


def predict(analysis: Analysis, chunk: Chunk) -> Predictions:
    fit, model = analysis.fit, analysis.model
    labels = np.full(len(chunk), UNLABELLED, dtype=np.int16)
    posterior = np.full((len(chunk), len(fit.classes) if fit else 0), np.nan)
    scores = np.full((len(chunk), len(model.eigenvalues) if model else 0), np.nan)
    if fit is not None:
        rows = analysis.rows(chunk)
        places = slice(None) if len(rows) == len(chunk) else chunk.ids.searchsorted(rows.ids)
        labels[places] = fit.predict(rows.X)
        if fit.has_probabilities:
            posterior[places] = fit.posterior(rows.X)
        if model is not None:
            scores[places] = model.transform(fit.prepare(rows.X))
    return Predictions(labels, posterior, scores)
