"""What must hold of the window at any time: it shows a fresh fit of its document."""

from dataclasses import replace

import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgb

import fisher_core
from app.analysis.analysis import analyse
from app.figures.lettering import text_width
from app.figures.marks import Label
from app.figures.painters.layers import Layers
from app.figures.painters.pen import Pen
from app.scene.view import Direction


def fitted_rows(document):
    sample = analyse(document).sample()
    return sample.X, sample.labels


def fresh_fit(document):
    """By the plain path, from rows that remember nothing."""
    copied = document.rows.with_values(len(document.columns), lambda chunk: chunk.values.copy())
    analysis = analyse(replace(document, table=replace(document.table, rows=copied)))
    sample = analysis.sample()
    try:
        return analysis.recipe.fit(sample.X, sample.labels, analysis.groups(sample))
    except fisher_core.NoDiscriminantError:
        return None


def assert_fit_is_fresh(session):
    scene, fresh = session.scene, fresh_fit(session.document)
    assert scene.document is session.document
    assert (scene.fit is None) == (fresh is None)
    if fresh is not None:
        X, y = fitted_rows(session.document)
        if fresh.has_probabilities:
            assert scene.fit.posterior(X) == pytest.approx(fresh.posterior(X), abs=1e-6)
        best = np.sort(fresh.scores(X))[:, -2:]
        ties = np.count_nonzero(best[:, 0] > best[:, 1] - 1e-5)
        assert abs(scene.evaluation.training_errors - np.count_nonzero(fresh.predict(X) != y)) <= ties


def assert_picture_is_fresh(hand):
    """The cached layers give the very pixels of a drawing from nothing."""
    plane = hand.plane
    plane.repaint()
    shown = np.asarray(plane.renderer.buffer_rgba())
    fresh = RendererAgg(shown.shape[1], shown.shape[0], plane.figure.dpi)
    figure = plane.shown()
    assert figure.plots[0].swarm.batches is hand.session.scene.points.parts
    Layers(Pen(fresh, plane.scale)).draw(figure)
    assert np.count_nonzero((shown != np.asarray(fresh.buffer_rgba())).any(axis=2)) == 0


def places_of(hand, colour, slack=30):
    """The places in the plane of the pixels that have a colour, except in labels."""
    picture, plane = hand.picture(), hand.plane
    rows, columns = (abs(picture - 255 * np.array(to_rgb(colour))).max(axis=2) <= slack).nonzero()
    x, y, frame = (columns + 0.5) / plane.scale, (len(picture) - rows - 0.5) / plane.scale, plane.frame
    inside = (x > frame.box.left) & (x < frame.box.right) & (y > frame.box.bottom) & (y < frame.box.top)
    for label in (mark for mark in plane.shown().plots[0].marks if isinstance(mark, Label)):
        (across, up), width = frame.pixels(label.place) + label.offset, text_width(label.text, *label.type[1:])
        inside &= (abs(x - across + (label.align - 0.5) * width) > width / 2 + 1) | (abs(y - up) > label.type.size)
    return np.array([frame.bounds.left, frame.bounds.bottom]) + (
        np.column_stack([x - frame.box.left, y - frame.box.bottom])[inside] * frame.pixel
    )


def assert_line_is_drawn(hand, colour, normal, offset):
    """Many pixels of the colour lie along normal @ x == offset, over a good length of it."""
    places, pixel = places_of(hand, colour), hand.plane.frame.pixel[0]
    on_line = places[abs(places @ normal - offset) < 1.6 * pixel]
    assert len(on_line) > max(150, 0.5 * len(places))
    assert np.ptp(on_line @ (normal[::-1] * [-1, 1])) > 300 * pixel


def assert_axis_is_drawn(hand, colour, direction):
    """The shaft of an arrow in the colour runs along a unit direction, beside the points."""
    normal, places, pixel = direction[::-1] * [-1, 1], places_of(hand, colour), hand.plane.frame.pixel[0]
    across = np.sort(places @ normal)
    fullest = across[(across.searchsorted(across + 2.4 * pixel) - np.arange(len(across))).argmax()] + 1.2 * pixel
    on_line = places[abs(places @ normal - fullest) < 1.6 * pixel]
    assert len(on_line) > 250 and np.ptp(on_line @ direction) > 150 * pixel


def assert_fit_is_drawn(hand):
    """Two classes: the boundary and Fisher's axis are where the textbook formula puts them."""
    X, y = fitted_rows(hand.session.document)
    groups = [X[y == label] for label in np.unique(y)]
    first, second = (group.mean(axis=0) for group in groups)
    centred = np.vstack([groups[0] - first, groups[1] - second])
    w = np.linalg.solve(centred.T @ centred, second - first)
    w, middle, theme = w / np.hypot(*w), (first + second) / 2, hand.plane.theme
    assert hand.session.scene.model.direction == pytest.approx(w)
    assert_line_is_drawn(hand, theme.ink, w, w @ middle)
    assert_axis_is_drawn(hand, theme.directions[Direction.FISHER], w)
    assert_picture_is_fresh(hand)
