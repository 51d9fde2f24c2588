"""Through random changes of a study, with Clear, Undo and Redo among them, the window shows the present result."""

import random
from functools import partial

import pytest

from app.analysis.analysis import analyse
from app.analysis.checking import check
from app.analysis.predictions import predict
from app.document import edits
from app.formats.predictions import class_names
from tests.document.test_random_studies import HEADER, RUNS, SEED, SPECIES, birds, random_edit
from tests.journeys.studies import listed, open_study, write_table


@pytest.mark.parametrize("seed", range(SEED, SEED + RUNS))
def test_the_window_follows_the_study(hand, qtbot, tmp_path, seed):
    chance, session = random.Random(seed), hand.session
    write_table(tmp_path / "later.csv", HEADER, birds(1, 6, [*SPECIES, "citreola"]))
    open_study(hand, write_table(tmp_path / "birds.csv", HEADER, birds(0, 25, SPECIES)), "species")
    for part in ("rows", "features", "method", "check"):
        hand.part(part)
    with qtbot.capture_exceptions() as faults:
        for _step in range(15):
            for _edit in range(chance.choice([1, 3])):  # a burst overtakes the checks of its first edits
                session.attempt("", partial(random_edit, chance, folder=tmp_path))
            if chance.random() < 0.3:
                session.attempt("", edits.clear_rows)
                hand.checked()
                for move in (session.undo, session.undo, session.redo):
                    move()
            hand.tab(tab := chance.choice(["result", "compare", "steps", "data", "data", "report"]))
            headline, fresh = hand.checked(), analyse(session.document)
            held_out = check(fresh).held_out if fresh.fit else None
            assert headline.count.text() == (f"{held_out.errors} of {held_out.rows} wrong" if held_out else "")
            if tab == "data":
                names = class_names(fresh.document, predict(fresh, fresh.document.rows.joined()).labels)
                shown = [row["predicted"] for row in listed(hand.window.workspace.panels["data"].model).values()]
                assert [name if name in fresh.class_names else "" for name in shown[:-1]] == list(names.each())
            assert not faults
