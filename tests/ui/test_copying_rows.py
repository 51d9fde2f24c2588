from PySide6.QtWidgets import QApplication

from app.document import edits
from app.document.document import empty_document
from app.scene.view import View
from app.session.work import Work


def test_copied_rows_are_plain_text_with_every_letter(hand):
    document = edits.add_points(empty_document(("体重", "é"), ["雄", "雌"]), [[1, 2.5], [3, 4]], [0, 1])
    hand.session.open("", document, Work("", document), View())
    hand.command("select all")
    hand.command("copy")
    assert QApplication.clipboard().text() == "class\t体重\té\n雄\t1\t2.5\n雌\t3\t4\n"
    assert QApplication.clipboard().mimeData().formats() == ["text/plain"]
