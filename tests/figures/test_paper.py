"""An exported figure cuts nothing, keeps its text size, and says and shows all that the window does."""

import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from app.analysis.analysis import analyse
from app.bounds import Bounds
from app.document import study_edits
from app.errors import UserError
from app.figures.export import proof_of
from app.figures.marks import Label, Points
from app.scene.figure_settings import FigureSettings, Kind, Named, Titles
from app.scene.guidance import situation
from app.scene.view import Direction, Overlay
from app.text import i18n
from tests.figures.looking import of_kind, read_png, scene_of
from tests.figures.pages import exported, faults, proof, svg_texts, text_boxes, wordy_scene
from tests.figures.test_pictures import pixels_of
from tests.report.documents import case_analysis, study_analysis, ten_points

PAGES = [(85, None), (85, 70), (170, None), (170, 140), (85, 250), (320, 180), (300, 70)]
WORDY = {
    "plane": (Kind.PLANE, lambda: wordy_scene(pair=(1, 0))),
    "canonical": (Kind.PLANE, lambda: wordy_scene(3, overlays=frozenset(Overlay))),
    "directions": (Kind.PLANE, lambda: wordy_scene(2, 2, directions=frozenset(Direction))),
    "histogram": (Kind.HISTOGRAM, wordy_scene),
    "roc": (Kind.ROC, lambda: wordy_scene(2)),
    "confusion": (Kind.CONFUSION, lambda: wordy_scene(8, 3)),
    "loadings": (Kind.LOADINGS, wordy_scene),
    "criterion": (Kind.CRITERION, lambda: wordy_scene(2, 2)),
}
TITLE = "A title that is rather too long for one line of a figure in a single column"


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("name", WORDY)
def test_no_text_is_cut_or_lies_on_another(name, language):
    i18n.set_language(language)
    kind, make = WORDY[name]
    scene = make()
    for width, height in PAGES if language == "en" else PAGES[:2]:
        assert faults(proof(scene, kind=kind, width_mm=width, height_mm=height)) == [], (width, height)


@pytest.mark.parametrize("legend", ["above", "right", "below", None])
@pytest.mark.parametrize("name", ["plane", "roc"])
def test_a_title_and_a_legend_on_any_side_fit_one_column_at_the_chosen_size(name, legend):
    kind, make = WORDY[name]
    titles = (Titles(kind, TITLE, "Across", "Up"), Titles(Kind.LOADINGS, "Another figure's"))
    made = proof(make(), kind=kind, width_mm=85, text_points=7.5, legend=legend, titles=titles, greyscale=True)
    assert faults(made) == [] and made.sheet.text_points == 7.5
    said, frame = " ".join(svg_texts(made.file("svg"))), made.figure.plots[0].frame.box
    assert TITLE in said and "Across" in said and "Up" in said and "Another" not in said
    keys = made.sheet.page.keys(made.figure)
    places = {"right" if key.x > frame.right else "above" if key.y > frame.top else "below" for key in keys}
    assert places == {legend} - {None}


@pytest.mark.parametrize("histogram", ["axis", "below"])
@pytest.mark.parametrize("name", ["plane", "canonical", "directions"])
def test_classes_that_are_named_in_the_plot_are_whole_and_apart(name, histogram):
    scene = WORDY[name][1]()
    made = proof(scene, width_mm=85, legend="inside", histogram=histogram)
    said = "".join(svg_texts(made.file("svg"))).replace(" ", "")
    assert faults(made) == [] and all(style.name.replace(" ", "") in said for style in scene.document.classes)
    assert len(made.figure.plots) == 1 + (histogram == "below")
    listed = scene.document.classes[0].name in [entry.text for entry in made.figure.plots[0].axes.legend]
    assert listed == any("so it has a legend" in remark for remark in made.remarks)


def test_a_chosen_text_size_is_never_changed_and_an_automatic_one_is_reported():
    scene, small = wordy_scene(), {"width_mm": 85, "height_mm": 70}
    with pytest.raises(UserError, match="with text of 8 pt"):
        proof(scene, text_points=8, **small)
    made = proof(scene, **small)
    assert made.sheet.text_points < 8 and f"{made.sheet.text_points} pt" in made.remarks[0]
    assert (made := proof(scene, width_mm=85)).sheet.text_points == 8 and not made.remarks


def test_the_legend_names_every_one_of_many_classes():
    scene = wordy_scene(30)
    said = "".join(svg_texts(exported(scene, "svg", width_mm=85)))
    assert all(style.name in said for style in scene.document.classes)


@pytest.mark.parametrize("width", [85, 170])
def test_names_cover_neither_points_nor_each_other_and_those_left_out_are_counted(width):
    made = proof(scene_of(case_analysis("iris")), width_mm=width, named=Named.ALL)
    plot = made.figure.plots[0]
    (rows,), names = plot.swarm.batches, [label for label in of_kind(plot.marks, Label) if label.text.isdigit()]
    assert faults(made) == [] and len(names) > 40
    assert sum(int(remark.split()[0]) for remark in made.remarks) == 150 - len(names)
    places = dict(zip(map(str, rows.ids), np.column_stack([rows.x, rows.y]).tolist(), strict=True))
    assert all(label.place.tolist() == places[label.text] for label in names)
    pixels, frame = plot.frame.xy_pixels(rows.x, rows.y), plot.frame.box
    inside = [box for box in text_boxes(made).values() if frame.holds(*box.corners().T).all()]
    assert len(inside) >= len(names) and not any(box.count_contains(pixels) for box in inside)


def test_the_misclassified_or_the_selected_points_go_by_their_names():
    scene = scene_of(study_analysis("skulls.csv"))
    table, wrong = scene.document.table, scene.evaluation.misclassified.ids

    def written(**settings):
        return {label.text for label in of_kind(proof(scene, **settings).figure.plots[0].marks, Label)}

    def names(ids):
        return set(table.texts(0, table.rows.take(ids)).tolist())

    assert len(wrong) and written(named=Named.MISCLASSIFIED) - written() == names(wrong)
    chosen = scene.points.parts[0].ids[:3]
    assert written(named=Named.SELECTED, selected=(*chosen.tolist(), 10**9)) - written() == names(chosen)


@pytest.mark.parametrize(("width", "height"), PAGES)
def test_equal_aspect_holds_on_paper(width, height):
    made = proof(scene_of(ten_points(), equal_aspect=True), width_mm=width, height_mm=height)
    across, up = made.figure.plots[0].frame.pixel
    assert across == pytest.approx(up)


@pytest.mark.parametrize("case", ["more_columns_than_rows", "constant_column", "all_collinear", "identical_means"])
def test_the_figure_carries_the_windows_warnings(case):
    scene = scene_of(case_analysis(case))
    printed = " ".join(svg_texts(exported(scene, "svg", width_mm=85)))
    warnings = [
        part for part in re.split(r"(?<=\.) ", situation(scene)) if not part.startswith(("Add ", "Move ", "Try "))
    ]
    assert warnings[0] and all(warning in printed for warning in warnings)


@pytest.mark.parametrize("size", [(85, 250), (170, 140), (300, 60)])
def test_the_copied_figure_holds_a_point_from_each_corner_of_the_screen(hand, size):
    frame, before = hand.plane.frame, hand.session.scene.bounds
    left, right, bottom, top = frame.bounds
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    corners += 3 * frame.pixel * [[1, 1], [-1, 1], [-1, -1], [1, -1]]
    assert not before.holds(*corners.T).any()
    hand.session.set_view(overlays=frozenset(), directions=frozenset())
    for place in corners:
        hand.click(place)
    hand.session.set_view(figure=FigureSettings(Kind.PLANE, *size, dpi=96, histogram=None))
    hand.command("copy figure")
    image = QApplication.clipboard().image()
    figure = proof_of(hand.session.scene, frame.bounds).figure
    scale = image.width() / figure.area.width
    for x, y in figure.plots[0].frame.pixels(corners) * scale:
        assert image.pixelColor(int(x), image.height() - 1 - int(y)).name() == hand.session.document.classes[0].colour


def test_a_zoomed_view_stays_zoomed_but_without_a_screen_every_point_is_held():
    zoomed = Bounds(1, 5, 1, 5)
    scene = scene_of(ten_points(), bounds=zoomed, equal_aspect=False)
    (rows,) = scene.points.parts
    assert proof(scene, zoomed).figure.plots[0].frame.bounds == pytest.approx(zoomed, abs=0.1)
    assert proof(scene).figure.plots[0].frame.bounds.holds(rows.x, rows.y).all()


def test_threads_draw_at_once_and_get_the_same_files():
    scene, kinds = scene_of(case_analysis("iris")), ["png", "svg"] * 2
    alone = [exported(scene, kind, dpi=96) for kind in kinds[:2]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda kind: exported(scene, kind, dpi=96), kinds)) == alone * 2
    assert len(pixels_of(read_png(alone[0]), scene.document.classes[2].colour)[0]) > 300


def test_a_label_does_not_hide_the_marker_that_another_names():
    document = study_edits.use_features(study_analysis("patients.csv").document, (0, 1))
    made = proof(scene_of(analyse(document)), kind=Kind.CRITERION, width_mm=85)
    plot, boxes = made.figure.plots[0], {text.get_text(): box for text, box in text_boxes(made).items()}
    markers = plot.frame.pixels(np.array([label.place for label in of_kind(plot.marks, Label)]))
    assert len(markers) == 2 and not any(boxes[name].padded(2).count_contains(markers) for name in ("Fisher", "Means"))


@pytest.mark.parametrize("greyscale", [False, True])
def test_a_new_row_that_fits_no_class_is_marked(greyscale):
    scene = scene_of(study_analysis("skulls.csv"))
    plot = proof(scene, greyscale=greyscale).figure.plots[0]
    (diamonds,) = (mark for mark in of_kind(plot.marks, Points) if mark.symbol.marker == "D")
    assert diamonds.places.tolist() == scene.points.with_ids(np.array([124])).places.tolist()
    assert "Fits no class" in [entry.text for entry in plot.axes.legend]
