"""Among many points a gesture's frames leave out what cannot be seen or afforded, and its end is exact."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PySide6.QtCore import QEvent
from PySide6.QtGui import QFocusEvent, QImage
from PySide6.QtWidgets import QApplication

from app.document import edits
from app.document.document import Document
from app.figures.painters.layers import Layers
from app.scene.handles import cloud_handles
from app.scene.view import Direction, Overlay, View
from app.session.work import Work
from app.tools import sweep
from tests.journeys.checks import assert_fit_is_fresh, assert_picture_is_fresh

EMPTY_PLACE = np.array([-1.0, 4.6])


def open_points(hand, count, view=None):
    random, labels = np.random.default_rng(3), np.arange(count) % 2
    points = random.normal(size=(count, 2)).clip(-3.5, 3.5) + np.outer(2 * labels - 1, [2, 0])
    document = edits.add_points(Document(), [*points, (0, 5.5)], [*labels, 0])
    hand.session.open("", document, Work("", document), view or View())
    hand.settle()


def on_screen(hand):
    """These are the pixels that were sent to the window, and not a new painting of it."""
    corner = hand.plane.mapTo(hand.window, hand.plane.rect().topLeft())
    whole = hand.window.screen().grabWindow(hand.window.winId()).toImage()
    image = whole.copy(hand.plane.rect().translated(corner)).convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def shows_point_at(hand, place):
    at, colour = hand.position(place).toPoint(), 255 * np.array(to_rgb(hand.session.document.classes[0].colour))
    return abs(on_screen(hand)[at.y() - 3 : at.y() + 4, at.x() - 3 : at.x() + 4] - colour).max(axis=2).min() < 30


@pytest.fixture
def full_drawings(monkeypatch):
    drawn, draw = [], Layers.draw
    monkeypatch.setattr(Layers, "draw", lambda layers, figure: drawn.append(figure) or draw(layers, figure))
    return drawn


@pytest.mark.parametrize("count", [11_000, 80_000])
@pytest.mark.parametrize("magnification", [1, 1.5])
def test_a_press_shows_its_point_and_the_release_is_exact(hand, full_drawings, count, magnification):
    hand.plane.magnify(magnification)
    open_points(hand, count)
    before = on_screen(hand)
    assert not shows_point_at(hand, EMPTY_PLACE)
    full_drawings.clear()
    hand.press(EMPTY_PLACE)
    assert shows_point_at(hand, EMPTY_PLACE) and not full_drawings
    assert 0 < (on_screen(hand) != before).any(axis=2).sum() < 200
    hand.release(EMPTY_PLACE)
    hand.settle()
    assert_picture_is_fresh(hand)


def test_a_dragged_point_leaves_no_trail_and_escape_takes_it_away(hand):
    open_points(hand, 80_000)
    before, path = on_screen(hand), EMPTY_PLACE + np.outer(range(4), [-0.4, 0])
    hand.press(path[0])
    for place in path[1:]:
        hand.move(place)
        QApplication.processEvents()
    assert [shows_point_at(hand, place) for place in path] == [False, False, False, True]
    hand.keys("Esc")
    assert (on_screen(hand) == before).all()


def test_a_point_that_sways_the_fit_has_it_drawn_at_once(hand, full_drawings):
    open_points(hand, 80_000)
    hand.press(EMPTY_PLACE)
    full_drawings.clear()
    hand.move((-300, 300))
    hand.plane.repaint()
    assert full_drawings
    assert_picture_is_fresh(hand)


@pytest.mark.parametrize(
    "view", [View(overlays=frozenset({Overlay.HULLS})), View(directions=frozenset(Direction)), View(second="quadratic")]
)
def test_marks_that_one_point_can_move_are_always_drawn(hand, view):
    open_points(hand, 11_000, view)
    hand.press(EMPTY_PLACE)
    assert_picture_is_fresh(hand)


def erasing(hand):
    open_points(hand, 100_000)
    hand.command("erase")
    return np.array([-2.0, 0])


def moving(hand):
    open_points(hand, 100_000)
    hand.command("move")
    hand.session.set_tool_state(selection=hand.session.document.rows.joined().ids[::2])
    return hand.session.scene.points.parts[0].places[0]


def stretching(hand):
    document = edits.add_cloud(Document(), 0, (0, 0), np.diag([1, 2.0]), 1000, seed=1)
    document = edits.add_cloud(document, 1, (4, 0), np.diag([1, 2.0]), 90_000, seed=2)
    document = edits.move_rows(document, np.array([50_000]), np.ones(2))
    hand.session.open("", document, Work("", document), View())
    hand.settle()
    hand.command("cloud")
    return cloud_handles(hand.session.scene, document.clouds[1], hand.plane.frame.pixel)[2]


@pytest.mark.parametrize("ending", ["release", "lost focus"])
@pytest.mark.parametrize("begin", [erasing, moving, stretching])
def test_a_drag_that_edits_its_rows_in_turns_ends_as_one_that_edits_all_at_once(hand, monkeypatch, begin, ending):
    drafts, results = [], []
    for frame_rows in (1_000_000, 20_000):
        monkeypatch.setattr(sweep, "FRAME_ROWS", frame_rows)
        path = begin(hand) + np.array([[0, 0], [0.4, 0.1], [0.9, -0.5], [0.2, -1], [1, 1], [1.3, 0.2], [1.6, 0.3]])
        hand.press(path[0])
        for place in path[1:]:
            hand.move(place)
        drafts.append(hand.session.document.rows.joined().values)
        if ending == "lost focus":
            QApplication.sendEvent(hand.plane, QFocusEvent(QEvent.Type.FocusOut))
        hand.release(path[-1])
        hand.settle()
        results.append(hand.session.document.rows.joined())
        assert_fit_is_fresh(hand.session)
    assert not np.array_equal(*drafts)
    at_once, in_turns = results
    assert np.array_equal(at_once.ids, in_turns.ids) and np.array_equal(at_once.flags, in_turns.flags)
    assert abs(at_once.values - in_turns.values).max() < 1e-12
