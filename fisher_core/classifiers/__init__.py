"""List the classifiers by name. A new one is a file that follows `protocol` and `method`, and a line here."""

from fisher_core.classifiers import kernel, least_squares, logistic, nearest_mean, quadratic
from fisher_core.classifiers.method import Method, has_few_rows
from fisher_core.lda.model import fit_settled

CLASSIFIERS: dict[str, Method] = {
    "fisher": Method(from_moments=fit_settled, takes_shrinkage=True),
    "quadratic": Method(
        from_moments=quadratic.fit_moments,
        takes_shrinkage=True,
        is_too_sure=quadratic.is_too_sure,
        shrunk_evidence=quadratic.shrunk_evidence,
        leaving_out=quadratic.leaving_out,
        curved=quadratic.Quadratic,
    ),
    "logistic": Method(from_rows=logistic.fit_rows, is_too_sure=has_few_rows),
    "least-squares": Method(
        from_moments=least_squares.fit_moments, has_probabilities=False, leaving_out=least_squares.leaving_out
    ),
    "nearest-mean": Method(
        from_moments=nearest_mean.fit_moments, is_too_sure=has_few_rows, leaving_out=nearest_mean.leaving_out
    ),
    "kernel": Method(
        from_rows=kernel.fit_rows, tempers_itself=True, is_too_sure=has_few_rows, curved=kernel.KernelFisher
    ),
}
