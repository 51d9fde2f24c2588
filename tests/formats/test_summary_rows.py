import numpy as np
import pytest

from app.formats.tables import read_table

BLOCKS = dict(zip("ab", np.random.default_rng(0).normal(20, 3, size=(2, 8, 3)).round(1), strict=True))
STATISTICS = {"mean": np.mean, "sd": np.std, "sum": np.sum}


def read(lines, header="id,species,x,y,z"):
    return read_table("\n".join([header, *(",".join(map(str, line)) for line in lines)]))


def with_summaries(under_each, at_the_end=(), digits=2):
    def summaries(rows, name, block):
        for first, second, kind in rows:
            yield [first.format(name), second.format(name), *STATISTICS[kind](block, axis=0).round(digits)]

    for rank, (name, block) in enumerate(BLOCKS.items()):
        yield from ([8 * rank + place + 1, name, *row] for place, row in enumerate(block))
        yield from summaries(under_each, name, block)
    yield from summaries(at_the_end, "", np.vstack([*BLOCKS.values()]))


@pytest.mark.parametrize("digits", [0, 2, 15])
@pytest.mark.parametrize(
    "under_each, at_the_end",
    [
        ([("", "Mean", "mean")], []),
        ([("Mean", "{}", "mean"), ("S.D.", "{}", "sd")], []),
        ([("", "平均", "mean"), ("", "標準偏差", "sd")], [("", "総計", "sum")]),
        ([("", "{} Total", "sum")], [("", "Grand Total", "sum")]),
        ([("", "{} 集計", "sum")], []),
        ([], [("", "Mean", "mean"), ("", "Std. Dev.", "sd"), ("", "SE", "sd")]),
    ],
)
def test_statistics_under_each_class_are_no_rows_and_no_classes(under_each, at_the_end, digits):
    imported = read(with_summaries(under_each, at_the_end, digits))
    document = imported.document
    assert [style.name for style in document.classes] == ["a", "b"] and document.feature_names == ("x", "y", "z")
    assert (document.rows.joined().values[:, document.features] == np.vstack([*BLOCKS.values()])).all()
    assert any("totals or averages" in sentence for sentence in imported.summary)


@pytest.mark.parametrize("names", [("Good", "Fair", "Poor", "Average"), ("SD", "ND", "N", "SE"), ("Max", "Mean")])
@pytest.mark.parametrize("seed", range(5))
def test_classes_with_the_names_of_statistics_stay(names, seed):
    random = np.random.default_rng(seed)
    lines = [[place, names[place % len(names)], *random.integers(1, 6, 3)] for place in range(40)]
    document = read(lines).document
    assert len(document.rows) == 40 and {style.name for style in document.classes} == set(names)


@pytest.mark.parametrize("separator", ["|", " | "])
def test_bars_separate_cells_unless_they_lie_in_ids(separator):
    lines = [["id", "species", "x", "y", "z"], *with_summaries([])]
    barred = read_table("\n".join(separator.join(map(str, line)) for line in lines))
    assert barred.names == tuple(lines[0]) and barred.document.feature_names == ("x", "y", "z")
    assert read([f"sp|P{first}|q", *rest] for first, *rest in lines[1:]).names == barred.names
