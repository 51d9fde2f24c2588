"""Seeded random use of the real window. FISHER_LAB_RUNS=200 makes it a long run, and FISHER_LAB_SEED another one.

Gestures on the plane are listed here. Everything else is found in the window as it is at that moment.
"""

import os
import random
from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QDialog, QFileDialog, QMenu

from app.formats.opening import fingerprint
from app.scene.handles import cloud_handles
from app.scene.motion import Turning
from app.scene.scene import Tool
from app.session.player import Player
from tests.driving import LEFT, MIDDLE, RIGHT, wait_until
from tests.journeys.checks import assert_fit_is_fresh, assert_picture_is_fresh
from tests.journeys.exploring import TABLES, Explorer, choose, entries, overlay, staying_in

RUNS, SEED = int(os.environ.get("FISHER_LAB_RUNS", 1)), int(os.environ.get("FISHER_LAB_SEED", 1))
STEPS = 80
# The chance of each kind of control, however many of that kind there are.
WEIGHTS = {"menu": 5, "button": 4, "tab": 3, "list": 2, "field": 2, "cell": 2, "context menu": 2}
FIRST_CONTEXT_MENU = 100  # they are few, and each is in reach only while its tab is open


class StayOpen(QObject):
    def eventFilter(self, watched, event):
        closing = event.type() == QEvent.Type.Close
        if closing:
            event.ignore()
        return closing


class RandomUser:
    def __init__(self, hand, chance, project):
        self.hand, self.window, self.session = hand, hand.window, hand.session
        self.chance, self.pick, self.project = chance, chance.choice, project
        self.explorer, self.used = Explorer(hand, chance, self.visit), Counter()
        self.window.installEventFilter(StayOpen(self.window))

    def step(self):
        others = [self.use_tool, self.interrupt_a_drag, self.press_keys, self.look_around, self.paste, self.reopen]
        (act,) = self.chance.choices([self.use_a_control, *others], [24, 4, 3, 3, 1, 2, 1])
        print(act.__name__)
        opened = len(self.explorer.opened)
        self.explorer.do(act)
        if len(self.explorer.opened) > opened:  # a menu that breaks the window shows it at the next edit
            self.explorer.do(self.use_tool)
        if self.window.lecture.is_on and self.chance.random() < 0.3:  # it hides the controls
            self.explorer.do(self.window.lecture.toggle)

    def use_a_control(self, root=None):
        """The least used of a kind, so that a short run reaches far."""
        if acts := list(self.explorer.acts(root or self.window)):
            acts.sort(key=lambda act: (self.used[act.name], self.chance.random()), reverse=True)
            offered = list({act.kind: act for act in acts}.values())
            (act,) = self.chance.choices(offered, [self.weight(act) for act in offered])
            self.used[act.name] += 1
            print(" ", act.name)
            act.run()

    def weight(self, act):
        is_new = act.kind == "context menu" and not self.used[act.name]
        return FIRST_CONTEXT_MENU if is_new else WEIGHTS.get(act.kind, 1)

    def visit(self, opened):
        if self.chance.random() < 0.25:
            return
        if isinstance(opened, QMenu):
            if offered := entries(opened):
                action = self.pick(offered)
                print("   ", action.text())
                self.explorer.do(lambda: choose(opened, action))
        elif isinstance(opened, QDialog):
            for _ in range(3):
                if overlay() is opened:
                    self.explorer.do(lambda: self.use_a_control(opened))
            if overlay() is opened:
                self.explorer.do(lambda: QTest.keyClick(opened, Qt.Key.Key_Return))
        elif (choices := opened.findChild(QAbstractItemView)) and (count := choices.model().rowCount()):
            choices.setCurrentIndex(choices.model().index(self.chance.randrange(count), 0))
            self.explorer.do(lambda: QTest.keyClick(choices, Qt.Key.Key_Return))

    def place(self):
        """On a coarse grid, so that repeated, collinear and symmetric points are common."""
        bounds, spot = self.hand.plane.frame.bounds, np.array(self.chance.choices(range(1, 8), k=2)) / 8
        return np.array([bounds.left, bounds.bottom]) + spot * [bounds.width, bounds.height]

    def take_tool(self):
        self.window.commands.actions[self.pick([Tool.ADD, *Tool])].trigger()

    def use_tool(self):
        self.take_tool()
        self.hand.drag(*(self.place() for _ in range(self.pick([1, 1, 2, 4]))), button=self.pick([LEFT, RIGHT]))

    def interrupt_a_drag(self):
        self.take_tool()
        scene, start, end = self.session.scene, self.place(), self.place()
        if scene.tool_state.tool is Tool.CLOUD and scene.clouds():
            start = self.pick(list(cloud_handles(scene, self.pick(scene.clouds()), self.hand.plane.frame.pixel)))
        elif scene.points.parts:
            start = np.array(self.pick(list(zip(scene.points.parts[0].x, scene.points.parts[0].y, strict=True))))
        if (abs(np.array(self.hand.position(start).toTuple())) < 1e4).all():
            self.hand.press(start)
            self.hand.move(self.place())
            self.hand.keys(self.pick(["Shift", "Esc", "Ctrl+Z", "Del", "2", "Ctrl+N", "E"]))
            self.hand.move(end)
            self.hand.release(end)

    def press_keys(self):
        shortcuts = [keys.toString() for action in self.window.actions() for keys in action.shortcuts()]
        self.hand.keys(self.pick(self.pick([shortcuts, ["Ctrl+Z", "Ctrl+Y", "Left", "Esc"]])))

    def look_around(self):
        self.hand.wheel(self.place(), self.pick([-40, -3, 2, 40, 200]))
        self.hand.drag(self.place(), self.place(), button=MIDDLE)
        self.hand.move(self.place())

    def paste(self):
        self.pick([self.window.editing.paste_rows, self.window.opening.pasted])(self.pick(TABLES))

    def reopen(self):
        work = self.session.work
        if work.project == self.project and work.fingerprint != fingerprint(self.project):
            self.project.unlink(missing_ok=True)  # later work was saved there, so saving would rightly ask
        with patch.object(QFileDialog, "getSaveFileName", return_value=(str(self.project), "")):
            assert self.window.saving.save_as()
        before, view = self.session.document, self.session.view
        self.window.opening.file(self.project)
        after = self.session.document
        assert after is not before and self.session.view == view
        assert (after.classes, after.features, after.recipe) == (before.classes, before.features, before.recipe)
        for old, new in zip(before.rows.joined().arrays, after.rows.joined().arrays, strict=True):
            assert np.array_equal(old, new, equal_nan=True)


def let_the_view_arrive(hand):
    """While one view turns into another, the points are between the two."""
    player = hand.plane.window().findChild(Player)
    if isinstance(player.motion, Turning):
        wait_until(lambda: not player.is_playing)
        player.stop()


@pytest.mark.parametrize("seed", range(SEED, SEED + RUNS))
def test_random_use(hand, qtbot, tmp_path, seed):
    chance, session, start = random.Random(seed), hand.session, hand.session.document
    random.seed(seed)  # from which new clouds take their seeds
    (folder := tmp_path / "files").mkdir()
    user = RandomUser(hand, chance, tmp_path / "work.fisher")
    with qtbot.capture_exceptions() as faults, staying_in(folder, chance):
        for _ in range(STEPS):
            user.step()
            assert not faults and not session.in_gesture and overlay() is None
            assert_fit_is_fresh(session)
            let_the_view_arrive(hand)
            assert_picture_is_fresh(hand)
    while session.history.undo_label is not None:
        session.undo()
    assert session.document is start
