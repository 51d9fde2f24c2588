"""The axes keep still under the eraser while the fit behind them loses features, components and classes."""

import numpy as np
import pytest

from app.document import edits
from app.document.document import empty_document
from app.document.study_edits import with_recipe
from app.scene.view import Overlay, Scores, Space, View
from app.session.work import Work
from tests.driving import wait_until
from tests.journeys.checks import assert_fit_is_fresh, assert_picture_is_fresh

RECIPES = [{}, {"select": "stepwise"}, {"select": "backward"}, {"components": 5}, {"transform": "log"}]
VIEWS = [
    View(overlays=frozenset(Overlay), scores=Scores.FITTED, shading=False),
    View(overlays=frozenset(Overlay), space=Space.PRINCIPAL, ranks=(0, 2), second="nearest-mean"),
    View(scores=Scores.HELD_OUT),
]


@pytest.mark.parametrize("view", VIEWS, ids=["fitted", "principal", "held out"])
@pytest.mark.parametrize("recipe", RECIPES, ids=str)
@pytest.mark.parametrize("classes", [2, 3])
def test_one_stroke_can_rub_out_every_row(hand, classes, recipe, view):
    random, labels = np.random.default_rng(4), np.arange(8 * classes) % classes
    rows = 9 + random.normal(size=(len(labels), 6)) + 1.3 * random.normal(size=(classes, 6))[labels]
    document = with_recipe(edits.add_points(empty_document("abcdef", "ABC"[:classes]), rows, labels), **recipe)
    hand.session.open("", document, Work("", document), view)
    hand.settle()
    hand.command("erase")
    places = hand.session.scene.points.few(100).places
    first, *others = places[places[:, 0].argsort()]
    frame, projection = hand.plane.frame, hand.session.scene.projection
    hand.press(first)
    for place in others:
        hand.move(place)
        wait_until(lambda: hand.session.updater.is_settled)
        hand.plane.repaint()
        assert hand.session.scene.projection is projection and hand.plane.frame == frame
    hand.release(others[-1])
    hand.settle()
    assert len(hand.session.document.rows) == 0
    hand.command("undo")
    assert_fit_is_fresh(hand.session)
    assert_picture_is_fresh(hand)
