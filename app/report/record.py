"""The result for other programs to read."""

from collections.abc import Sequence
from typing import Any

from app.model.analysis import Analysis


def record(analysis: Analysis, notes: Sequence[str] = ()) -> dict[str, Any]:
    model, document, sample = analysis.model, analysis.document, analysis.sample()
    assert model is not None
    return {
        "rows": analysis.fitted_rows,
        "skipped_rows": len(analysis.skipped_ids()),
        "label": document.label_name,
        "features": document.feature_names,
        "class_counts": dict(zip(analysis.class_names, model.counts.tolist(), strict=True)),
        "training_errors": int((model.predict(sample.X) != sample.labels).sum()),
        "notes": notes,
    }
