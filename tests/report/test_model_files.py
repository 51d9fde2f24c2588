"""Saving a model, and classifying with it alone."""

import csv
import json

import openpyxl
import pytest

from tests.documents import STUDIES
from tests.report.commands import RECIPES, predicted, read_rows, write_rows

SKULLS = STUDIES / "skulls.csv"


@pytest.fixture
def model(command, tmp_path):
    command.text(SKULLS, "--features", "length,jaw,sex", "--transform", "log", "-o", tmp_path / "m.fishermodel")
    return tmp_path / "m.fishermodel"


def classified(command, model, table):
    return list(csv.DictReader(command.text(model, table, name="classify").splitlines()))


@pytest.mark.parametrize("arguments", RECIPES)
def test_the_model_alone_says_what_the_study_does(command, tmp_path, arguments):
    name, *options = arguments.split()
    for output in ("m.fishermodel", "study.csv"):
        command.text(STUDIES / name, *options, "-o", tmp_path / output)
    shuffled = write_rows(tmp_path / "new.csv", [dict(reversed(row.items())) for row in read_rows(STUDIES / name)])
    pairs = zip(
        read_rows(tmp_path / "study.csv"), classified(command, tmp_path / "m.fishermodel", shuffled), strict=True
    )
    included = [(want, have) for want, have in pairs if predicted([want]) != [""]]
    assert len(included) >= 40
    for want, have in included:
        assert predicted([have]) == predicted([want])
        is_new = not want["held-out class"]
        for key in (key for key in have if key.startswith(("P(", "LD")) or (is_new and key == "typicality")):
            assert have[key] == want[key] or float(have[key]) == pytest.approx(float(want[key]), rel=1e-6, abs=1e-12)


def test_a_model_holds_no_rows(command, tmp_path, model):
    rows = read_rows(SKULLS)
    more = write_rows(tmp_path / "more.csv", [row | {"id": f"K{n}"} for n, row in enumerate(rows * 10)])
    command.text(more, "--features", "length,jaw,sex", "--transform", "log", "-o", tmp_path / "big.fishermodel")
    assert abs((tmp_path / "big.fishermodel").stat().st_size - model.stat().st_size) < 20
    assert not any(row[key] in model.read_text() for row in rows[:3] for key in ("id", "length"))


def test_new_rows_with_gaps_and_unseen_texts(command, tmp_path, model):
    table = tmp_path / "new.csv"
    table.write_text("name,JAW,sex,length\n=1+1,28,M,101\nb,,F,100\nc,28,X,101\nd,90,F,30\n")
    said = command.text(model, table, "-o", tmp_path / "out.xlsx", name="classify")
    assert "2 rows classified" in said and "1 row fits no class" in said and "not seen X in sex" in said
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in list(sheet.columns)[-1]] == ["fits no class", 0, None, None, 1]
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")


@pytest.mark.parametrize("written", ["{}", "{}%"])
def test_a_percentage_is_read_on_the_scale_of_the_fit(command, tmp_path, written):
    rows = [
        {"share": written.format(share), "class": "low" if share < 50 else "high"} for share in (21, 26, 34, 62, 67, 78)
    ]
    command.text(write_rows(tmp_path / "old.csv", rows), "-o", tmp_path / "m.fishermodel")
    new = write_rows(tmp_path / "new.csv", [{"name": "a", "share": "25%"}, {"name": "b", "share": "70%"}])
    assert predicted(classified(command, tmp_path / "m.fishermodel", new)) == ["low", "high"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("length,sex\n100,M\n101,F\n", "no column named jaw"),
        ("length,sex,jaw\n100,M,28\n101,F,0\n", "jaw has 0 or less (rows 3)"),
    ],
)
def test_a_table_that_does_not_suit_is_refused(command, tmp_path, model, content, cause):
    (tmp_path / "new.csv").write_text(content)
    assert cause in command.refusal(model, tmp_path / "new.csv", "-o", tmp_path / "out.csv", name="classify")
    assert not (tmp_path / "out.csv").exists()


def test_the_table_is_never_written_over(command, tmp_path, model):
    table = write_rows(tmp_path / "new.csv", read_rows(SKULLS))
    assert "input file" in command.refusal(model, table, "-o", table, name="classify")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2, "saved_by": "9.0"}, "later Fisher Lab (9.0)"),
        ({"version": "one"}, "damaged"),
        ({"format": "other"}, "not a Fisher Lab model"),
        ({"classes": ["a", "b"]}, "damaged"),
        ({"classes": ["a", "a", "b"]}, "classes"),
        ({"features": [{"name": "x", "values": None, "sizes": [1, 2]}]}, "damaged"),
        ({"label": "jaw"}, "damaged"),
        ({"predictor": {}}, "damaged"),
        ({"held_out": {"rows": 0, "errors": 0}}, "held_out.rows"),
    ],
)
def test_a_damaged_model_is_refused(command, model, change, cause):
    model.write_text(json.dumps(json.loads(model.read_bytes()) | change))
    assert cause in command.refusal(model, SKULLS, name="classify")


def test_a_model_that_is_cut_short_or_is_another_file_is_refused(command, model):
    model.write_bytes(model.read_bytes()[:500])
    for path in (model, SKULLS):
        assert "not a Fisher Lab model" in command.refusal(path, SKULLS, name="classify")


@pytest.mark.parametrize("heading", ["species", "Species"])
def test_a_tables_own_classes_fill_the_one_class_column(command, tmp_path, heading):
    rows = [{"x": k % 7 + 5 * (k % 2), "y": k % 5, "species": "ab"[k % 2]} for k in range(20)]
    command.text(write_rows(tmp_path / "fit.csv", rows), "-o", model := tmp_path / "m.fishermodel")
    new = write_rows(tmp_path / "new.csv", [{heading: own, "x": 1, "y": 2} for own in ("b", "", "other")])
    command.text(model, new, "-o", tmp_path / "out.csv", name="classify")
    found = read_rows(tmp_path / "out.csv")
    assert list(found[0])[:4] == ["x", "y", "species", "predicted class"]
    assert [(row["species"], row["predicted class"]) for row in found] == [("b", "a"), ("", "a"), ("other", "a")]
