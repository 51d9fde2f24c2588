import numpy as np
import pytest

from app.formats.project import load_project, save_project
from app.formats.tables import append_table, read_table
from app.scene.view import View
from tests.report.commands import write_rows


def table(path, name, specimens=12, replicates=3, heading="sample", shuffled=False):
    """The classes do not differ at all, but a specimen's replicates are nearly alike."""
    random, rows = np.random.default_rng(4), []
    for specimen in range(1, specimens + 1):
        own, kind = random.normal(size=6), "ab"[2 * specimen > specimens]
        for replicate in range(1, replicates + 1):
            values = (own + 0.01 * random.normal(size=6)).round(4)
            label = name(specimen, replicate, kind)
            rows.append({heading: label, **{f"band{k}": value for k, value in enumerate(values)}, "class": kind})
    return write_rows(path, random.permutation(rows).tolist() if shuffled else rows)


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        lambda s, r, k: f"S{s}_{r}",
        lambda s, r, k: f"{k}-{s:02}-{r:02}",
        lambda s, r, k: f"mouse {s} rep{r}",
        lambda s, r, k: f"S{s}R{r}",
        lambda s, r, k: f"{s}{' abc'[r]}",
        lambda s, r, k: f"P{s}_{' ABC'[r]}",
        lambda s, r, k: f"leaf{s}_{r}.txt",
        lambda s, r, k: f"leaf{s} ({r})",
        lambda s, r, k: f"試料{s}－{r}回目",
        lambda s, r, k: f"{'abcdefghijklm'[s]}ly_{r}",
    ],
)
def test_replicates_are_held_out_as_a_column_of_specimens_would_hold_them(command, tmp_path, name, shuffled):
    found = command.json(table(tmp_path / "ids.csv", name, shuffled=shuffled))
    named = command.json(table(tmp_path / "named.csv", lambda s, r, k: f"S{s}", shuffled=shuffled))
    assert named["held_out"]["scheme"] == "groups" and named["held_out"]["errors"] > named["leave_one_out_errors"]
    assert found["held_out"] == named["held_out"] | {"group": "sample prefix"}
    assert any("seems to number replicates" in note for note in found["notes"])


@pytest.mark.parametrize("heading", ["sample", "specimen"])
@pytest.mark.parametrize(
    "name, replicates",
    [
        (lambda s, r, k: f"{k}_{(s - 1) % 6 * 3 + r}", 3),  # as setosa_1 to setosa_50
        (lambda s, r, k: f"box{s}_{s * 3 + r}", 3),  # one running number
        (lambda s, r, k: f"plate{r}_{s}", 3),
        (lambda s, r, k: f"{'ABCDEFGHIJKLM'[s]}{r}", 3),  # wells
        (lambda s, r, k: f"2024-{s:02}-{r:02}", 3),
        (lambda s, r, k: f"{'abcdefghijklm'[s]}wood_{r}", 20),
        (lambda s, r, k: f"S{s}_{r}", 1),
    ],
)
def test_other_ids_make_no_groups(command, tmp_path, name, replicates, heading):
    found = command.json(table(tmp_path / "ids.csv", name, replicates=replicates, heading=heading))
    assert found["held_out"]["group"] is None and not any("prefix" in note for note in found["notes"])


def test_specimens_may_be_numbered_afresh_in_each_class(command, tmp_path):
    path = table(tmp_path / "ids.csv", lambda s, r, k: f"S{s % 6}_{r}", heading="specimen")
    assert command.json(path)["held_out"]["group"] == "specimen prefix"
    assert command.json(path, "--group", "none")["held_out"]["scheme"] == "rows"


def test_the_groups_outlast_an_export_and_a_project_and_take_in_new_rows(command, tmp_path):
    path = table(tmp_path / "ids.csv", lambda s, r, k: f"S{s}_{r}")
    before = command.json(path, "-o", tmp_path / "out.csv")["held_out"]
    assert command.json(tmp_path / "out.csv")["held_out"] == before
    save_project(tmp_path / "p.fisher", read_table(path).document, View())
    assert command.json(tmp_path / "p.fisher")["held_out"] == before
    more = table(tmp_path / "more.csv", lambda s, r, k: f"S{s + 11}_{r + 3}", specimens=2, replicates=2)
    grown = append_table(load_project(tmp_path / "p.fisher")[0], more, keep_labels=True)[0]
    assert grown.table.texts(grown.study.group, grown.rows.joined()).tolist()[-5:] == ["S12"] * 3 + ["S13"] * 2
    assert any(
        "2 test rows" in note and "sample prefix" in note for note in command.json(path, "--test", more)["notes"]
    )
