import openpyxl
import pytest

from tests.report.commands import write_rows

ROWS = [{"x": k % 7 + 5 * (k % 2), "y": k % 5, "class": "ab"[k % 2]} for k in range(20)]


@pytest.fixture
def folder(tmp_path):
    write_rows(tmp_path / "t.csv", ROWS)
    book = openpyxl.Workbook()
    for row in (ROWS[0], *map(dict.values, ROWS)):
        book.active.append(list(row))
    book.save(tmp_path / "t.xlsx")
    lines = ["@relation t", "@attribute x real", "@attribute y real", "@attribute class {a,b}", "@data"]
    (tmp_path / "t.arff").write_text("\n".join([*lines, *("{x},{y},{class}".format(**row) for row in ROWS)]))
    return tmp_path


@pytest.mark.parametrize(
    "name, option, value",
    [
        ("t.csv", "--sheet", "Data"),
        ("t.csv", "--hidden", "skip"),
        ("t.xlsx", "--encoding", "cp932"),
        ("t.xlsx", "--separator", ";"),
        ("t.arff", "--header-row", "2"),
    ],
)
def test_an_option_that_the_file_has_no_use_for_is_named_and_changes_nothing(command, folder, name, option, value):
    note, model = f"{option} does nothing for this file, and was ignored.", folder / "m.fishermodel"
    plain, found = command.json(folder / name, "-o", model), command.json(folder / name, option, value)
    assert found == plain | {"notes": [*plain["notes"], note]}
    assert command.run("report", folder / name, option, value)[::2] == (0, f"fisher-lab: {note}\n")
    status, _out, err = command.run("classify", model, folder / name, option, value)
    assert status == 0 and note in err


def test_options_that_are_used_pass_in_silence(command, folder):
    for name, *options in (("t.csv", "--encoding=utf-8", "--separator=,"), ("t.xlsx", "--sheet=1", "--header-row=1")):
        assert command.run("report", folder / name, *options)[::2] == (0, "")


def test_the_language_option_also_governs_the_errors_of_other_options(command, folder):
    assert "指定" in command.refusal(folder / "t.csv", "--shrinkage", "3", "--language", "ja")


def test_checks_are_stated_where_the_output_has_no_place_for_them(command, folder):
    options = folder / "t.csv", "--test", folder / "t.xlsx", "--permutations", "19"
    found, text = command.json(*options), command.text(*options, "-o", folder / "m.fishermodel")
    assert f"Test set: {found['test']['errors']} of 20 wrong" in text and f"p = {found['permutation_p']:.3g} " in text
