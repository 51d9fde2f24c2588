import csv
import io

import numpy as np
import pytest

from app.formats.delimited import Texts, delimited_lines
from app.formats.export_marks import restored

NUMBERS = [0.0, -0.0, 1.0, -20.0, 0.1, 1 / 3, 1e-7, 5e-324, 1e15 - 1, 1e15, 1e16, -1e150, np.nan, np.inf, -np.inf]
NAMES = ["null", "100%", "%b", "a,b", 'say "x"', "two\nlines", "nul\0l", "1.0", "=1+1", "種類", "a\tb"]


@pytest.mark.parametrize("separator, ending", [(",", "\r\n"), ("\t", "\n")])
@pytest.mark.parametrize("seed", range(20))
def test_any_mixture_of_cells_is_read_back_exactly(seed, separator, ending):
    random = np.random.default_rng(seed)
    rows = random.choice([1, 3, 40])
    makers = (
        lambda: random.choice(NUMBERS, rows),
        lambda: random.normal(size=rows),
        lambda: Texts(NAMES, random.integers(-1, len(NAMES), rows)),
    )
    block = [makers[kind]() for kind in random.integers(3, size=random.integers(2, 7))]
    text = delimited_lines(block, separator.encode(), ending.encode()).decode()
    columns = zip(*csv.reader(io.StringIO(text, newline=""), delimiter=separator), strict=True)
    for column, cells in zip(block, columns, strict=True):
        if isinstance(column, Texts):
            assert [*map(restored, cells)] == [[*NAMES, ""][place] for place in column.places]
        else:
            assert [float(cell) if cell else None for cell in cells] == [v if np.isfinite(v) else None for v in column]


def test_whole_numbers_have_no_decimals_and_missing_ones_no_text():
    block = [np.array([3, -0.0, 2.5]), Texts(["a"], np.array([0, -1, 0])), np.array([np.nan, 100, 10.05])]
    assert delimited_lines(block, b",", b"\r\n") == b"3,a,\r\n0,,100\r\n2.5,a,10.05\r\n"
