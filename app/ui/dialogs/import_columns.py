"""These controls choose an import's class and features, and stay quick with 100,000 columns."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt, Signal

from app.text.i18n import _
from app.ui.widgets.choosers import LongChooser
from app.ui.widgets.qt_names import Index, Role


class ClassBox(LongChooser):
    chosen = Signal(str)  # a column's name, or "" for no class

    def __init__(self) -> None:
        super().__init__(_("Class column"))
        self._names: Sequence[str] = ()
        self.currentIndexChanged.connect(lambda row: self.chosen.emit(self._names[row]))

    def offer(self, names: Sequence[str], label: str | None) -> None:
        with QSignalBlocker(self):
            if self._names != ("", *names):
                self._names = ("", *names)
                self.set_names([_("No class"), *names])
            self.setCurrentIndex(self._names.index(label) if label in self._names else -1)


class FeatureTicks(QStringListModel):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self._ticked: set[str] = set()

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(name for name in self._names if name in self._ticked)

    def offer(self, names: list[str], ticked: Iterable[str]) -> None:
        self._ticked = set(ticked)
        if names != self._names:
            self._names = names
            self.setStringList(names)
        elif names:
            self.dataChanged.emit(self.index(0), self.index(len(names) - 1), [Role.CheckStateRole])

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if self._names[index.row()] in self._ticked else Qt.CheckState.Unchecked
        return self._names[index.row()] if role == Role.DisplayRole else None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole:
            return False
        mark = self._ticked.add if Qt.CheckState(value) == Qt.CheckState.Checked else self._ticked.discard
        mark(self._names[index.row()])
        self.dataChanged.emit(index, index, [role])
        self.changed.emit()
        return True
