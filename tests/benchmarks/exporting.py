"""Exporting 1,000,000 rows with their predictions as CSV, against opening them, in the window and without it."""

import os
import statistics
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

from PySide6.QtWidgets import QFileDialog

from app.analysis.analysis import analyse
from app.formats.predictions import write_predictions
from app.formats.tables import read_table
from tests.benchmarks.measuring import hand_on_window, milliseconds, opening_ms, row, table
from tests.benchmarks.starting import write_csv
from tests.driving import close_window


def run(_options):
    hand, folder = hand_on_window(), Path(os.environ["FISHER_LAB_HOME"])
    path, opened, exported = write_csv(folder / "million.csv", 1_000_000), [], []

    for attempt in range(3):
        opened.append(opening_ms(hand, path))
        hand.checked()
        with patch.object(QFileDialog, "getSaveFileName", return_value=(str(folder / f"{attempt}.csv"), "")):
            exported.append(milliseconds(lambda: hand.command("export data")))
        (folder / f"{attempt}.csv").unlink()
        hand.command("new")
    close_window(hand.window)
    table("Work", "Export, ms", "Open, ms", "Ratio")
    compare("Export 1,000,000 rows as CSV", exported, opened)
    compare("The same without the window, with the held-out check", *zip(*without_window(path), strict=True))


def without_window(path):
    for _ in range(5):
        started = time.perf_counter()
        analysis = analyse(read_table(path).document)
        opening = 1000 * (time.perf_counter() - started)
        yield milliseconds(partial(write_predictions, output := path.with_name("out.csv"), analysis)), opening
        output.unlink()


def compare(work, exported, opened):
    export, opening = statistics.median(exported), statistics.median(opened)
    row(work, export, opening, export / opening)
