"""A lecturer shows why Fisher's direction wins."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.document.study_edits import with_recipe
from app.scene.handles import direction_handle
from app.scene.view import Direction, Overlay
from tests.documents import points_of
from tests.driving import LEFT
from tests.journeys.checks import assert_axis_is_drawn, assert_line_is_drawn, fitted_rows, places_of


def by_hand(hand, direction):
    """J and the errors along a direction, with the threshold halfway between the means."""
    X, y = fitted_rows(hand.session.document)
    along = X @ direction
    first, second = along[y == 0], along[y == 1]
    criterion = (second.mean() - first.mean()) ** 2 / (first.var() * len(first) + second.var() * len(second))
    return criterion, np.count_nonzero((abs(along - second.mean()) < abs(along - first.mean())) != y)


def test_the_table_has_each_directions_criterion_and_errors(hand):
    panel = hand.tab("compare")
    X, y = fitted_rows(hand.session.document)
    difference = X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)
    expected = {
        Direction.MEANS: difference,
        Direction.PRINCIPAL: np.linalg.eigh(np.cov(X.T))[1][:, 1],
        Direction.YOURS: np.array([1, 0]),
    }
    for name, direction in expected.items():
        criterion, errors = by_hand(hand, direction)
        assert float(panel.criteria[name].text()) == pytest.approx(criterion, rel=5e-3)
        assert int(panel.errors[name].text()) == errors
    hand.push(panel.projected[Direction.MEANS])
    assert hand.session.scene.evaluation.histogram.direction is Direction.MEANS
    assert_axis_is_drawn(hand, hand.plane.theme.directions[Direction.MEANS], difference / np.hypot(*difference))


def test_your_direction_turns_by_its_handle_the_curve_and_the_keys(hand):
    panel, document = hand.tab("compare"), hand.session.document
    hand.push(panel.shown[Direction.YOURS])
    scene = hand.session.scene
    hand.drag(direction_handle(scene, hand.plane.frame.pixel), scene.middle + np.array([-2, 2]))
    assert math.degrees(hand.session.view.angle) == pytest.approx(135)
    assert int(panel.errors[Direction.YOURS].text()) == by_hand(hand, np.array([-1, 1]))[1]
    QTest.mouseClick(panel.curve, LEFT, pos=QPoint(panel.curve.width() // 2 + 12, 60))
    assert math.degrees(hand.session.view.angle) % 180 == pytest.approx(90, abs=1)
    hand.keys("PgUp", panel.curve)
    assert math.degrees(hand.session.view.angle) % 180 == pytest.approx(100, abs=1)
    assert hand.session.document is document


def test_whitening_brings_the_two_directions_together_and_clicks_still_land(hand):
    panel = hand.tab("compare")
    hand.keys("End", panel.whiten)
    assert "is 0.0° from" in panel.details.text()
    assert panel.criteria[Direction.MEANS].text() == panel.criteria[Direction.FISHER].text()
    hand.press((0, 0))
    added = hand.session.scene.points.with_ids(np.array([201]))
    assert [added.x[0], added.y[0]] == pytest.approx([0, 0], abs=1e-9)
    hand.release((0, 0))


def test_the_overlays(hand):
    panel, theme, before = hand.tab("compare"), hand.plane.theme, hand.session.scene.model
    for overlay in (Overlay.TRUTH, Overlay.GHOST, Overlay.INFLUENCE):
        hand.push(panel.boxes[overlay])
    assert "True boundary  0.078%" in panel.details.text()
    true = np.array([-14, 6]) / np.hypot(14, 6)
    assert_line_is_drawn(hand, theme.truth, true, true @ [2, 2])
    hand.click((-7, 8))
    assert "untouched" in panel.details.text() and len(places_of(hand, theme.truth, 10)) < 30
    assert_line_is_drawn(hand, theme.muted, before.direction, before.offset)
    points, angles = hand.session.scene.evaluation.influence
    assert points.ids[angles.argmax()] == 201
    assert angles.max() == pytest.approx(math.acos(before.direction @ hand.session.scene.model.direction))
    hand.push(panel.boxes[Overlay.QUADRATIC])
    assert len(places_of(hand, theme.quadratic, 15)) > 150


def test_it_says_what_comparing_needs(hand):
    panel = hand.tab("compare")
    hand.push(hand.window.workspace.recipe.classes.add_button)
    hand.click((0, 0))
    assert "exactly two classes" in panel.unavailable.text()
    hand.command("iris.csv")
    assert "exactly two features" in panel.unavailable.text()


def test_the_equation_is_copied(hand):
    hand.command("ten_points.toml")
    panel = hand.window.workspace.panels["result"]
    assert "J = 3.131 " in panel.criterion.text() and panel.direction.text() == "w = (0.9196, 0.393)"
    panel.copy_button.menu().actions()[2].trigger()
    assert QApplication.clipboard().text().startswith("=0.9195")


def test_lecture_mode_is_one_key_and_the_tools_still_work(window, hand):
    hand.keys("F11")
    assert window.isFullScreen() and not window.workspace.tabs.isVisible() and hand.plane.magnification > 1.4
    hand.keys("2")
    hand.click((4, 4))
    assert points_of(hand.session.document)[-1] == pytest.approx([4, 4])
    assert hand.session.document.label_counts[1] == 101
    hand.keys("Esc")
    assert not window.isFullScreen() and window.workspace.tabs.isVisible()


@pytest.mark.parametrize(
    ("change", "advice"),
    [({"classifier": "quadratic"}, "choose Fisher"), ({"components": 1}, "Reduce"), ({"select": "stepwise"}, "Reduce")],
)
def test_it_names_the_setting_that_prevents_comparing(hand, change, advice):
    panel = hand.tab("compare")
    hand.session.apply("Change", with_recipe(hand.session.document, **change))
    hand.settle()
    assert advice in panel.unavailable.text()


def test_the_results_say_that_they_are_fishers_while_the_axis_is_turned(hand):
    headline, result = hand.checked(), hand.tab("result")
    hand.turn_axis(20)
    assert hand.session.scene.evaluation.errors[Direction.YOURS] > 0 and headline.rate.text() == "100.0% right"
    assert headline.caption.text().startswith("Fisher's") and result.boundary.title.text() == "Fisher's boundary"
    hand.pick(hand.window.workspace.plot.bar.play.menu(), "Back to Fisher's")
    assert "Fisher" not in headline.caption.text() + result.boundary.title.text()
    hand.command("lesson 3-pca")
    assert hand.checked().count.text().startswith("Fisher, held out")
