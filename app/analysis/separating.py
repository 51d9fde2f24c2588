"""Find the features that go most closely with each canonical axis."""

import heapq

from app.analysis.analysis import Analysis
from fisher_core.coefficients import structure_coefficients

_MOST_FEATURES, MOST_AXES = 6, 3

Correlations = list[tuple[str, float]]


def separating_features(analysis: Analysis) -> list[Correlations]:
    """List the names and structure coefficients of the strongest features, for each of the first few axes."""
    if analysis.model is None:
        return []
    table, names, found = structure_coefficients(analysis.model), analysis.prepared_names, []
    for axis in range(min(len(table[0]), MOST_AXES)):
        defined = ((name, own) for name, row in zip(names, table, strict=True) if isinstance(own := row[axis], float))
        found.append(heapq.nlargest(_MOST_FEATURES, defined, key=lambda entry: abs(entry[1])))
    return found
