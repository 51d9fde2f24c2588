"""From an input event to the repainted window, beside a plain redraw and pyqtgraph."""

import statistics
import time

import numpy as np
import pyqtgraph
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.analysis.analysis import analyse
from app.document.study_edits import with_recipe
from app.scene.animations import OFFERS
from app.scene.handles import cloud_handles
from tests.benchmarks.measuring import (
    cloud_document,
    hand_on_window,
    median_ms,
    milliseconds,
    row,
    show,
    table,
    table_document,
)
from tests.driving import MIDDLE, close_window, wait_until

FRAMES = 30


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, _watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False

    def frame_ms(self, event):
        def painted():
            before, deadline = self.count, time.monotonic() + 20
            event()
            while self.count == before:
                assert time.monotonic() < deadline, "the event led to no repaint"
                QApplication.processEvents()

        return milliseconds(painted)


def plain_redraw_ms(X, labels, size, repeats):
    canvas = FigureCanvasQTAgg(Figure())
    canvas.resize(size)
    canvas.show()
    QTest.qWaitForWindowExposed(canvas)
    axes = canvas.figure.add_subplot()

    def redraw():
        groups = [X[labels == label] for label in (0, 1)]
        means = [group.mean(axis=0) for group in groups]
        scatter = sum((group - mean).T @ (group - mean) for group, mean in zip(groups, means, strict=True))
        w, middle = np.linalg.solve(scatter, means[1] - means[0]), (means[0] + means[1]) / 2
        axes.clear()
        for group, marker in zip(groups, "o^", strict=True):
            axes.plot(*group.T, marker, markersize=4)
        for direction in (w, w[::-1] * [-1, 1]):
            axes.plot(*(middle + np.outer([-3, 3], direction / np.hypot(*w))).T)
        canvas.draw()
        QApplication.processEvents()

    elapsed = median_ms(redraw, repeats)
    canvas.close()
    return elapsed


def pyqtgraph_ms(X, size, repeats):
    plot, scatter = pyqtgraph.PlotWidget(), pyqtgraph.ScatterPlotItem(*X.T, size=5, pen=None, brush="b")
    plot.addItem(scatter)
    plot.resize(size)
    plot.show()
    QTest.qWaitForWindowExposed(plot)
    QApplication.processEvents()
    plot.disableAutoRange()
    paints = Paints(plot.viewport())
    times = [paints.frame_ms(lambda: scatter.addPoints([0.1], [0.2], brush="r")) for _ in range(repeats)]
    plot.close()
    return statistics.median(times)


def clicks_ms(hand, paints):
    random, times = np.random.default_rng(1), []
    for place in random.normal(size=(FRAMES, 2)) * 1.5:
        times.append(paints.frame_ms(lambda place=place: hand.press(place)))
        hand.release(place)
        hand.settle()
    return statistics.median(times)


def steps_ms(hand, paints, steps):
    """Events come at 60 a second, so background work competes as it does under a real hand."""
    times = []
    for step in steps:
        before = hand.session.document, hand.session.view
        elapsed = paints.frame_ms(step)
        if before != (hand.session.document, hand.session.view):  # an eraser that met no point does not count
            times.append(elapsed)
        rested = time.monotonic() + max(16.7 - elapsed, 1) / 1000
        while time.monotonic() < rested:
            QApplication.processEvents()
            time.sleep(0.001)
    return statistics.median(times)


def stroke_ms(hand, paints, tool, start, **button):
    hand.command(tool)
    path = [start + hand.plane.frame.pixel * [6 * step, 2 * step] for step in range(1, FRAMES + 1)]
    positions = [hand.position(place) for place in path]
    hand.press(start, **button)
    elapsed = steps_ms(hand, paints, [lambda at=at: hand.send(QEvent.Type.MouseMove, at) for at in positions])
    hand.release(path[-1])
    hand.settle()
    return elapsed


def gestures_ms(hand, paints, points):
    session, origin = hand.session, np.zeros(2)
    first = session.scene.points.parts[0]
    times = [
        stroke_ms(hand, paints, "add", np.array([first.x[0], first.y[0]])),
        stroke_ms(hand, paints, "brush", origin),
    ]
    undo = steps_ms(hand, paints, [hand.window.commands.actions["undo"].trigger] * FRAMES)
    times.append(stroke_ms(hand, paints, "erase", session.scene.model.means[0] - hand.plane.frame.pixel * [90, 30]))
    slider = hand.part("method").priors.share.slider
    slider.setSliderDown(True)
    times.append(
        steps_ms(hand, paints, [lambda value=value: slider.setValue(value) for value in range(10, 10 + FRAMES)])
    )
    slider.setSliderDown(False)
    times.append(stroke_ms(hand, paints, "add", origin, button=MIDDLE))
    times.append(steps_ms(hand, paints, [lambda way=way: hand.wheel(origin, way) for way in [1, 1, -1, -1] * 7]))
    show(hand, cloud_document(points))
    handle = cloud_handles(session.scene, session.document.clouds[0], hand.plane.frame.pixel)[2]
    return [*times, stroke_ms(hand, paints, "cloud", handle), undo, turning_ms(hand, paints)]


def turning_ms(hand, paints):
    return stroke_ms(hand, paints, "add", hand.axis_handle())


def curved_drag_ms(hand, paints, classifier, points=1000):
    show(hand, with_recipe(table_document(points), classifier=classifier))
    first = hand.session.scene.points.parts[0]
    return stroke_ms(hand, paints, "add", np.array([first.x[0], first.y[0]]))


def frames_a_second(hand, paints, start):
    """Count the frames of an animation that runs by its own clock, while the panels follow it."""
    player = hand.window.workspace.plot.player
    start()
    wait_until(lambda: player.is_playing)
    before, began = paints.count, time.monotonic()
    wait_until(lambda: not player.is_playing)
    rate = (paints.count - before) / (time.monotonic() - began)
    player.stop()
    hand.settle()
    return rate


def animations(hand, paints):
    table("Frames a second", "Falling", "Sweeping", "Whitening", "Changing the view")
    hand.command("animations")
    for points in (200, 10_000):
        show(hand, table_document(points))
        rates = [frames_a_second(hand, paints, hand.window.commands.actions[each.name].trigger) for each in OFFERS]
        show(hand, table_document(points, features=5, classes=3))
        row(f"{points:,}", *rates, frames_a_second(hand, paints, lambda: hand.session.set_view(pair=(0, 1))))
    hand.command("animations")


def run(options):
    hand = hand_on_window()
    paints, size, gestures = Paints(hand.plane), hand.plane.size(), []
    table("Points", "Click, ms", "Plain redraw, ms", "Times faster", "pyqtgraph, ms", "Times faster")
    for points in options.points:
        document, repeats = table_document(points), 15 if points < 500_000 else 3
        rows = analyse(document).sample()
        plain = plain_redraw_ms(np.ascontiguousarray(rows.X), rows.labels, size, repeats)
        peer = pyqtgraph_ms(rows.X, size, repeats)
        show(hand, document)
        click = clicks_ms(hand, paints)
        row(f"{points:,}", click, plain, plain / click, peer, peer / click)
        gestures.append([f"{points:,}", *gestures_ms(hand, paints, points)])
    table("Frame, ms", "Drag", "Brush", "Erase", "Slider", "Pan", "Zoom", "Cloud", "Undo", "Turn the axis")
    for cells in gestures:
        row(*cells)
    table("Drag at 1,000 points, ms", "Click", "Quadratic", "Kernel")
    show(hand, table_document(1000))
    row("", clicks_ms(hand, paints), *(curved_drag_ms(hand, paints, name) for name in ("quadratic", "kernel")))
    animations(hand, paints)
    close_window(hand.window)
