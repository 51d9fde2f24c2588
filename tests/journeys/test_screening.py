"""Build a screening rule with a cut-off for 90% sensitivity, and score it on a second file."""

import numpy as np
import pytest

from tests.journeys.studies import answer_condition, messages, open_study, write_table

HEADER = ["status", "ward", "glucose", "weight"]


def patients(seed, count):
    random, ill = np.random.default_rng(seed), np.arange(count) % 3 == 0
    values = random.normal(10, 1, (count, 2)) + ill[:, None]
    return [["ill" if ill[k] else "well", "AB"[k >= 90], *values[k]] for k in range(count)]


@pytest.fixture
def clinic(hand, tmp_path):
    return open_study(hand, write_table(tmp_path / "first.csv", HEADER, patients(0, 120)), "status")


def measures(hand):
    hand.checked()
    return {name: values for name, *values in hand.tab("result").checks.measures.rows}


def test_the_cut_off_reaches_the_sensitivity_and_is_scored_on_a_file(hand, clinic, tmp_path, choose_file):
    method, check, later = hand.part("method"), hand.part("check"), patients(1, 60)
    hand.push(hand.tab("result").checks.swap_button)
    assert method.positive.currentText() == "ill"
    hand.push(method.reach_button)
    assert measures(hand)["Sensitivity"] == ["90.0%"]
    choose_file(write_table(tmp_path / "second.csv", HEADER, later))
    hand.choose(check.test, "Another file…")
    chances = hand.session.scene.fit.posterior([row[2:] for row in later])[:, 0]
    called, ill = chances >= float(method.cut_off.field.text()), np.arange(60) % 3 == 0
    assert measures(hand)["Sensitivity"] == ["90.0%", f"{called[ill].mean():.1%}"]
    assert clinic.others.rows[0][1].startswith(f"{(called == ill).mean():.1%}")
    assert check.test.currentText() == "second.csv" and "added since" not in hand.tab("result").notes.text()
    features = hand.part("features")
    assert [hand.session.document.columns[column] for column in features.list.columns] == ["glucose", "weight", "ward"]
    assert features.section.header.note == "2 of 3"
    hand.choose(check.test, "Nothing")
    assert len(hand.session.document.rows) == 120 and measures(hand)["Sensitivity"] == ["90.0%"]


def test_bad_choices_change_nothing(hand, clinic, tmp_path, choose_file, warning):
    method, check, said, before = hand.part("method"), hand.part("check"), messages(hand), hand.session.document
    hand.type(method.sensitivity, "120")
    assert said == ["The sensitivity must be a number from 1 to 100."]
    choose_file(write_table(tmp_path / "second.csv", HEADER[:3], [row[:3] for row in patients(1, 9)]))
    hand.choose(check.test, "Another file…")
    assert "no column named weight" in warning()
    choose_file(tmp_path / "first.csv")
    hand.choose(check.test, "Another file…")
    assert "cannot also be the test" in warning()
    assert hand.session.document is before and check.test.currentText() == "Nothing"


def test_marked_rows_are_scored_and_a_cell_selects_its_rows(hand, clinic):
    hand.choose(hand.part("check").test, "Marked rows…")
    answer_condition(hand, "ward", "is", "B").accept()
    assert hand.checked().count.text().endswith("of 90 wrong") and clinic.others.rows[0][0] == "On 30 test rows"
    confusion = hand.tab("result").checks.confusion
    hand.push(confusion.source.buttons[True])
    confusion.grid.clicked.emit(0, 0)
    chosen = hand.session.tool_state.selection
    assert len(chosen) == confusion.grid.counts[0, 0] > 0 and set(chosen.tolist()) <= set(range(92, 122, 3))
