"""The problems in cases/, whose answers were worked exactly. Each file names its source."""

import json
from pathlib import Path

import numpy as np

CASES = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted((Path(__file__).parent / "cases").glob("*.json"))
}
SOLVABLE = [name for name, case in CASES.items() if "no_solution" not in case["expect"]]

TEN_POINTS = np.array([(4, 1), (2, 4), (2, 3), (3, 6), (4, 4), (9, 10), (6, 8), (9, 5), (8, 7), (10, 8)], dtype=float)
TEN_LABELS = np.repeat(["A", "B"], 5)


def case_data(name):
    return np.array(CASES[name]["X"], dtype=float), np.array(CASES[name]["y"])


def random_data(seed, rows=60, features=3, classes=2):
    """Correlated, overlapping classes of unequal size."""
    rng = np.random.default_rng(seed)
    y = np.concatenate([np.tile(np.arange(classes), 2), rng.integers(0, classes, rows - 2 * classes)])
    mixing = np.eye(features) + rng.normal(size=(features, features)) * 0.4 / features**0.5
    return rng.normal(size=(rows, features)) @ mixing + rng.normal(size=(classes, features))[y], y
