"""Among many points a gesture's frame draws only the points, for as long as the fit has not moved enough to see."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from app.document import edits
from app.document.document import Document
from app.figures.painters.layers import Layers
from app.scene.view import Direction, Overlay, View
from app.session.work import Work
from tests.journeys.checks import assert_picture_is_fresh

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
