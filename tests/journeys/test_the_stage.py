"""Turning the axis, choosing views, playing animations and using a trackpad, in the real window."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel

from app.document import edits
from app.figures.marks import Arrow, Label, Points
from app.formats.project.reading import load_project
from app.formats.project.writing import save_project
from app.scene.view import Direction, Overlay, Space
from tests.driving import NO_BUTTON, NO_KEY, wait_until
from tests.figures.looking import of_kind
from tests.journeys.checks import assert_axis_is_drawn, assert_fit_is_drawn, assert_picture_is_fresh, fitted_rows


@pytest.fixture
def plot(hand):
    return hand.window.workspace.plot


def marks(hand, kind):
    return of_kind(hand.plane.shown().plots[0].marks, kind)


def errors_along(hand, direction):
    X, y = fitted_rows(hand.session.document)
    scores = X @ direction
    first, second = scores[y == 0].mean(), scores[y == 1].mean()
    return int(np.count_nonzero((abs(scores - second) < abs(scores - first)) != y))


def choose(hand, button, text):
    button.menu().aboutToShow.emit()
    next(action for action in button.menu().actions() if action.text().startswith(text)).trigger()
    hand.settle()


def test_the_first_screen_shows_that_the_means_alone_fail(hand):
    cards, (X, y) = hand.tab("result").directions, fitted_rows(hand.session.document)
    wrong = errors_along(hand, X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))
    assert wrong > 10 and cards.title.text() == "Far-apart means are not enough"
    assert [cards.cards[each].note.text() for each in (Direction.MEANS, Direction.FISHER)] == [
        f"{wrong} wrong",
        "0 wrong",
    ]
    hand.push(cards.histograms[Direction.MEANS])
    assert len(hand.session.scene.evaluation.misclassified) == wrong


def test_dragging_w_turns_it_and_a_click_brings_fishers_back(hand, plot):
    document, direction = hand.session.document, np.array([math.cos(math.radians(110)), math.sin(math.radians(110))])
    assert not plot.bar.back.isVisible()
    hand.turn_axis(110)
    wrong = errors_along(hand, direction)
    assert_axis_is_drawn(hand, hand.plane.theme.directions[Direction.YOURS], direction)
    (rings,) = [mark for mark in marks(hand, Points) if mark.symbol.edge == hand.plane.theme.wrong]
    assert len(rings.places) == wrong and any(label.text.endswith(f"{wrong} wrong") for label in marks(hand, Label))
    hand.push(plot.bar.back)
    assert_fit_is_drawn(hand)
    assert hand.session.document is document and hand.session.history.undo_label is None


@pytest.mark.parametrize("tool", ["add", "brush", "cloud", "move"])
def test_a_drag_on_the_shaft_turns_the_axis_with_any_tool(hand, tool):
    hand.command(tool)
    document, (arrow,) = hand.session.document, marks(hand, Arrow)
    start = 0.2 * arrow.start + 0.8 * arrow.end
    hand.drag(start, start + np.array([-1, 2]))
    assert hand.session.document is document and hand.session.scene.chosen is Direction.YOURS


def test_a_drag_on_the_words_by_the_handle_turns_the_axis_too(hand):
    document, (words,) = hand.session.document, [label for label in marks(hand, Label) if "drag" in label.text]
    start = words.place + words.offset * hand.plane.frame.pixel
    hand.drag(start, start + np.array([-1, 3]))
    assert hand.session.document is document and hand.session.scene.chosen is Direction.YOURS


def test_a_click_on_the_shaft_adds_a_point_but_one_on_the_handle_does_not(hand):
    hand.click(hand.axis_handle())
    assert len(hand.session.document.rows) == 200
    hand.click(marks(hand, Arrow)[0].start)
    assert len(hand.session.document.rows) == 201 and hand.session.scene.chosen is Direction.FISHER


def test_a_hidden_fishers_direction_is_not_given_away(hand, plot):
    hand.session.set_view(directions=frozenset({Direction.YOURS}), projected=Direction.YOURS)
    cards = hand.tab("result").directions
    assert not cards.cards[Direction.FISHER].isVisible() and not plot.bar.back.isVisible()
    assert not hand.window.commands.actions["sweep"].isEnabled()
    assert "Fisher" not in [label.text for label in of_kind(cards.curve.shown().plots[0].marks, Label)]
    panel = hand.tab("compare")
    assert panel.criteria[Direction.FISHER].text() == panel.errors[Direction.FISHER].text() == "?"
    assert not any("°" in label.text() for label in panel.findChildren(QLabel))


@pytest.mark.parametrize("example", ["tutorial", "wine.csv"])
def test_every_entry_of_the_show_menu_changes_the_picture(hand, plot, example):
    hand.command(example)
    if example == "tutorial":
        hand.command("undo")
        hand.session.apply(
            "",
            edits.reshape_cloud(hand.session.document, hand.session.document.clouds[0], np.array([2.0, 2]), np.eye(2)),
        )
    else:
        hand.session.set_view(pair=(0, 1))
    hand.settle()
    plot.bar.overlays.menu().aboutToShow.emit()
    texts = [action.text() for action in plot.bar.overlays.menu().actions() if action.isCheckable()]
    assert len(texts) > 8 and ("Loading arrows" not in texts)
    for text in set(texts) - {"Misclassified"} if example != "tutorial" else texts:
        before, view = hand.picture(), hand.session.view
        choose(hand, plot.bar.overlays, text)
        assert (hand.picture() != before).any(), text
        hand.session.animate(view, is_moving=False)
        hand.settle()


def test_the_choosers_give_any_pair_and_the_project_keeps_it(hand, plot, tmp_path):
    hand.command("wine.csv")
    axes, X = plot.bar.axes, fitted_rows(hand.session.document)[0]
    axes.across.activated.emit(axes.across.findText("PC3"))
    hand.settle()
    standard = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    components, (rows,) = standard @ np.linalg.svd(standard)[2].T, hand.session.scene.points.parts
    assert abs(rows.x) == pytest.approx(abs(components[:, 2])) and abs(rows.y) == pytest.approx(abs(components[:, 0]))
    assert axes.up.currentText() == "PC1" and not plot.bar.scores.isVisible()
    save_project(tmp_path / "saved", hand.session.document, hand.session.view)
    assert load_project(tmp_path / "saved")[1] == hand.session.view


def test_fitted_and_held_out_are_one_click_apart_and_the_plane_keeps_its_place(hand, plot):
    hand.command("wine.csv")
    place = hand.plane.geometry()
    for scores, wrong in (("held-out", 2), ("fitted", 0)):
        hand.push(plot.bar.scores.buttons[scores])
        assert len(hand.session.scene.evaluation.misclassified) == wrong and hand.plane.geometry() == place


def test_turning_the_cloud_shows_less_of_the_separation_than_fishers_view(hand, plot):
    hand.command("wine.csv")
    hand.push(plot.bar.turn)
    document, bounds = hand.session.document, hand.session.view.bounds
    assert hand.session.scene.separation == pytest.approx(1)
    hand.drag((0, 0), (1, 0.5), (3, 2))
    assert 0.1 < hand.session.scene.separation < 0.9 and hand.session.view.bounds == bounds
    assert hand.session.document is document and hand.session.view.space is Space.TURNED
    assert_picture_is_fresh(hand)


def test_the_sweep_can_be_scrubbed_and_ends_on_fishers_direction(hand, plot):
    hand.command("sweep")
    criteria = []
    for share in (0, 40, 80):
        plot.scrubber.slider.setValue(share)
        criteria.append(hand.session.scene.rule(hand.session.scene.chosen).criterion)
    assert criteria == sorted(set(criteria)) and plot.scrubber.isVisible()
    plot.scrubber.slider.setValue(100)
    hand.keys("Esc")
    assert not plot.scrubber.isVisible()
    assert_fit_is_drawn(hand)


def test_whitening_ends_with_round_classes_and_goes_back(hand):
    hand.command("whiten")
    scatter = sum(moments.scatter for moments in hand.session.scene.placed_moments.values())
    assert scatter / scatter[0, 0] == pytest.approx(np.eye(2), abs=1e-9)
    hand.command("whiten")
    assert hand.session.scene.projection.is_plain


@pytest.mark.parametrize("name", ["fall", "sweep", "whiten"])
def test_a_click_during_an_animation_stops_it_and_adds_its_point_at_once(hand, plot, name):
    hand.command("animations")
    hand.window.commands.actions[name].trigger()
    wait_until(lambda: plot.player.position > 0)
    hand.press((8, 5))
    added = hand.session.scene.points.with_ids(np.array([201]))
    assert added.places == pytest.approx(np.array([[8, 5]])) and not plot.player.is_playing
    hand.release((8, 5))
    hand.settle()
    assert len(hand.session.document.rows) == 201 and hand.session.scene.chosen is Direction.FISHER


def test_one_view_turns_into_another_from_where_its_points_were(hand, plot):
    def on_screen():
        (rows,) = hand.plane.shown().plots[0].swarm.batches
        return hand.plane.frame.xy_pixels(rows.x, rows.y)

    hand.command("iris.csv")
    before = on_screen()
    hand.session.set_view(pair=(0, 1), overlays=frozenset({Overlay.ELLIPSES}))
    hand.settle()
    after = on_screen()
    hand.command("replay")
    plot.scrubber.slider.setValue(50)
    assert on_screen() == pytest.approx((before + after) / 2)
    hand.command("animations")
    hand.session.set_view(pair=None)
    assert plot.player.is_playing
    wait_until(lambda: plot.player.animation is None)
    assert_picture_is_fresh(hand)


def scroll(hand, pixels, phase, keys=NO_KEY):
    at = hand.position((0, 0))
    event = QWheelEvent(at, at, QPoint(*pixels), 2 * QPoint(*pixels), NO_BUTTON, keys, phase, False)
    QApplication.sendEvent(hand.plane, event)


def test_two_fingers_pan_and_their_momentum_dies_away(hand):
    before, width = hand.position((0, 0)), hand.plane.frame.bounds.width
    scroll(hand, (30, -20), Qt.ScrollPhase.ScrollUpdate)
    assert (hand.position((0, 0)) - before).toTuple() == pytest.approx((30, -20))
    for _event in range(200):
        scroll(hand, (60, 0), Qt.ScrollPhase.ScrollMomentum)
    assert 60 < (hand.position((0, 0)) - before).x() <= 151 and hand.plane.frame.bounds.width == pytest.approx(width)


def test_a_pinch_zooms_about_the_fingers(hand):
    at, width = hand.position((2, 3)), hand.plane.frame.bounds.width
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(hand.plane, QNativeGestureEvent(kind, device, 2, at, at, at, 0.25, QPointF()))
    assert hand.plane.frame.bounds.width == pytest.approx(width / 1.25)
    assert hand.position((2, 3)).toTuple() == pytest.approx(at.toTuple())
    scroll(hand, (0, 60), Qt.ScrollPhase.ScrollUpdate, Qt.KeyboardModifier.ControlModifier)
    assert hand.plane.frame.bounds.width == pytest.approx(width / 1.25 / 1.2)


def test_marks_grow_with_a_large_window(hand):
    assert hand.plane.magnification == 1
    hand.window.resize(2560, 1400)
    hand.settle()
    hand.click((8, 5))
    assert hand.plane.magnification > 1.4
    assert fitted_rows(hand.session.document)[0][-1] == pytest.approx([8, 5])


def test_a_new_row_that_fits_no_class_is_marked(hand):
    hand.command("iris.csv")
    document = hand.session.document
    hand.session.apply("", edits.add_points(document, np.array([[5.0, 9, 4, 0.2], [5, 3.4, 1.5, 0.2]]), -1))
    hand.session.fit_view()
    wait_until(lambda: len(hand.session.misfits))
    (label,) = [label for label in marks(hand, Label) if label.text == "fits no class"]
    assert label.place == pytest.approx(hand.session.scene.evaluation.new_rows.places[0])


def test_two_such_rows_close_together_share_their_words(hand):
    hand.command("iris.csv")
    rows = np.array([[5.0, 9, 4, 0.2], [5.05, 9, 4.05, 0.2]])
    hand.session.apply("", edits.add_points(hand.session.document, rows, -1))
    hand.session.fit_view()
    wait_until(lambda: len(hand.session.misfits))
    assert [len(points.places) for points in marks(hand, Points) if points.symbol.marker == "D"] == [2]
    assert [label.text for label in marks(hand, Label)].count("fits no class") == 1
