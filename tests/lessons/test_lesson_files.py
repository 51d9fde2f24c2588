"""Teachers' files, sound and broken."""

import re
import tomllib
from pathlib import Path

import pytest

import resources
from app.analysis.analysis import analyse
from app.errors import UserError
from app.lessons.catalogue import catalogue, open_lesson
from app.lessons.lesson import Standing
from app.lessons.measures import MEASURES
from app.lessons.reading import read_lesson
from app.scene.composing import compose
from app.text import i18n

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
BUILT_IN = sorted(path.stem for path in (resources.ROOT / "lessons").glob("*.toml"))
BUILT_IN.sort(key=lambda key: int(key.partition("-")[0]))


@pytest.fixture
def folder(home):
    (home / "lessons").mkdir(parents=True)
    return home / "lessons"


def test_the_manuals_example_follows_the_built_in_lessons(folder):
    (folder / "0 授業.toml").write_text(EXAMPLE, encoding="utf-8-sig", newline="\r\n")  # as old Notepad saves it
    lessons, broken = catalogue()
    assert [lesson.key for lesson in lessons] == [*BUILT_IN, "0 授業"] and not broken
    mine = lessons[-1].read()
    assert mine.standing(mine.tasks[0], compose(analyse(mine.document), mine.view)) is Standing.OPEN
    i18n.set_language("ja")
    assert mine.title == "クラスを引き離す"
    assert str(mine.insight).startswith("The same spread")


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "version_1").glob("*.toml")), ids=lambda path: path.stem
)
def test_a_lesson_of_version_1_opens_with_its_first_task_to_do(path):
    lesson = open_lesson(path)
    assert lesson.standing(lesson.tasks[0], compose(analyse(lesson.document), lesson.view)) is Standing.OPEN


def test_a_lesson_sets_the_recipe():
    entries = {"classifier": "kernel", "kernel_width": 0.5, "shrinkage": "auto", "select": "backward", "components": 1}
    recipe = read_lesson("mine", {**tomllib.loads(EXAMPLE), **entries}).document.recipe
    assert {name: getattr(recipe, name) for name in entries} == entries


def test_a_file_of_the_same_name_replaces_a_built_in_lesson(folder):
    (folder / f"{BUILT_IN[0]}.toml").write_text(EXAMPLE, encoding="utf-8")
    lessons, _ = catalogue()
    assert len(lessons) == len(BUILT_IN) and lessons[0].title == "Pull them apart"


def test_every_built_in_lesson_is_sound_and_has_the_title_in_the_menu():
    lessons, _ = catalogue()
    assert [listed.read().title for listed in lessons] == [listed.title for listed in lessons]


def test_a_faulty_lesson_in_the_source_is_reported_when_it_is_opened(window, tmp_path, monkeypatch):
    warnings = []
    monkeypatch.setattr("app.ui.workflows.workflow.warn", lambda _window, text: warnings.append(text))
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons" / "mine.toml").write_text(EXAMPLE.replace("insight =", "# "), encoding="utf-8")
    with monkeypatch.context() as patch:
        patch.setattr(resources, "ROOT", tmp_path)
        window.lessons, _ = catalogue()
    window.opening.lesson(window.lessons[0].read)
    assert warnings == ["“insight” is missing."] and window.session.work.lesson is None


def test_the_manual_names_every_measure():
    families = ("errors_", "angle_to_", "histogram_", "shows_", "uses_")
    for name in MEASURES:
        assert f"`{next((family for family in families if name.startswith(family)), name + '`')}" in MANUAL


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[view]", "[view", "not valid TOML"),
        ("insight =", "insihgt =", "“insihgt” is not a known entry"),
        ("insight =", "# ", "“insight” is missing"),
        ("title.ja", "title.jp", "“title.jp” is not a known entry"),
        ('"Pull them apart"', '" "', "“title.en” must be some text"),
        ("errors.max = 2", "mistakes.max = 2", "“tasks[1].goal.mistakes” is not a known entry"),
        ("errors.max = 2", "errors = { min = 3, max = 2 }", "min is greater than max"),
        ("errors.max = 2", 'errors = "1 + 1"', "“tasks[1].goal.errors” must be a number"),
        ("errors.max = 2", "errors.max = nan", "must be a number"),
        ("errors.max = 2", "errors = {}", "“tasks[1].goal.errors” must be a number"),
        ("errors.max = 2", "errors.most = 2", "“tasks[1].goal.errors.most” is not a known entry"),
        ("seed = 1 ", "seed = true ", "“classes[1].clouds[1].seed” must be a number"),
        ("errors.max = 2", "", "“tasks[1].goal” is missing"),
        ('"cloud"', '"pen"', "one of: add, brush, cloud, move, erase"),
        ("[-6, 6, -4, 4]", "[6, -6, -4, 4]", "left, right, bottom and top"),
        ("count = 40", "count = 2000000", "“classes[1].clouds[1].count” must be from 1 to 1000"),
        ("count = 40", "count = 600", "more than 1,000 points"),
        ("count = 40", "count = 4.5", "whole number"),
        ("[[1, 0], [0, 1]]", "[[1, 2], [2, 1]]", "positive semi-definite"),
        ("[[1, 0], [0, 1]]", "[[1, 0], [0, 1], [0, 0]]", "in the form [[1, 2], [2, 5]]"),
        ("[[1, 2], [2, -1]]", "[[1, 2], [2]]", "“classes[2].points” must be numbers"),
        ("[[1, 2], [2, -1]]", "[[1, 2, 3]]", "“classes[2].points” does not fit the number of features, which is 2"),
        ("insight =", "features = 3\ninsight =", "“classes[1].clouds[1].mean” does not fit the number of features"),
        ("insight =", 'features = ["a", "A"]\ninsight =', "different names"),
        ("insight =", 'use = ["z"]\ninsight =', "no column named z"),
        ("insight =", 'classifier = "tree"\ninsight =', "“classifier” must be one of: fisher, quadratic"),
        ("insight =", 'reveal.tab = "none"\ninsight =', "“reveal.tab” must be one of: result"),
        ('name = "B"', 'name = "A"', "already a class named A"),
        ("[view]", "#" * 300_000, "larger than"),
        ("[-6, 6, -4, 4]", "[" * 5000 + "]" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_is_left_out_and_its_cause_is_named(folder, old, new, cause):
    assert old in EXAMPLE
    (folder / "mine.toml").write_text(EXAMPLE.replace(old, new), encoding="utf-8")
    lessons, (line,) = catalogue()
    assert [lesson.key for lesson in lessons] == BUILT_IN
    assert "mine.toml" in line and cause in line and "\n" not in line


def test_unreadable_files_are_reported(folder):
    (folder / "a.toml").mkdir()
    (folder / "b.toml").write_text(EXAMPLE, encoding="cp932")
    first, second = catalogue()[1]
    assert "cannot be read" in first and "UTF-8" in second


def test_any_value_anywhere_gives_a_lesson_that_opens_or_a_user_error():
    values = ['""', '"x"', "true", "-1", "0", "1e150", "inf", "9" * 400, "1979-05-27", "{}", "{ a = 1 }", "[]", "[[]]"]
    values += ["[{}]", "[1, 2]", '[1, "x"]', "[[1e150, 0], [0, 1e150]]", "[[0, 0], [0, 0]]", "[" * 70 + "]" * 70]
    for place in re.finditer(r'(?<== )(?=("[^"]*"|[\d.]+|\[[-\d\[\], .]*\]|[\[{].*))', EXAMPLE):
        for value in values:
            text = EXAMPLE[: place.start(1)] + value + EXAMPLE[place.end(1) :]
            try:
                lesson = read_lesson("mine", tomllib.loads(text))
            except (UserError, tomllib.TOMLDecodeError):
                continue
            assert lesson.standing(lesson.tasks[0], compose(analyse(lesson.document), lesson.view)) in Standing


def test_the_second_axis_has_only_its_own_share():
    means = [[0, 0, 0], [9, 0, 0], [0, 6, 0], [0, 0, 5]]
    classes = [{"name": f"c{k}", "clouds": [{"mean": mean, "count": 20, "seed": k}]} for k, mean in enumerate(means)]
    lesson = read_lesson("", {**tomllib.loads(EXAMPLE), "features": 3, "classes": classes})
    scene = compose(analyse(lesson.document), lesson.view)
    _first, second, third = scene.model.shares
    assert third > 0.01 and MEASURES["second_axis_share"](scene, lesson.document) == pytest.approx(100 * second)
