"""The About dialog gives the version, the credits and the licences of everything that ships."""

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QHBoxLayout, QLabel, QPlainTextEdit, QWidget

import resources
from app import __version__
from app.formats.examples import EXAMPLES
from app.text.i18n import _
from app.ui.widgets.choosers import Chooser
from app.ui.widgets.controls import column, heading, label
from app.ui.widgets.sizing import resize_within_screen


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("About Fisher Lab"))
        lines = [
            _("See, understand and use Fisher's linear discriminant. Free software under the MIT licence."),
            _("It uses Qt {version} and PySide6 under the GNU LGPL version 3, NumPy and Matplotlib.").format(
                version=qVersion()
            ),
            _("The Japanese text is model-written."),
            *(f"{_(example.title)}: {example.credit}" for example in EXAMPLES if example.credit),
        ]
        top = QHBoxLayout()
        top.setSpacing(12)
        top.addWidget(QLabel(pixmap=QApplication.windowIcon().pixmap(56)))
        top.addWidget(label(f"Fisher Lab {__version__}", scale=1.6), 1)
        self.licences = Chooser(_("Licences"))
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName(_("Text of the licence"))
        self.licences.currentIndexChanged.connect(self._show_licence)
        for path in sorted((resources.ROOT / "licences").glob("*.txt"), key=lambda path: path.name.casefold()):
            self.licences.addItem(path.stem, path)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = column(self, 16, 8)
        layout.addLayout(top)
        for widget in (
            label("\n".join(lines), selectable=True),
            heading(_("Licences")),
            self.licences,
            self.text,
            buttons,
        ):
            layout.addWidget(widget)
        resize_within_screen(self, 660, 560)

    def _show_licence(self) -> None:
        self.text.setPlainText(self.licences.currentData().read_text(encoding="utf-8", errors="replace"))
