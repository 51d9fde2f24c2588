from pathlib import Path

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QPlainTextEdit, QSpinBox, QTableView

from app.errors import UserError
from app.formats.tables import read_table
from app.ui.dialogs.import_dialog import ImportDialog

AWKWARD = Path(__file__).parents[1] / "formats" / "files" / "awkward"
TABLE = "colour,site,a,<b>b,year\nred,u,1.5,2,2020\nRed,v,2.5,1,2020\nblue,u,5,7,2021\nblue,v,6,9,2021\n"


@pytest.fixture
def opened(qtbot, tmp_path):
    def opened(source):
        if isinstance(source, bytes):
            (tmp_path / "table.csv").write_bytes(source)
            source = tmp_path / "table.csv"
        try:
            dialog = ImportDialog(source, read_table(source), "", None)
        except UserError as fault:
            dialog = ImportDialog(source, None, str(fault), None)
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return opened


def pick(box, value):
    row = max(box.findData(value), box.findText(value))
    assert row >= 0
    box.setCurrentIndex(row)


def toggle(qtbot, dialog, row):
    dialog.form.feature_list.setCurrentIndex(dialog.form.ticks.index(row))
    qtbot.keyClick(dialog.form.feature_list, Qt.Key.Key_Space)


def cell(dialog, row, column):
    return dialog.preview.model().index(row, column).data()


def test_it_shows_the_doubt_the_summary_and_the_rows(opened):
    dialog = opened(TABLE)
    assert "colour, site" in dialog.notice.text()
    assert dialog.notice.textFormat() == Qt.TextFormat.PlainText
    assert "4 rows used." in dialog.summary.toPlainText()
    assert [cell(dialog, 0, column) for column in range(5)] == ["red", "u", "1.5", "2", "2020"]
    assert dialog.preview.model().headerData(4, Qt.Orientation.Horizontal) == "year\n(not used)"
    assert not dialog.form.encoding_box.isVisible()


def test_accepting_waits_for_the_last_choice(opened, qtbot):
    dialog = opened(TABLE)
    pick(dialog.form.label_box, "site")
    toggle(qtbot, dialog, 1)
    toggle(qtbot, dialog, 3)
    with qtbot.waitSignal(dialog.accepted):
        qtbot.keyClick(dialog, Qt.Key.Key_Return)
    document = dialog.imported.document
    assert (document.label_name, document.feature_names) == ("site", ("<b>b", "year"))


def test_merging_is_offered_only_for_similar_labels(opened, qtbot):
    dialog = opened(TABLE)
    dialog.merge_box.click()
    qtbot.waitUntil(lambda: len(dialog.imported.document.classes) == 2)
    assert dialog.merge_box.isVisible()
    pick(dialog.form.label_box, "site")
    qtbot.waitUntil(lambda: not dialog.merge_box.isVisible())


def test_the_decimal_mark_changes_the_preview(opened, qtbot):
    dialog = opened("a;kind\n1,234;p\n2,500;q\n")
    assert cell(dialog, 0, 0) == "1.234"
    pick(dialog.form.decimal_box, ".")
    qtbot.waitUntil(lambda: cell(dialog, 0, 0) == "1234")
    assert not dialog.notice.isVisible()


def test_a_wrong_encoding_can_be_mended(opened, qtbot):
    dialog = opened("длина,вид\n1.5,p\n2,p\n3,q\n".encode("cp1251"))
    pick(dialog.form.encoding_box, "utf-8")
    qtbot.waitUntil(lambda: dialog.imported is None)
    assert not dialog.import_button.isEnabled()
    pick(dialog.form.encoding_box, "cp1251")
    qtbot.waitUntil(dialog.import_button.isEnabled)
    assert dialog.imported.names == ("длина", "вид")


def test_a_failed_read_shows_the_raw_rows_and_can_be_mended(opened, qtbot):
    dialog = opened(TABLE.replace(",", "|").replace("\n", ";\n").encode())
    assert "No column of numbers" in dialog.notice.text()
    qtbot.waitUntil(lambda: cell(dialog, 1, 0) == "red|u|1.5|2|2020")
    dialog.accept()
    assert dialog.isVisible()
    pick(dialog.form.separator_box, "|")
    qtbot.waitUntil(dialog.import_button.isEnabled)
    assert dialog.imported.document.feature_names == ("a", "<b>b")


def test_too_many_classes_can_be_mended(opened, qtbot):
    dialog = opened("a,label,site\n" + "".join(f"{i}.5,n{i},{'uv'[i % 2]}\n" for i in range(150)))
    qtbot.waitUntil(lambda: dialog.form.label_box.count() == 4)
    assert "Too many classes" in dialog.notice.text()
    pick(dialog.form.label_box, "site")
    qtbot.waitUntil(dialog.import_button.isEnabled)


def test_sheet_and_header_row(opened, qtbot, tmp_path):
    book = openpyxl.Workbook()
    for sheet, names in ((book.active, "abc"), (book.create_sheet("two"), "def")):
        for row in [list(names), list(names.upper()), [1.5, 2, "p"], [2, 1, "p"], [4, 7, "q"]]:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    dialog = opened(tmp_path / "book.xlsx")
    assert not dialog.form.separator_box.isVisible()
    pick(dialog.form.sheet_box, "two")
    dialog.form.header_box.setValue(2)
    qtbot.waitUntil(lambda: dialog.imported.names == tuple("DEF"))


def test_no_features_cannot_be_imported_and_escape_cancels(opened, qtbot):
    dialog = opened("a,kind\n1.5,p\n2,q\n")
    toggle(qtbot, dialog, 0)
    qtbot.waitUntil(lambda: not dialog.import_button.isEnabled())
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert (dialog.isVisible(), dialog.result()) == (False, QDialog.DialogCode.Rejected)


def test_it_fits_a_small_screen_and_names_its_controls(opened):
    dialog = opened(TABLE.replace("site", "long name " * 50).encode())
    assert dialog.width() <= 1300
    assert dialog.height() <= 680
    for kind in (QComboBox, QPlainTextEdit, QSpinBox, QTableView):
        assert all(control.accessibleName() for control in dialog.findChildren(kind))
    assert dialog.form.feature_list.accessibleName() and dialog.form.missing_field.accessibleName()


def fitted_rows(dialog):
    return dialog.imported and sum(dialog.imported.document.label_counts[:-1])


@pytest.mark.parametrize(
    ("name", "control", "guess", "rows", "other", "other_rows"),
    [
        ("samples-in-columns.csv", "shape_box", "transpose", 30, "rows", 0),
        ("one-sheet-per-class.xlsx", "shape_box", "stack", 45, "rows", 0),
        ("rows-hidden-by-filter.xlsx", "hidden_box", "skip", 42, "use", 56),
    ],
)
def test_the_likely_reading_is_preselected_and_can_be_changed(
    opened, qtbot, name, control, guess, rows, other, other_rows
):
    dialog = opened(AWKWARD / name)
    box = getattr(dialog.form, control)
    assert (dialog.notice.isVisible(), box.isVisible(), box.currentData(), fitted_rows(dialog)) == (
        True,
        True,
        guess,
        rows,
    )
    pick(box, other)
    qtbot.waitUntil(lambda: fitted_rows(dialog) == other_rows)
    assert box.currentData() == other
    pick(box, guess)
    qtbot.waitUntil(lambda: fitted_rows(dialog) == rows)


def test_a_missing_code_can_be_cleared_and_a_slip_is_not_imported(opened, qtbot):
    dialog = opened(AWKWARD / "minus-999-for-missing.csv")
    field = dialog.form.missing_field
    assert (field.text(), "45 rows used" in dialog.summary.toPlainText()) == ("-999", True)
    field.selectAll()
    qtbot.keyClicks(field, "x")
    assert not dialog.import_button.isEnabled()
    qtbot.keyClick(field, Qt.Key.Key_Backspace)
    qtbot.waitUntil(lambda: "50 rows used" in dialog.summary.toPlainText() and dialog.import_button.isEnabled())


def test_rounded_parts_can_be_left_as_written(opened, qtbot):
    dialog = opened(AWKWARD / "percentages-sum-to-100.csv")
    assert dialog.sum_box.isChecked() and cell(dialog, 0, 0) != "45.8"
    dialog.sum_box.click()
    qtbot.waitUntil(lambda: cell(dialog, 0, 0) == "45.8")
    assert dialog.sum_box.isVisible() and not dialog.sum_box.isChecked()


def test_other_roles_do_not_read_the_file_again(opened, qtbot, tmp_path):
    dialog = opened(TABLE.encode())
    (tmp_path / "table.csv").unlink()
    pick(dialog.form.label_box, "site")
    qtbot.waitUntil(lambda: dialog.imported.document.label_name == "site")
    toggle(qtbot, dialog, 0)
    qtbot.waitUntil(lambda: dialog.imported.document.feature_names == ("colour", "a", "<b>b"))


def test_a_column_that_the_import_added_is_not_offered_as_a_feature(opened):
    rows = [f"S{row // 3}_{row % 3 + 1},{'uv'[row // 24]},{row * 7 % 11}.5,{row * 5 % 13}.5" for row in range(48)]
    dialog = opened("\n".join(["sample,site,a,b", *rows]))
    assert "sample prefix" in dialog.imported.document.columns
    assert dialog.form.ticks.stringList() == ["a", "b"]
