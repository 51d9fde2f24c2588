"""Documents described in TOML: the Examples menu, and the scenes of lessons."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from app.model import edits
from app.model.classes import styled
from app.model.document import Document
from fisher_core.sampling import covariance_root


def described(description: Mapping[str, Any]) -> Document:
    """Build a document from ``classes``, each with a name, points and clouds. docs/lessons.md has the format."""
    classes = description["classes"]
    document = Document(classes=styled([str(classes[0]["name"])]))
    for entry in classes[1:]:
        document = edits.add_class(document, str(entry["name"]))
    for label, entry in enumerate(classes):
        for cloud in entry.get("clouds", ()):
            mean, shape = _finite_pairs([cloud["mean"]])[0], covariance_root(_finite_pairs(cloud["covariance"]))
            document = edits.add_cloud(document, label, mean, shape, cloud["count"], cloud["seed"])
        if entry.get("points"):
            document = edits.add_points(document, _finite_pairs(entry["points"]), label)
    return replace(document, shrinkage=float(np.clip(description.get("shrinkage", 0.0), 0, 1)))


def _finite_pairs(pairs: Any) -> np.ndarray:
    array = np.array(pairs, dtype=float)
    if array.shape != (len(pairs), 2) or not np.isfinite(array).all():
        raise ValueError(f"expected pairs of numbers, not {pairs}")
    return array
