import numpy as np
import pytest

from app.document.document import Document
from app.errors import UserError
from app.formats.predictions import copied_lines
from app.formats.tables import append_table, read_table
from tests.documents import labels_of, points_of, texts_of

TRAINING = "name,a,b,year,kind\nn1,1.5,2,2020,p\nn2,2.5,1,2020,p\nn3,5,7,2021,q\nn4,6,9,2021,q\n"


def added(before, after):
    labels, points = labels_of(after)[len(before.rows) :], points_of(after)[len(before.rows) :]
    names = [after.classes[label].name if label >= 0 else None for label in labels]
    return [[name, *(None if np.isnan(v) else v for v in row)] for name, row in zip(names, points, strict=True)]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("A\t1\t2", [["A", 1, 2]]),
        ("1\t2\tB\r\n", [["B", 1, 2]]),
        ("1\t2\n3\t4\n", [[None, 1, 2], [None, 3, 4]]),
        ("\t1\t2\n", [[None, 1, 2]]),
        ("1\t2\t\n", [[None, 1, 2]]),
        ("A\t\t2\nA\t1\t2\n", [["A", None, 2], ["A", 1, 2]]),
        ("A\t1\t2\nB\t\t\n", [["A", 1, 2], ["B", None, None]]),
        ("new\t1,5\t2,5", [["new", 1.5, 2.5]]),
        ("1.5\t2\t7\n2.5\t3\t8\n", [["7", 1.5, 2], ["8", 2.5, 3]]),
        ("1, 2, A", [["A", 1, 2]]),
        ("y\tclass\tX\n1\tB\t2\n", [["B", 2, 1]]),
        ("u\tv\tkind\n1\t2\tB\n", [["B", 1, 2]]),
        ("x\t1\t2\ny\t3\t4\n", [["x", 1, 2], ["y", 3, 4]]),
        ("A\t1\t2\nTotal\t3\t4\n", [["A", 1, 2]]),
    ],
)
def test_pasting(text, rows):
    assert added(Document(), append_table(Document(), text, keep_labels=True)[0]) == rows


def test_pasting_only_the_features():
    before = read_table(TRAINING).document
    assert added(before, append_table(before, "q\t1\t2", keep_labels=True)[0]) == [["q", 1, 2, None]]


@pytest.mark.parametrize("text", ["1", "1\t2\t3\t4", "A\tB\t1", "hello", ""])
def test_rows_that_do_not_fit_are_refused(text):
    with pytest.raises(UserError):
        append_table(Document(), text, keep_labels=True)


def test_classifying_matches_by_name_and_carries_text():
    before = read_table(TRAINING).document
    after, summary = append_table(before, "kind,b,name,a,note\nq,8,n5,5.5,new\np,NA,n6,1,\n", keep_labels=False)
    assert added(before, after) == [[None, 5.5, 8, None], [None, 1, None, None]]
    assert texts_of(after) == {
        "name": ["n1", "n2", "n3", "n4", "n5", "n6"],
        "kind (from the file)": ["", "", "", "", "q", "p"],
        "note": ["", "", "", "", "new", ""],
    }
    assert summary[:2] == ("2 rows added.", "1 row skipped for a missing value (row 3).")


def test_classifying_names_what_is_missing():
    before = read_table(TRAINING).document
    with pytest.raises(UserError, match="no column named b"):
        append_table(before, "a,c\n1,2\n", keep_labels=False)
    with pytest.raises(UserError, match="no columns named a, b"):
        append_table(before, "c,d\n1,2\n", keep_labels=False)


def test_copied_rows_paste_back_exactly():
    text = 'class,400,410\n=A,0.1234567890123456,1e-300\n007,,2.5\n"a\t""b""",1.234,987\n?,3,4\n'
    before = read_table(text.replace("\t", ";")).document
    text = b"".join(copied_lines(before, before.rows.joined().ids)).decode()
    after, _summary = append_table(before, text, keep_labels=True)
    assert added(before, after) == added(Document(), before)
    assert len(before.rows) == 4
