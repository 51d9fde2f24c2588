"""Show which classes are taken for which."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.analysis.checking import Check
from app.figures.style import GAP, TIGHT, tint
from app.scene.scene import Tool
from app.session.session import Session
from app.text.i18n import _
from app.ui import appearance
from app.ui.widgets.card import Card
from app.ui.widgets.controls import tip
from app.ui.widgets.segmented import Segmented
from app.ui.widgets.text_table import TextTable, write
from fisher_core.arrays import Integers

_MOST_CLASSES, _MOST_PAIRS = 7, 8
_CENTRE = Qt.AlignmentFlag.AlignCenter


class ConfusionGrid(QWidget):
    """The true classes go down, and the predicted ones across."""

    clicked = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.names: Sequence[str] = ()
        self.counts: Integers = np.zeros((0, 0), dtype=int)
        self._line = self.fontMetrics().height() + 9
        self.setAccessibleName(_("Which classes are confused"))
        self.setToolTip(tip(_("True classes go down, and predicted ones across. Click a cell to select its rows.")))

    def show_counts(self, names: Sequence[str], counts: Integers) -> None:
        self.names, self.counts = names, counts
        self.setFixedHeight((len(names) + 1) * self._line - TIGHT)
        self.setAccessibleDescription("\n".join(f"{a}: {line}" for a, line in zip(names, counts.tolist(), strict=True)))
        self.update()

    def cell(self, actual: int, predicted: int) -> QRect:
        """Return a cell's place. The headings are row -1."""
        measure, count = self.fontMetrics().horizontalAdvance, len(self.names)
        left = min(max(map(measure, [*self.names, _("true ↓")])) + GAP, self.width() // 3)
        width = (self.width() - left + 3) // count
        return QRect(left + predicted * width, (actual + 1) * self._line - TIGHT, width - 3, self._line - 3)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = appearance.theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for actual, name in enumerate([_("true ↓"), *self.names], start=-1):
                first = self.cell(actual, 0)
                room = QRect(0, first.top(), first.left() - TIGHT, first.height())
                write(painter, room, name, theme.muted if actual < 0 else theme.ink)
                if actual >= 0:
                    write(painter, self.cell(-1, actual), name, theme.muted, _CENTRE)
            for (actual, predicted), count in np.ndenumerate(self.counts):
                share = count / max(self.counts[actual].sum(), 1)
                colour = theme.accent if actual == predicted else theme.wrong
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(tint(colour, theme, 0.1 + 0.18 * share) if count else theme.panel))
                painter.drawRoundedRect(room := self.cell(actual, predicted), TIGHT, TIGHT)
                write(painter, room, f"{count:,}", theme.ink if count else theme.muted, _CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for actual, predicted in np.ndindex(self.counts.shape):
            if self.cell(actual, predicted).contains(event.position().toPoint()):
                self.clicked.emit(actual, predicted)


class ConfusionCard(Card):
    """Too many classes for a grid are given as a list of the commonest mistakes."""

    def __init__(self, session: Session) -> None:
        super().__init__(_("Which classes are confused"))
        self._session = session
        self._shown: tuple[Sequence[str], Check] | None = None
        self.source = Segmented(_("Rows counted"), [(_("Held out"), False, ""), (_("Test data"), True, "")])
        self.source.set_value(False)
        self.source.chosen.connect(self._fill)
        self.grid, self.pairs = ConfusionGrid(), TextTable(_("The commonest mistakes"))
        self.grid.clicked.connect(self._select)
        for widget in (self.source, self.grid, self.pairs):
            self.body.addWidget(widget)

    def show_check(self, names: Sequence[str], checked: Check) -> None:
        self._shown = names, checked
        self.source.setVisible(checked.test is not None)
        self._fill()

    def _fill(self) -> None:
        assert self._shown is not None
        names, checked = self._shown
        counts = (checked.test if checked.test and self.source.value() else checked.held_out).confusion
        self.grid.setVisible(fits := len(names) <= _MOST_CLASSES)
        if fits:
            self.grid.show_counts(names, counts)
        self.pairs.show_rows([] if fits else _mistakes(names, counts) or [(_("None"), "")])

    def _select(self, actual: int, predicted: int) -> None:
        if self._shown is not None and (checked := self._shown[1]) is self._session.checker.check:
            test = checked.test if self.source.value() else None
            ids, result = (checked.test_ids, test) if test else (checked.ids, checked.held_out)
            chosen = ids[(result.actual == actual) & (result.chosen == predicted)]
            self._session.set_tool_state(tool=Tool.MOVE, selection=chosen)


def _mistakes(names: Sequence[str], counts: Integers) -> list[tuple[str, str]]:
    wrong = counts - np.diag(counts.diagonal())
    pairs = (divmod(place, len(names)) for place in (-wrong).argsort(axis=None, kind="stable")[:_MOST_PAIRS].tolist())
    return [(f"{names[a]} → {names[b]}", f"{wrong[a, b]:,}") for a, b in pairs if wrong[a, b]]
