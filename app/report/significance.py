"""Write the report's sections on eigenvalues and tests."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from app.report.coefficients import axis_names
from app.report.findings import Findings
from app.report.functions import own_model
from app.report.sections import Cell, PValue, Section, Share, Table, labelled_table
from app.text.i18n import _
from fisher_core import Model, Undefined
from fisher_core.significance import (
    ChiSquare,
    FTest,
    box_m_of_moments,
    canonical_correlations,
    class_distances,
    distance_tests,
    feature_tests,
    rao_f,
    wilks_tests,
)
from fisher_core.tails import f_tails

_MOST_EXACT_TAILS = 100  # the p values of a longer table are found together, to about eight figures


def distance_sections(findings: Findings) -> Iterator[Section]:
    model, names = findings.analysis.model, findings.analysis.class_names
    if model is None:
        return
    squared, tests = class_distances(model).tolist(), distance_tests(model)
    rows: list[list[Cell]] = [
        [f"{names[j]} – {names[k]}", squared[j][k], *cells]
        for (j, k), cells in zip(tests, _f_rows([*tests.values()]), strict=True)
    ]
    yield Section(
        _("Distances between classes"),
        _("D² is the squared Mahalanobis distance between two class means, without shrinkage. The p values are not "
          "adjusted for the number of pairs."),
        Table([_("Classes"), "D²", *_f_headers("")[1:]], rows),
        [*_reasons(tests.values()), *_cautions(findings)],
    )  # fmt: skip


def _cautions(findings: Findings) -> Iterator[str]:
    if findings.fit.recipe.select:
        yield _("The features were selected for separating these rows, so the p values are too small.")
    if findings.is_grouped:
        yield _("The tests take the rows as independent, so with groups the p values are too small.")


def significance_sections(findings: Findings) -> Iterator[Section]:
    if (model := own_model(findings.analysis)) is None:
        return
    yield _eigenvalues(model)
    wilks = _wilks(model)
    yield replace(wilks, remarks=[*wilks.remarks, *_cautions(findings)])
    overall = rao_f(model)
    yield Section(
        _("Rao's F"),
        _("Wilks' lambda of all the axes as an F test: a small p says that the class means differ."),
        None if isinstance(overall, Undefined) else Table(_f_headers(_("Test")), [[_("Rao"), *_f_rows([overall])[0]]]),
        [*_reasons([overall]), *_cautions(findings)],
    )
    tests = feature_tests(model)
    yield Section(
        _("Each feature on its own"),
        _("A one-way analysis of variance for each feature: the larger F, the better it separates the classes alone."),
        labelled_table(_f_headers(_("Feature")), findings.analysis.prepared_names, _f_rows(tests)),
        _reasons(tests),
    )
    yield _box_m(model)


def _eigenvalues(model: Model) -> Section:
    shares, axes, remarks = model.shares, axis_names(len(model.eigenvalues)), []
    parts: list[Cell] = [Undefined.NO_SPREAD] * len(axes) if shares is None else [*map(Share, shares)]
    if shares is None:
        remarks.append(_("An axis that separates perfectly has an infinite eigenvalue, so there are no percentages."))
    if model.shrinkage:
        remarks.append(_("The eigenvalues and coefficients use the shrunk scatter. The tests do not."))
    return Section(
        _("Eigenvalues"),
        _("An eigenvalue is the scatter between classes over that within them along an axis: larger separates better."),
        labelled_table(
            [_("Axis"), _("Eigenvalue"), _("% of variance"), _("Canonical correlation")],
            axes,
            zip(model.eigenvalues.tolist(), parts, canonical_correlations(model).tolist(), strict=True),
        ),
        remarks,
    )


def _wilks(model: Model) -> Section:
    tests = wilks_tests(model)
    axes = axis_names(len(tests))
    return Section(
        _("Wilks' lambda"),
        _("Lambda is the part of the scatter that the classes leave unexplained; a small p says that these axes "
          "separate more than chance would."),
        labelled_table(
            [_("Axes"), "Λ", "χ²", _("df"), "p"],
            [*(f"{axis}–{len(axes)}" for axis in axes[:-1]), axes[-1]],
            ([wilks.value, *_chi_square_cells(wilks.test)] for wilks in tests),
        ),
        _reasons(wilks.test for wilks in tests),
    )  # fmt: skip


def _box_m(model: Model) -> Section:
    box, table = box_m_of_moments(model.moments), None
    if box.statistic is not None:
        table = Table([_("Test"), "M", "χ²", _("df"), "p"], [[_("Box"), box.statistic, *_chi_square_cells(box.test)]])
    too_few = _("Not defined: every class needs more rows than there are features.")
    return Section(
        _("Box's M"),
        _("A small p says that the classes' covariances differ, so a curved boundary may do better; with many rows "
          "even a slight difference gives one."),
        table,
        [too_few] if box.test is Undefined.TOO_FEW_ROWS else _reasons([box.test]),
    )  # fmt: skip


def _f_headers(first: str) -> list[str]:
    return [first, "F", _("df 1"), _("df 2"), "p"]


def _f_rows(tests: Sequence[FTest | Undefined]) -> list[list[Cell]]:
    """Return the cells of tests that all have the same degrees of freedom."""
    known = [test for test in tests if isinstance(test, FTest)]
    first, second = (known[0].numerator_freedom, known[0].denominator_freedom) if known else (0, 0)
    if len(known) > _MOST_EXACT_TAILS:
        tails = iter(f_tails([test.value for test in known], first, second).tolist())
    else:
        tails = (test.p for test in known)
    freedoms = [int(value) if value == int(value) else value for value in (first, second)]
    return [
        [test, "", "", ""] if isinstance(test, Undefined) else [test.value, *freedoms, PValue(next(tails))]
        for test in tests
    ]


def _chi_square_cells(test: ChiSquare | Undefined) -> list[Cell]:
    return [test, "", ""] if isinstance(test, Undefined) else [test.value, test.freedom, PValue(test.p)]


def _reasons(results: Iterable[object]) -> list[str]:
    sentences = {
        Undefined.NO_SPREAD: _("There is no test where the classes have no spread to compare their means with."),
        Undefined.CONSTANT: _("A constant feature has nothing to test."),
        Undefined.TOO_FEW_ROWS: _("Not defined: there are too few rows for this many features and classes."),
        Undefined.SINGULAR_CLASS: _(
            "Not defined: within a class, a feature is constant or follows from the others (a singular covariance)."
        ),
    }
    return list(dict.fromkeys(sentences[result] for result in results if isinstance(result, Undefined)))
