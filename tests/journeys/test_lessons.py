"""Each lesson played to its end in the real window, with the controls that its tasks name."""

import re
from itertools import chain
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLabel,
    QScrollArea,
    QStyle,
    QStyleOptionSlider,
    QTabBar,
    QWidget,
)

from app.lessons.catalogue import catalogue
from app.scene.view import Direction, Overlay, Scores
from app.text.i18n import _ as translated
from app.text.i18n import speaking
from app.ui.canvas.small_canvases import CriterionCanvas
from tests.documents import points_of
from tests.driving import LEFT, Hand, close_window, open_window, wait_until

VERSION_1 = Path(__file__).parents[1] / "lessons" / "version_1"


def card(hand):
    return hand.window.workspace.right.card


def done(hand):
    return hand.session.work.tasks_done


def shows_insight(hand):
    return card(hand).task.isVisible() and card(hand).task.text() == str(hand.session.work.lesson.insight)


def slide(hand, slider, value):
    """Drag a slider's knob to about this value."""
    option, style = QStyleOptionSlider(), slider.style()
    slider.initStyleOption(option)
    knob = style.subControlRect(QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, slider)
    x = QStyle.sliderPositionFromValue(slider.minimum(), slider.maximum(), value, slider.width() - knob.width())
    end = knob.center() + QPoint(x - knob.left(), 0)
    QTest.mousePress(slider, LEFT, pos=knob.center())
    QTest.mouseMove(slider, end)
    QTest.mouseRelease(slider, LEFT, pos=end)
    hand.settle()


def scroll_to(widget):
    holder = widget.parentWidget()
    while not isinstance(holder, QScrollArea):
        holder = holder.parentWidget()
    holder.ensureWidgetVisible(widget)
    return widget


def projection(hand):
    hand.turn_axis(20)
    assert done(hand) == 0
    hand.turn_axis(165)
    yield
    hand.turn_axis(144)
    yield


def spread(hand):
    whiten = scroll_to(hand.window.workspace.panels["compare"].whiten)
    slide(hand, whiten, 100)
    yield
    slide(hand, whiten, 0)
    assert done(hand) == 1
    hand.drag((3, 1), (3.3, 2.1))
    yield


def pca(hand):
    hand.drag((0, 1.2), (0, 2))
    assert done(hand) == 0
    hand.drag((0, 2), (0, 5.5))
    yield


def outlier(hand):
    hand.drag(points_of(hand.session.document)[0], (7, 3))
    yield


def priors(hand):
    model = hand.part("method")
    QTest.keyClick(model.priors.kind, Qt.Key.Key_Down)
    hand.settle()
    yield
    slide(hand, model.priors.share.slider, 2)
    assert done(hand) == 1
    slide(hand, model.priors.share.slider, 30)
    yield


def limits(hand):
    hand.drag((-2.5, 2.5), (0, 4.5))
    hand.drag((2.5, 2.5), (-2.4, 2.3))
    assert done(hand) == 0
    hand.drag((0, 4.5), (2.6, 2.7))
    yield
    hand.choose(hand.part("method").classifier, "Logistic")
    assert done(hand) == 1
    hand.choose(hand.part("method").classifier, "Quadratic")
    yield


def shrinkage(hand):
    workspace = hand.window.workspace
    slide(hand, hand.part("method").shrinkage.slider, 60)
    yield
    slide(hand, hand.part("method").shrinkage.slider, 0)
    classes = workspace.recipe.classes.list
    for row in range(2):
        assert done(hand) == 1
        QTest.mouseClick(classes.viewport(), LEFT, pos=classes.visualItemRect(classes.topLevelItem(row)).center())
        hand.settle()
        hand.type(hand.part("clouds").count, "100")
    yield


def three_classes(hand):
    hand.push(hand.window.workspace.recipe.classes.add_button)
    hand.drag((-2, 3.5), (-0.3, 3.5))
    yield
    hand.drag((-2, 3.5), (0, -1))
    assert done(hand) == 1
    hand.drag((0, -1), (4.5, -0.8))
    yield


def regression(hand):
    classifier = hand.part("method").classifier
    hand.choose(classifier, "Least squares")
    yield
    hand.drag((3.5, -3), (9, -7))
    yield
    hand.choose(classifier, "Fisher")
    assert done(hand) == 2
    hand.choose(classifier, "Logistic")
    yield


def kernel(hand):
    method = hand.part("method")
    hand.choose(method.classifier, "Kernel Fisher")
    yield
    slide(hand, method.kernel_width.slider, 18)
    yield
    for share in (95, 50):
        assert done(hand) == 2
        slide(hand, method.kernel_width.slider, share)
        hand.checked()
    yield


def tick(hand, *columns):
    features = hand.part("features").list
    for column in columns:
        features.scrollTo(index := features.model().index(column, 0))
        QTest.mouseClick(features.viewport(), LEFT, pos=features.visualRect(index).center())
        hand.checked()


def noise(hand):
    tick(hand, 2, 3)
    hand.push(hand.part("features").all_button)
    yield
    hand.push(hand.window.workspace.plot.bar.scores.buttons[Scores.HELD_OUT])
    hand.checked()
    yield


def choosing(hand):
    tick(hand, 2, 3, 3)
    assert done(hand) == 0 and not card(hand).warning.isVisible()
    tick(hand, 4)
    yield
    tick(hand, 3, 3)
    assert done(hand) == 1
    tick(hand, 1)
    yield
    hand.push(hand.part("features").all_button)
    hand.choose(hand.part("features").reduce, "Stepwise")
    yield


# Each play yields when it has finished a task.
PLAYS = {
    "1-projection": projection,
    "2-spread": spread,
    "3-pca": pca,
    "4-outlier": outlier,
    "5-priors": priors,
    "6-limits": limits,
    "7-shrinkage": shrinkage,
    "8-three-classes": three_classes,
    "9-regression": regression,
    "10-kernel": kernel,
    "11-noise": noise,
    "12-features": choosing,
}


def finish(hand, key):
    hand.command(f"lesson {key}")
    list(PLAYS[key](hand))


def test_every_lesson_is_played_here():
    assert [lesson.key for lesson in catalogue()[0]] == list(PLAYS)


@pytest.mark.parametrize("key", PLAYS)
def test_a_lesson_is_open_at_the_start_and_done_at_the_end(hand, key):
    hand.command(f"lesson {key}")
    assert done(hand) == 0
    assert card(hand).task.isVisible() and not card(hand).warning.isVisible()
    for finished, _ in enumerate(PLAYS[key](hand), start=1):
        assert done(hand) == finished
        assert shows_insight(hand) == ("Done" in card(hand).box.title.text())
    assert shows_insight(hand)


def pca_of_version_1(hand):
    hand.push(scroll_to(hand.window.workspace.panels["compare"].projected[Direction.PRINCIPAL]))
    yield
    hand.drag((0, 1.2), (0, 5.5))
    yield


def limits_of_version_1(hand):
    yield next(limits(hand))
    hand.push(scroll_to(hand.window.workspace.panels["compare"].boxes[Overlay.QUADRATIC]))
    yield


@pytest.mark.parametrize("path", sorted(VERSION_1.glob("*.toml")), ids=lambda path: path.stem)
def test_a_teachers_lesson_of_version_1_is_played_to_its_end(hand, path):
    hand.window.opening.file(path)
    hand.settle()
    play = {**PLAYS, "3-pca": pca_of_version_1, "6-limits": limits_of_version_1}[path.stem]
    for finished, _ in enumerate(play(hand), start=1):
        assert done(hand) == finished
    assert shows_insight(hand)


def is_whole(widget):
    return widget.isVisible() and widget.visibleRegion().boundingRect().size() == widget.size()


def labels_in(window):
    """Every text that the window shows, or offers in a list or on a tab."""
    shown = [widget for widget in window.findChildren(QWidget) if widget.isVisible()]
    texts = {widget.text() for widget in shown if isinstance(widget, QLabel | QAbstractButton)}
    lists = [widget for widget in shown if isinstance(widget, QComboBox | QTabBar)]
    return texts | {
        (each.itemText if isinstance(each, QComboBox) else each.tabText)(place)
        for each in lists
        for place in range(each.count())
    }


@pytest.mark.parametrize("size", [(1008, 564), (1350, 732)], ids=str)
@pytest.mark.parametrize("key", PLAYS)
def test_a_card_fits_a_small_screen_and_leaves_in_sight_what_it_speaks_of(hand, key, size):
    hand.window.resize(*size)
    hand.command(f"lesson {key}")
    for _task in chain([None], PLAYS[key](hand)):
        assert all(map(is_whole, (card(hand).task, card(hand).restart_button)))
        assert is_whole(card(hand).next_button) == (key != "12-features")
        assert hand.window.size().toTuple() == size
        if key == "2-spread" and not shows_insight(hand):
            wait_until(lambda: is_whole(hand.window.workspace.panels["compare"].whiten), 5)
    if key == "1-projection":
        wait_until(lambda: any(map(is_whole, hand.window.findChildren(CriterionCanvas))), 5)


@pytest.mark.parametrize("key", PLAYS)
def test_a_task_quotes_the_windows_own_labels_in_both_languages(hand, key):
    hand.command(f"lesson {key}")
    folded = {"Points, seed"}  # its task says what to unfold
    for task, _played in zip(hand.session.work.lesson.tasks, chain([None], PLAYS[key](hand)), strict=False):
        quoted = set(re.findall("“(.*?)”", task.text.versions["en"]))
        assert quoted <= labels_in(hand.window) | folded
        with speaking("ja"):
            assert set(map(translated, quoted)) == set(re.findall("「(.*?)」", task.text.versions["ja"]))


def test_the_first_lesson_keeps_fishers_direction_a_secret_until_it_is_found(hand):
    hand.command("lesson 1-projection")
    tabs, play = hand.window.workspace.tabs, projection(hand)
    for _task in range(2):
        assert not tabs.isVisible() and not hand.session.scene.shows_fisher
        assert not any("Fisher's" in text for text in labels_in(hand.window))
        next(play)
    assert tabs.isVisible() and hand.session.scene.shows_fisher
    hand.push(card(hand).restart_button)
    assert not tabs.isVisible()
    hand.command("tab data")
    assert tabs.isVisible()


def test_the_card_shows_the_number_that_its_task_is_about_and_its_text_on_request(hand):
    hand.command("lesson 5-priors")
    assert card(hand).text.isVisible()
    next(priors(hand))
    assert card(hand).gauge.text() == "Training errors: 6" and not card(hand).text.isVisible()
    hand.push(card(hand).text_button)
    assert card(hand).text.isVisible()


def test_done_survives_undo_and_a_change_of_language_but_not_restart(hand):
    finish(hand, "4-outlier")
    hand.command("undo")
    hand.window.choose_look("language", "ja")
    hand.settle()
    assert shows_insight(hand)
    assert card(hand).title.text() == "4. たった1つの外れ値"
    hand.push(card(hand).restart_button)
    assert done(hand) == 0 and not shows_insight(hand)


def test_a_cancelled_drag_earns_nothing(hand):
    hand.command("lesson 4-outlier")
    hand.press(points_of(hand.session.document)[0])
    hand.move((7, 3))
    hand.settle()
    assert "Let go" in card(hand).box.title.text()
    hand.keys("Esc")
    assert done(hand) == 0 and card(hand).box.title.text() == "Task"


def test_the_card_says_when_the_scene_has_strayed(hand):
    hand.command("lesson 1-projection")
    hand.command("add")
    hand.click((3, -3))
    hand.turn_axis(144)
    assert card(hand).warning.isVisible() and done(hand) == 0
    hand.command("undo")
    assert not card(hand).warning.isVisible() and done(hand) == 2


def test_a_lesson_without_an_axis_does_not_ask_for_it_to_be_dragged(hand):
    for key, has_axis in (("4-outlier", True), ("6-limits", False)):
        hand.command(f"lesson {key}")
        assert any("Drag the axis" in text for text in labels_in(hand.window)) == has_axis


def test_every_feature_to_choose_from_is_in_sight_on_a_small_screen(hand):
    hand.window.resize(1008, 564)
    hand.command("lesson 12-features")
    assert hand.part("features").list.verticalScrollBar().maximum() == 0


def test_tasks_count_in_lecture_mode(hand):
    hand.command("lesson 4-outlier")
    hand.command("lecture")
    list(outlier(hand))
    assert done(hand) == 1


def test_next_walks_through_the_lessons_and_the_users_work_comes_back(hand):
    hand.click((0, 0))
    work = hand.session.document
    finish(hand, "1-projection")
    for key in list(PLAYS)[1:]:
        hand.push(card(hand).next_button)
        assert hand.session.work.lesson.key == key and done(hand) == 0
    assert not card(hand).next_button.isVisible()
    assert card(hand).close_button.text() == "Back to my work"
    hand.push(card(hand).close_button)
    assert hand.session.document is work and not card(hand).isVisible()


def test_close_keeps_the_points_and_undo_brings_the_lesson_back(hand):
    finish(hand, "4-outlier")
    played = hand.session.document
    assert card(hand).close_button.text() == "Close"
    hand.push(card(hand).close_button)
    assert hand.session.document is played and not card(hand).isVisible()
    hand.command("undo")
    assert shows_insight(hand)


def test_a_teachers_lesson_is_in_the_menu_as_plain_text_beside_a_broken_one(qapp, home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "broken.toml").write_text("title = ", encoding="utf-8")
    (home / "lessons" / "mine.toml").write_text(
        """title = "<b>Mine</b>"
        text = "<h1>{text}</h1>"
        insight = "<i>So</i>"
        tasks = [{ text = "<u>Click</u>", goal.points.min = 1 }]
        classes = [{ name = "A" }]
        view.tool = "add"
        """,
        encoding="utf-8",
    )
    hand = Hand(open_window())
    try:
        hand.command("lesson mine")
        shown = card(hand).title, card(hand).text, card(hand).task
        assert [each.text() for each in shown] == ["<b>Mine</b>", "<h1>{text}</h1>", "<u>Click</u>"]
        assert all(each.textFormat() == Qt.TextFormat.PlainText and each.isVisible() for each in shown)
        hand.click((0, 0))
        assert card(hand).task.text() == "<i>So</i>"
    finally:
        close_window(hand.window)


def test_a_lesson_that_hides_the_tabs_gives_their_focus_to_the_plane(window, hand):
    hand.keys("Ctrl+3")
    hand.command("lesson 1-projection")
    assert hand.plane.hasFocus()  # on the toolbar's Open, Space would open a file where it should pan
