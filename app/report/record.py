"""Give the result for other programs to read. Its keys are never translated."""

import math
from collections.abc import Sequence
from typing import Any

from app.analysis.analysis import Analysis
from app.analysis.remarks import remarks
from app.report.findings import Findings, findings_of
from app.report.functions import own_model, pair_function, term_names
from fisher_core.coefficients import raw_coefficients
from fisher_core.significance import class_distances
from fisher_core.terms import in_terms
from fisher_core.validation import Assessment

Record = dict[str, Any]

_TWO_CLASS_MEASURES = (
    "cut_off",
    "sensitivity",
    "specificity",
    "positive_predictive_value",
    "negative_predictive_value",
    "auc",
    "auc_interval",
)


def record(analysis: Analysis, notes: Sequence[str] = ()) -> Record:
    """Return values that JSON can hold. None stands for an infinite value, or one that does not apply."""
    findings = findings_of(analysis)
    fit, document, names, inputs = findings.fit, analysis.document, analysis.class_names, analysis.input_names
    distances = class_distances(analysis.model).tolist() if analysis.model else None
    return {
        "rows": analysis.fitted_rows,
        "skipped_rows": len(findings.rows.skipped),
        "label": document.label_name,
        "features": list(document.feature_names),
        "inputs": list(inputs),
        "classes": names,
        "class_counts": dict(zip(names, fit.counts.tolist(), strict=True)),
        "priors": dict(zip(names, fit.priors.tolist(), strict=True)),
        "transform": fit.recipe.transform,
        "selected": [inputs[place] for place in fit.selected],
        "steps": [
            {"feature": inputs[s.feature], "action": s.action, "f": _finite(s.f), "wilks_lambda": s.wilks_lambda}
            for s in fit.steps
        ],
        "components": len(fit.preparation.components.shares) if fit.preparation.components else None,
        "classifier": fit.recipe.classifier,
        "shrinkage": fit.shrinkage,
        "temperature": fit.temperature,
        **_performance(findings),
        "means": [moments.mean.tolist() for moments in analysis.moments.values()],
        "class_distances": distances and [[_finite(value) for value in row] for row in distances],
        **_functions(findings),
        "notes": [*notes, *remarks(analysis)],
    }


def _performance(findings: Findings) -> Record:
    held_out, by_row, test, document = findings.held_out, findings.by_row, findings.test, findings.analysis.document
    group = None if document.study.group is None else document.columns[document.study.group]
    return {
        "training_errors": findings.training.errors,
        "training_confusion": findings.training.confusion.tolist(),
        "leave_one_out_errors": by_row.errors if by_row else None,
        "leave_one_out_confusion": by_row.confusion.tolist() if by_row else None,
        "leave_one_out_auc": by_row.two_class.auc if by_row and by_row.two_class else None,
        "held_out": {"scheme": held_out.scheme, "group": group, **_counts(held_out), "chance": held_out.chance},
        "test": {**_counts(test), "two_class": _two_class(findings, test)} if test else None,
        "permutation_p": findings.permutation.p if findings.permutation else None,
        "two_class": _two_class(findings, held_out),
    }


def _counts(result: Assessment) -> Record:
    confusion, interval = result.confusion.tolist(), list(result.interval)
    return {"rows": result.rows, "errors": result.errors, "confusion": confusion, "interval": interval}


def _two_class(findings: Findings, result: Assessment) -> Record | None:
    if (measures := result.two_class) is None:
        return None
    return {"positive": findings.positive} | {key: getattr(measures, key) for key in _TWO_CLASS_MEASURES}


def _functions(findings: Findings) -> Record:
    fit, model, is_pair = findings.fit, own_model(findings.analysis), len(findings.fit.classes) == 2
    raw = in_terms(fit.preparation, raw_coefficients(model)) if model else None
    function = pair_function(fit) if is_pair else None
    return {
        "eigenvalues": [_finite(value) for value in model.eigenvalues.tolist()] if model else None,
        "wilks_lambda": model.wilks_lambda if model else None,
        "terms": term_names(findings.analysis, fit),
        "scaling": (raw.weights + 0.0).tolist() if raw else None,
        "constants": (raw.constants + 0.0).tolist() if raw else None,
        "direction": (function.weights[:, 0] + 0.0).tolist() if function else None,
        "offset": 0.0 - float(function.constants[0]) if function else None,
        "criterion": _finite(model.criterion) if model and is_pair else None,
    }


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None
