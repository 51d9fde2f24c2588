"""The Classes part chooses the class column, and changes, leaves out and merges classes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem

from app.analysis.row_list import Only
from app.document import class_edits
from app.document.classes import UNLABELLED
from app.document.document import Document
from app.session.session import Session
from app.text.i18n import N_, _, ngettext
from app.text.names import likeness, name_list, short
from app.ui import appearance
from app.ui.panels.recipe.part import Part
from app.ui.panels.requests import Requests
from app.ui.widgets.column_chooser import ColumnChooser
from app.ui.widgets.controls import button, literal, menu_button, muted, row, say, set_kind, tip
from app.ui.widgets.qt_names import RIGHT, Role

_MOST_ROWS, _MOST_MERGED = 5, 4


class ClassesPart(Part):
    def __init__(self, session: Session, requests: Requests) -> None:
        super().__init__(session, _("Classes"), is_open=True)
        self._shown: object = None
        self.list = self._make_list()
        self.column = ColumnChooser(_("Class column"), _("The column that the classes come from."))
        self.column.chosen.connect(partial(self.edit, N_("Change class column"), class_edits.use_class_column))
        self.add_button = button(_("Add class"), _("Add another class and make it the active one."), self.add, "link")
        self.add_button.setIcon(appearance.icon("plus", appearance.theme().accent))
        self.edit_button = menu_button(_("Edit"), _("Rename, merge or leave out the chosen class."), "quiet")
        self.menu = self.edit_button.menu()
        self.menu.aboutToShow.connect(self._fill_menu)
        self.remarks = muted()
        self.new_button = button("", _("New rows, with no class"), partial(requests.rows.emit, Only.NEW), "link")
        bar = row(self.add_button, self.column, None, self.edit_button, spacing=2)
        bar.setStretchFactor(self.column, 99)
        self.section.body.addWidget(self.list)
        self.section.body.addWidget(self.remarks)
        self.section.body.addWidget(self.new_button)
        self.section.body.addLayout(bar)

    def summary(self, document: Document) -> str:
        left_out = class_edits.left_out_classes(document)
        return name_list([style.name for label, style in enumerate(document.classes) if label not in left_out])

    def refresh(self) -> None:
        document = self.session.document
        self.section.set_note("" if document.is_drawing else _("from {name}").format(name=document.label_name))
        super().refresh()

    def fill(self, document: Document) -> None:
        left_out, counts = class_edits.left_out_classes(document), document.label_counts
        with QSignalBlocker(self.list):
            if (shown := (document.classes, left_out, document.is_drawing)) != self._shown:
                self._shown = shown
                self._list_classes(document, left_out)
            for label, count in enumerate(counts[:-1]):
                self._item(label).setText(1, _("left out") if label in left_out else f"{count:,}")
            self.list.setCurrentItem(self._item(self._active))
        self.add_button.setVisible(document.is_drawing)
        self.column.setVisible(not document.is_drawing)
        if not document.is_drawing:
            self.column.show_columns(document.table, document.study.class_column)
        merged = list(document.study.merged.items())[:_MOST_MERGED]
        remarks = [_("{name} is counted as {target}.").format(name=short(a), target=short(b)) for a, b in merged]
        say(self.remarks, "\n".join([*remarks, *_look_alikes(document)]))
        count = _unknown_count(document)
        self.new_button.setText(
            ngettext("{count:,} row to classify", "{count:,} rows to classify", count).format(count=count)
        )
        self.new_button.setVisible(count > 0)

    def list_height(self, document: Document) -> int:
        return round(min(max(len(document.classes), 2), _MOST_ROWS + 0.5) * self.list.sizeHintForRow(0))

    def add(self) -> None:
        if self.session.attempt(N_("Add class"), class_edits.add_class):
            self.session.choose_class(len(self.session.document.classes) - 1)

    def rename(self) -> None:
        self.refresh()
        self.list.editItem(self._item(self._active), 0)

    def recolour(self) -> None:
        label = self._active
        colour = QColorDialog.getColor(QColor(self.session.document.classes[label].colour), self, _("Change colour"))
        if colour.isValid():
            self.edit(N_("Change colour"), class_edits.recolour_class, label, colour.name())

    def remove(self) -> None:
        self.edit(N_("Remove class"), class_edits.remove_class, self._active)

    @property
    def _active(self) -> int:
        return self.session.view.active_class

    def _make_list(self) -> QTreeWidget:
        made = QTreeWidget(columnCount=2)
        made.setRootIsDecorated(False)
        made.setHeaderHidden(True)
        set_kind(made, "bare")
        made.setAccessibleName(_("Classes"))
        made.setToolTip(tip(_("New points go to the chosen class. Keys 1 to 9 choose; double-click to rename.")))
        made.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        made.header().setStretchLastSection(False)
        made.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        made.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        made.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        made.customContextMenuRequested.connect(self._show_menu)
        made.currentItemChanged.connect(self._choose)
        made.itemActivated.connect(self.rename)
        made.itemChanged.connect(self._changed)
        return made

    def _item(self, label: int) -> QTreeWidgetItem:
        item = self.list.topLevelItem(label)
        assert item is not None
        return item

    def _list_classes(self, document: Document, left_out: set[int]) -> None:
        """Items are kept where they can be, since this may be called from a click on one."""
        classes, theme = document.classes, appearance.theme()
        while self.list.topLevelItemCount() > len(classes):
            self.list.takeTopLevelItem(len(classes))
        for label, style in enumerate(classes):
            item = self.list.topLevelItem(label) or QTreeWidgetItem(self.list)
            item.setText(0, style.name)
            item.setIcon(0, appearance.class_icon(style))
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setTextAlignment(1, RIGHT)
            item.setForeground(0, QColor(theme.muted if label in left_out else theme.ink))
            item.setForeground(1, QColor(theme.muted))
            state = Qt.CheckState.Unchecked if label in left_out else Qt.CheckState.Checked
            item.setData(0, Role.CheckStateRole, state if left_out or not document.is_drawing else None)
        self.list.setFixedHeight(self.list_height(document) + 2 * self.list.frameWidth())

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            self.session.choose_class(self.list.indexOfTopLevelItem(item))

    def _changed(self, item: QTreeWidgetItem) -> None:
        label, self._shown = self.list.indexOfTopLevelItem(item), None  # the document has the last word
        if item.text(0) != self.session.document.classes[label].name:
            self.edit(N_("Rename class"), class_edits.rename_class, label, item.text(0))
        else:
            self._toggle(label)

    def _toggle(self, label: int) -> None:
        left_out = class_edits.left_out_classes(self.session.document) ^ {label}
        step = N_("Leave class out") if label in left_out else N_("Take class back")
        self.edit(step, class_edits.leave_out_classes, left_out)

    def _show_menu(self, position: QPoint) -> None:
        self.menu.popup(self.list.viewport().mapToGlobal(position))

    def _fill_menu(self) -> None:
        document, label, menu = self.session.document, self._active, self.menu
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        name = literal(short(document.classes[label].name))
        menu.addAction(_("Rename {name}").format(name=name), self.rename)
        menu.addAction(_("Change colour…"), self.recolour)
        if len(document.classes) > 1:
            menu.addSeparator()
            is_out = label in class_edits.left_out_classes(document)
            menu.addAction(_("Take class back") if is_out else _("Leave class out"), partial(self._toggle, label))
            into = menu.addMenu(_("Merge into"))
            for other, style in enumerate(document.classes):
                if other != label:
                    self._offer(into, short(style.name), N_("Merge classes"), class_edits.merge_classes, label, other)
            self._offer(menu, _("Make unknown, to be classified"), N_("Make unknown"), class_edits.make_unknown, label)
            menu.addAction(_("Remove class and its points"), self.remove)
        menu.addSeparator()
        menu.addAction(_("Add class"), self.add)
        unknown = [name for name in class_edits.unknown_names(document) if name != "?"]
        for title, names in ((_("Part again"), list(document.study.merged)), (_("Make a class again"), unknown)):
            if names:
                restorable = menu.addMenu(title)
                for name in names:
                    self._offer(restorable, short(name), N_("Restore class"), class_edits.add_class, name)

    def _offer(self, menu: QMenu, text: str, step: str, edit: Callable[..., Document], *arguments: object) -> None:
        menu.addAction(literal(text), lambda: self.edit(step, edit, *arguments))


def _look_alikes(document: Document) -> list[str]:
    """Point out the first two classes of a table that may be one class, spelt in two ways."""
    seen: dict[str, str] = {}
    for style in () if document.is_drawing else document.classes:
        if (earlier := seen.setdefault(likeness(style.name), style.name)) != style.name:
            message = _("If {name} and {other} are one class, merge them under Edit.")
            return [message.format(name=short(earlier), other=short(style.name))]
    return []


def _unknown_count(document: Document) -> int:
    """Count the included rows with no class. Test rows have one, though the fit is not told."""
    if document.study.test_rows is None:
        return document.label_counts[UNLABELLED]
    roles = map(document.roles, document.rows.chunks)
    return sum(int((own.included & (own.classes == UNLABELLED)).sum()) for own in roles)
