"""On a projector that is 1024 pixels wide, no number and no note is cut off."""

import pytest
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest

from app.scene.view import Direction
from tests.driving import RIGHT


@pytest.fixture(params=["en", "ja"])
def lecture(request, window, hand):
    hand.command(f"language {request.param}")
    hand.keys("F11")
    window.setFixedSize(1024, 768)
    hand.settle()
    return window


def test_the_line_below_the_plot_holds_all_four_directions(lecture, hand):
    line, height = lecture.workspace.status.hint, hand.plane.height()
    assert line.fitted_font() == line.font()
    hand.session.set_view(directions=frozenset(Direction))
    hand.settle()
    font = line.fitted_font()
    assert line.text().count("J = ") == 4 and not line.holds_text(line.font())
    assert line.holds_text(font) and QFontMetrics(font).height() >= 13
    assert hand.plane.height() == height


def test_the_bar_keeps_the_number_of_the_scene_whole(lecture, hand):
    hand.command("iris.csv")
    QTest.qWait(50)
    _caption, bar = lecture.lecture_bars
    assert bar.place.width() >= bar.place.fontMetrics().horizontalAdvance("11 / 12")
    assert bar.content.width() >= bar.content.minimumSizeHint().width()


def test_a_note_waits_for_an_animation_rather_than_being_cut(lecture, hand):
    plot = lecture.workspace.plot
    hand.command("new")
    for y in (0, 1):
        hand.click((0, y))
        hand.click((2, y), RIGHT)
    hand.keys("P")
    assert plot.scrubber.isVisible() and not plot.situation.isVisible()
    hand.keys("Esc")
    assert plot.situation.isVisible()


def test_a_click_on_a_list_of_axes_leaves_the_arrows_to_the_remote(lecture, hand):
    hand.command("iris.csv")
    box = lecture.workspace.plot.bar.axes.across
    hand.push(box)
    box.hidePopup()
    hand.settle()
    assert lecture.commands.actions["next by arrow"].isEnabled()
