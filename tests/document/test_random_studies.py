"""Whatever is done to a study, every way to its result gives the same one. FISHER_LAB_RUNS=10 tries more."""

import operator
import os
import random
from contextlib import suppress

import numpy as np
import pytest

from app.analysis.analysis import analyse
from app.analysis.checking import check
from app.analysis.data_summary import data_summary
from app.analysis.logarithms import check_logarithms
from app.analysis.predictions import predict
from app.analysis.row_groups import row_groups
from app.document import class_edits, edits, held_back, study_edits
from app.errors import UserError
from app.formats.classifying import classify_table
from app.formats.model_file import load_model, save_model
from app.formats.predictions import class_names, write_predictions
from app.formats.project import load_project, save_project
from app.formats.tables import Choices, append_table, append_test_table, read_table
from app.report.record import record
from app.scene.view import View
from fisher_core import CLASSIFIERS
from tests.journeys.studies import write_table

RUNS, SEED = int(os.environ.get("FISHER_LAB_RUNS", 1)), int(os.environ.get("FISHER_LAB_SEED", 1))
HEADER = ["specimen", "site", "sex", "grade", "wing", "tail", "bill", "fat", "species"]
SPECIES = ["alba", "Alba", "cinerea", "flava", "unknown"]
RELATIONS = {"<": operator.lt, ">=": operator.ge}


def birds(seed, count, species):
    """Measure each bird twice. One site is rare, a few cells are empty, and one bird has no fat."""
    generator, rows = np.random.default_rng(seed), []
    for bird in range(count):
        kind, site = bird % len(species), "isle" if bird == 7 else generator.choice(["east", "west"])
        own = [f"B{seed}-{bird}", site, generator.choice(["F", "M"]), generator.integers(1, 4)]
        size = 20 + generator.normal(size=4) + np.eye(6, 4)[max(kind, 1)] * 2
        for _repeat in range(2):
            cells = [round(value, 3) if generator.random() > 0.02 else "" for value in size + generator.normal(size=4)]
            rows.append([*own, *cells[:3], 0 if bird == 9 else cells[3], species[kind]])
    return rows


def random_edit(chance, document, folder):
    labels, columns = range(len(document.classes)), range(len(document.columns))
    label, other, column = chance.choice(labels), chance.choice(labels), chance.choice(columns)
    all_ids = document.rows.joined().ids
    ids = np.array(sorted(chance.sample(all_ids.tolist(), min(3, len(all_ids)))), dtype=np.int64)
    own = study_edits.column_named(document, chance.choice(["site", "sex", "grade", "species"]))

    def condition():
        if chance.random() < 0.3:
            return study_edits.make_condition(document, 4, *chance.choice([("<", ["22"]), (">=", ["18.5"])]))
        values = list(document.table.value_counts(own, 100)) or ["none"]
        relation = chance.choice(["=", "!="])
        count = max(len(values) - 1, 1) if relation == "=" else 1
        return study_edits.make_condition(document, own, relation, chance.sample(values, count))

    def recipe(**choices):
        return lambda: study_edits.with_recipe(document, **{key: chance.choice(some) for key, some in choices.items()})

    parted = [*document.study.merged, *class_edits.unknown_names(document), "new"]
    return chance.choice([
        lambda: class_edits.use_class_column(document, own),
        lambda: class_edits.use_class_column(document, column),
        lambda: class_edits.rename_class(document, label, chance.choice(["x y", "7", "flava", "不明", "a:b"])),
        lambda: class_edits.merge_classes(document, label, other) if label != other else document,
        lambda: class_edits.leave_out_classes(document, class_edits.left_out_classes(document) ^ {label}),
        lambda: class_edits.make_unknown(document, label),
        lambda: class_edits.remove_class(document, label),
        lambda: class_edits.add_class(document, chance.choice(parted)),
        lambda: study_edits.add_filter(document, condition()),
        lambda: study_edits.with_study(document, filters=document.study.filters[1:]),
        lambda: study_edits.exclude_rows(document, ids),
        lambda: study_edits.use_features(document, set(document.features) ^ {column}),
        lambda: study_edits.use_group(document, chance.choice([None, 0, own])),
        lambda: held_back.replace_test_rows(document, chance.choice([None, condition()])),
        lambda: append_test_table(document, folder / "later.csv")[0],
        lambda: append_table(document, folder / "later.csv", keep_labels=chance.random() < 0.5)[0],
        lambda: edits.relabel_rows(document, ids, label),
        lambda: edits.delete_rows(document, ids),
        recipe(transform=[None, "log", "log-ratio"]),
        recipe(select=[None, "stepwise", "backward"], components=[None, None, 2]),
        recipe(classifier=list(CLASSIFIERS), shrinkage=["auto", 0.0, 0.2]),
        recipe(priors=["proportional", tuple(chance.uniform(1, 3) for _label in labels)]),
        recipe(positive=labels, cut_off=[0.2, 0.7]),
    ])()  # fmt: skip


def plain_rows(document):
    """Pick the fitted rows one at a time, from their cells as the user sees them. Return ids, X and class names."""
    table, study, rows = document.table, document.study, document.rows.joined()
    columns = [
        table.texts(column, rows).tolist() if table.is_text(column) else rows.values[:, column].tolist()
        for column in range(len(table.names))
    ]

    def is_empty(cell):
        return cell == "" or cell != cell

    def holds(condition, row):
        cell = row[condition.column]
        if condition.relation in RELATIONS:
            return not is_empty(cell) and RELATIONS[condition.relation](float(cell), float(condition.values[0]))
        names = {cell, study.merged.get(cell, cell)} if condition.column == study.class_column else {cell}
        values = condition.values if isinstance(cell, str) else map(float, condition.values)
        return bool(names & set(values)) == (condition.relation == "=")

    found = {}
    for row_id, row in zip(rows.ids.tolist(), zip(*columns, strict=True), strict=True):
        name = study.merged.get(row[study.class_column], row[study.class_column])
        is_new = row_id not in document.provenance.ids
        if (
            name in [style.name for style in study.classes]
            and row_id not in study.excluded.ids
            and all(holds(each, row) or (is_new and is_empty(row[each.column])) for each in study.filters)
            and not (study.test_rows and holds(study.test_rows, row))
            and not any(is_empty(row[column]) for column in study.features)
        ):
            found[row_id] = [row[column] for column in study.features], name
    inputs = []
    for cells in zip(*(cells for cells, _name in found.values()), strict=True):
        is_text = isinstance(cells[0], str)
        inputs += [np.array(cells) == value for value in sorted(set(cells))[1:]] if is_text else [cells]
    return list(found), np.array(inputs, dtype=float).T, [name for _cells, name in found.values()]


def predicted_names(analysis):
    return class_names(analysis.document, predict(analysis, analysis.document.rows.joined()).labels)


def result(analysis):
    """Gather what must not depend on the way to it. Classes are named, as their order may differ."""
    if analysis.fit is None:
        return analysis.reason
    checked = check(analysis)
    held_out = class_names(analysis.document, checked.held_out.predicted).each().tolist()
    return (
        predicted_names(analysis).each().tolist(),
        held_out,
        checked.test and (checked.test.rows, checked.test.errors),
    )


def check_against_plain_rows(analysis):
    document, groups = analysis.document, row_groups(analysis.document)
    ids, X, names = plain_rows(document)
    assert sorted(np.concatenate(groups).tolist()) == document.rows.joined().ids.tolist()
    assert groups.fitted.tolist() == ids
    if analysis.fit:
        sample, labels = analysis.sample(), [style.name for style in document.classes]
        fit = analysis.recipe.fit(X, [labels.index(name) for name in names], analysis.groups(sample))
        np.testing.assert_allclose(fit.scores(X), analysis.fit.scores(sample.X), rtol=1e-5, atol=1e-5)
        found = record(analysis, data_summary(document))
        assert (found["rows"], found["skipped_rows"]) == (len(ids), len(groups.skipped))
        assert (found["test"]["rows"] if found["test"] else 0) == len(groups.tested)


def check_files(analysis, folder):
    save_project(folder / "study.fisher", analysis.document, View())
    assert result(analyse(load_project(folder / "study.fisher")[0])) == result(analysis)
    if analysis.fit is None:
        return
    write_predictions(folder / "rows.csv", analysis)
    assert result(analyse(read_table(folder / "rows.csv").document)) == result(analysis)
    save_model(folder / "study.fishermodel", analysis)
    with suppress(UserError):  # a row that was left out may have no logarithm
        classified = classify_table(load_model(folder / "study.fishermodel"), folder / "rows.csv")
        later = class_names(classified.document, classified.predictions.labels).each()
        assert all(own in ("", name) for own, name in zip(predicted_names(analysis).each(), later, strict=True))


@pytest.mark.parametrize("seed", range(SEED, SEED + 8 * RUNS))
def test_every_way_to_the_result_agrees(seed, tmp_path):
    chance = random.Random(seed)
    write_table(tmp_path / "later.csv", HEADER, birds(1, 6, [*SPECIES, "citreola"]))
    path = write_table(tmp_path / "birds.csv", HEADER, birds(0, 25, SPECIES))
    document = read_table(path, Choices(label="species", merge_labels=True)).document
    for step in range(12):
        with suppress(UserError):
            edited = random_edit(chance, document, tmp_path)
            check_logarithms(document, edited)
            document = edited
        analysis = analyse(document)
        if step % 3 == 2:
            check_against_plain_rows(analysis)
            check_files(analysis, tmp_path)
