"""A classifier that is only written and registered works in the window, the report and a model file."""

import csv
import json
from dataclasses import dataclass

import numpy as np
import pytest

from app.cli import classify, report
from app.document.study_edits import with_recipe
from app.ui.shell.workspace import TABS
from fisher_core import CLASSIFIERS
from fisher_core.arrays import Floats, Labels
from fisher_core.classifiers.method import Method
from fisher_core.classifiers.protocol import Scorer
from tests.documents import STUDIES
from tests.journeys.checks import assert_fit_is_fresh


@dataclass(frozen=True, eq=False)
class CityBlock(Scorer):
    classes: Labels
    means: Floats

    def scores(self, X):
        return -abs(np.asarray(X)[:, None] - self.means).sum(axis=2)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    def fit(classes, moments, _settings):
        return CityBlock(classes, np.array([each.mean for each in moments]))

    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setitem(CLASSIFIERS, "city-block", Method(from_moments=fit, curved=CityBlock))


def test_the_window_draws_and_checks_it(hand):
    hand.session.apply("", with_recipe(hand.session.document, classifier="city-block"))
    for tab in TABS:
        hand.tab(tab)
    assert_fit_is_fresh(hand.session)
    assert all(hand.session.scene.regions(hand.plane.frame.bounds).rings)


def test_the_command_line_reports_it_and_applies_its_model_file(tmp_path, capsys):
    iris, model, classified = str(STUDIES / "iris.csv"), str(tmp_path / "m.fishermodel"), tmp_path / "c.csv"
    assert report.run([iris, "--classifier", "city-block", "--json", "-o", model]) == 0
    result = json.loads(capsys.readouterr().out)
    assert report.run([iris, "--classifier", "city-block", "-o", str(tmp_path / "r.docx")]) == 0
    assert classify.run([model, iris, "-o", str(classified)]) == 0
    with classified.open(encoding="utf-8-sig") as file:
        rows = csv.DictReader(file)
        (predicted,) = [name for name in rows.fieldnames if name.startswith("predicted class")]
        wrong = sum(row["Species"] != row[predicted] for row in rows)
    assert 0 < wrong == result["training_errors"] <= result["held_out"]["errors"] < 20
