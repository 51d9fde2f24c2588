"""Preparing a figure in the window, keeping its settings, and getting the same from the command line."""

import json
import zipfile

import pytest
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from app.cli.report import run
from app.document import study_edits
from app.formats.project import load_project, save_project
from app.scene.figure_settings import FigureSettings, Kind
from app.scene.view import Overlay, View
from app.ui.dialogs.figure.dialog import FigureDialog
from tests.documents import STUDIES
from tests.driving import wait_until
from tests.figures.pages import svg_texts
from tests.report.documents import ten_points


@pytest.fixture
def export(hand, monkeypatch, choose_file, tmp_path):
    """Export a figure of the iris table, after doing something in the dialog."""
    hand.command("iris.csv")

    def export(name, act=lambda _dialog: None, answer=QDialog.DialogCode.Accepted):
        def use(dialog):
            dialog.show()
            act(dialog)
            wait_until(lambda: not dialog.job.is_busy)
            dialog.done(answer)
            return answer

        monkeypatch.setattr(FigureDialog, "exec", use)
        path = choose_file(tmp_path / name)
        hand.command("export")
        return path

    return export


def choose(dialog, box, text):
    place = box.findText(text)
    assert place >= 0
    box.setCurrentIndex(place)
    box.activated.emit(place)
    wait_until(lambda: not dialog.job.is_busy)


def test_settings_are_work_to_save_and_report_makes_the_same_figure_of_the_project(hand, export, choose_file, tmp_path):
    def prepare(dialog):
        choose(dialog, dialog.page.preset, "One column")
        choose(dialog, dialog.content.axes.across, "PC2")
        choose(dialog, dialog.content.named, "Misclassified points")
        QTest.keyClicks(dialog.content.titles[0], "Three irises")
        dialog.content.greyscale.click()
        dialog.content.overlays[Overlay.HULLS].click()

    project = choose_file(tmp_path / "iris.fisher")
    hand.command("save")
    export("usual.svg")
    export("never.svg", prepare, QDialog.DialogCode.Rejected)
    assert not hand.session.history.current.is_unsaved and not (tmp_path / "never.svg").exists()
    figure = export("mine.svg", prepare).read_bytes()
    assert hand.session.history.current.is_unsaved and Overlay.HULLS in hand.session.view.overlays
    said = svg_texts(figure)
    assert "Three irises" in said and any(text.startswith("PC2 (") for text in said) and b'width="240.94' in figure
    hand.command("save")
    assert not hand.session.history.current.is_unsaved
    assert run([str(project), "-o", str(tmp_path / "again.svg")]) == 0
    assert (tmp_path / "again.svg").read_bytes() == figure


def test_the_dialog_offers_what_applies_previews_it_and_refuses_a_page_that_cannot_be(export):
    def explore(dialog):
        kind, page = dialog.content.kind, dialog.page
        assert [kind.itemData(place) for place in range(kind.count())] == [
            "plane",
            "histogram",
            "confusion",
            "loadings",
        ]
        assert dialog.minimumSizeHint().width() <= 1000 and dialog.minimumSizeHint().height() <= 560
        choose(dialog, page.preset, "Slide")
        plane = dialog.preview.picture
        assert plane.width() / plane.height() == pytest.approx(16 / 9, abs=0.01)
        choose(dialog, kind, "Confusion matrix")
        assert dialog.preview.picture != plane and not dialog.content.named.isVisible()
        for field, text, reason in ((page.width_mm, "wide", "40 to 1000 mm"), (page.text_points, "72", "does not fit")):
            before = field.text()
            field.setText(text)
            wait_until(lambda: not dialog.job.is_busy)
            assert reason in dialog.status.text() and not dialog.save.isEnabled()
            field.setText(before)
        assert dialog.save.isEnabled()

    with Image.open(export("matrix.tif", explore)) as picture:
        assert (picture.format, picture.size) == ("TIFF", (3780, 2126))


def test_the_selected_points_are_named_and_stay_named(hand, export):
    hand.session.set_tool_state(selection=hand.session.document.rows.chunks[0].ids[[41, 131]])
    names = set(map(str, hand.session.tool_state.selection))
    first = export("first.svg", lambda dialog: choose(dialog, dialog.content.named, "Selected points")).read_bytes()
    hand.keys("Esc")
    assert not len(hand.session.tool_state.selection)
    assert names < set(svg_texts(first)) and names < set(svg_texts(export("second.svg").read_bytes()))


@pytest.mark.parametrize("kind", Kind)
def test_report_writes_each_figure_at_its_size(kind, tmp_path):
    options = f"--figure {kind} --width 85 --height 70 --dpi 127 --greyscale --text-size 7".split()
    assert run([str(STUDIES / "rings.csv"), *options, "-o", str(tmp_path / "f.png")]) == 0
    with Image.open(tmp_path / "f.png") as picture:
        assert (picture.size, picture.mode) == ((425, 350), "L")


@pytest.mark.parametrize(
    ("options", "name", "reason"),
    [
        ("--figure roc", "f.pdf", "needs two classes, and there are 3"),
        ("--figure pie", "f.pdf", "confusion"),
        ("--width 5", "f.pdf", "from 40 to 1,000"),
        ("--width 85", "f.html", "--width needs -o"),
        ("--width 85 --height 40 --text-size 14", "f.eps", "does not fit"),
    ],
)
def test_report_refuses_in_one_line_and_writes_nothing(options, name, reason, tmp_path, capsys):
    assert run([str(STUDIES / "iris.csv"), *options.split(), "-o", str(tmp_path / name)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert reason in line and not (tmp_path / name).exists()


@pytest.mark.parametrize("damage", [{"width_mm": -1}, {"dpi": "many"}, {"kind": "pie"}, {"selected": [10**30]}])
def test_unusable_settings_in_a_project_take_their_defaults(damage, tmp_path):
    save_project(good := tmp_path / "good.fisher", ten_points().document, View(figure=FigureSettings(greyscale=True)))
    with zipfile.ZipFile(good) as source, zipfile.ZipFile(bad := tmp_path / "bad.fisher", "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".json"):
                (manifest := json.loads(content))["view"]["figure"] |= damage
                content = json.dumps(manifest)
            target.writestr(name, content)
    assert load_project(good)[1].figure.greyscale and load_project(bad)[1].figure == FigureSettings()


def test_a_plot_without_features_can_be_exported(hand, export):
    hand.session.attempt("", study_edits.use_features, [])
    hand.settle()
    assert any("feature" in text for text in svg_texts(export("plot.svg").read_bytes()))
