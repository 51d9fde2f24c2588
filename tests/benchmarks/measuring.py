"""Clocks, data and printing that the benchmarks share."""

import statistics
import sys
import time

import numpy as np

from app.document import edits
from app.document.document import Document, empty_document
from app.scene.view import View
from app.session.work import Work
from fisher_core.sampling import covariance_root


def milliseconds(work):
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def median_ms(work, repeats):
    work()
    return statistics.median(milliseconds(work) for _ in range(repeats))


def table(*titles):
    print(f"\n| {' | '.join(titles)} |\n{'|---' * len(titles)}|", flush=True)


def row(*cells):
    texts = [
        (f"{cell:.3g}" if cell < 100 else f"{cell:,.0f}") if isinstance(cell, float) else str(cell) for cell in cells
    ]
    print(f"| {' | '.join(texts)} |", flush=True)


def comparisons():
    table("Work", "Fisher Lab, ms", "scikit-learn, ms", "Times faster")


def compare(work, ours, theirs):
    row(work, ours, theirs, theirs / ours)


def gaussian_rows(rows, features, classes=2, seed=7):
    """Overlapping, correlated classes in random order."""
    random = np.random.default_rng(seed)
    labels = random.integers(classes, size=rows)
    mixing = np.eye(features) + random.normal(size=(features, features)) * 0.4 / features**0.5
    means = random.normal(size=(classes, features)) * 2 * (classes / features) ** 0.5
    return random.normal(size=(rows, features)) @ mixing + (means - means.mean(axis=0))[labels], labels


def wide_rows(rows, features, classes=3):
    random, labels = np.random.default_rng(7), np.arange(rows) % classes
    shared = random.normal(size=(rows, 5)) @ random.normal(size=(5, features))
    return shared + random.normal(size=(rows, features)) + 0.1 * random.normal(size=(classes, features))[labels], labels


def spectra(random, noise, rows=600, bands=300):
    """Smooth peaks of random heights. The classes differ in two small ones."""
    labels, places = np.arange(rows) % 3, np.linspace(0, 1, bands)
    peaks = np.exp(-(((places - random.random((25, 1))) / 0.03) ** 2))
    heights = random.normal(size=(rows, 25)) * np.linspace(0.3, 3, 25)
    heights[:, :2] += 0.8 * np.eye(3)[labels, :2]
    return heights @ peaks + noise * random.normal(size=(rows, bands)), labels


def table_document(rows, features=2, classes=2):
    values, labels = gaussian_rows(rows, features, classes)
    names = tuple(f"x{column + 1}" for column in range(features))
    empty = empty_document(names, [f"c{k + 1}" for k in range(classes)])
    return edits.add_points(empty, values, labels)


def cloud_document(rows):
    document, shape = Document(), covariance_root([[1, 2], [2, 5]])
    for label, mean in enumerate(([3, 1], [1, 3])):
        document = edits.add_cloud(document, label, mean, shape, rows // 2, seed=label)
    return document


def hand_on_window():
    from PySide6.QtWidgets import QApplication

    from app.ui.shell.application import tune_interpreter
    from tests.driving import Hand, open_window

    QApplication.instance() or QApplication(sys.argv[:1])
    hand = Hand(open_window())
    tune_interpreter()
    return hand


def show(hand, document):
    hand.session.open("", document, Work("", document), View())
    hand.settle()


def opening_ms(hand, path):
    """Time a file up to its first plot."""
    from tests.driving import wait_until

    def open_file():
        hand.window.opening.file(path)
        wait_until(lambda: hand.session.updater.is_current)
        hand.plane.repaint()

    return milliseconds(open_file)
