"""The import form has a control for each choice, which shows what was chosen or guessed."""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QListView, QSpinBox, QWidget

from app.document import limits
from app.errors import UserError
from app.formats.tables import Choices, Glimpse, Imported, parse_codes
from app.formats.tables.numbers import written
from app.text.i18n import N_, _
from app.ui.dialogs.import_columns import ClassBox, FeatureTicks

_ENCODINGS = {
    "utf-8": N_("Unicode (UTF-8)"),
    "utf-16": N_("Unicode (UTF-16)"),
    "cp932": N_("Japanese (Shift JIS)"),
    "euc_jp": N_("Japanese (EUC-JP)"),
    "cp1252": N_("Western European"),
    "cp1250": N_("Central European"),
    "cp1251": N_("Cyrillic"),
    "gb18030": N_("Simplified Chinese"),
    "cp950": N_("Traditional Chinese"),
    "cp949": N_("Korean"),
}
_SEPARATORS = {",": N_("Comma"), ";": N_("Semicolon"), "\t": N_("Tab"), " ": N_("Spaces"), "|": N_("Vertical bar")}
_DECIMALS = {".": N_("Point (1.5)"), ",": N_("Comma (1,5)")}
_SHAPES = {
    "rows": N_("A row for each sample"),
    "transpose": N_("A column for each sample"),
    "stack": N_("A sheet or block for each class"),
}
_HIDDEN = {"skip": N_("Do not read them"), "use": N_("Read them")}

Box = TypeVar("Box", bound=QComboBox)


class ImportForm(QWidget):
    chosen = Signal(object)  # new values, by the names of the fields of Choices
    mistyped = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.label_box = _narrow(ClassBox())
        self.label_box.chosen.connect(lambda name: self.chosen.emit({"label": name}))
        self.ticks, self.feature_list = FeatureTicks(), QListView()
        self.feature_list.setUniformItemSizes(True)
        self.feature_list.setModel(self.ticks)
        self.ticks.changed.connect(lambda: self.chosen.emit({"features": self.ticks.ticked}))
        self.sheet_box, self.hidden_box = self._box("sheet"), self._box("hidden")
        self.encoding_box, self.separator_box = self._box("encoding"), self._box("separator")
        self.decimal_box, self.shape_box = self._box("decimal"), _narrow(QComboBox())
        self.shape_box.currentIndexChanged.connect(self._choose_shape)
        self.header_box = QSpinBox()
        self.header_box.setRange(0, limits.MAX_ROWS)
        self.header_box.setSpecialValueText(_("No header"))
        self.header_box.setKeyboardTracking(False)
        self.header_box.valueChanged.connect(lambda row: self.chosen.emit({"header_row": row}))
        self.missing_field = QLineEdit(placeholderText=_("None, or such as -999"), clearButtonEnabled=True)
        self.missing_field.textEdited.connect(self._choose_codes)
        self._arrange()

    def _box(self, choice: str) -> QComboBox:
        box = _narrow(QComboBox())
        box.currentIndexChanged.connect(lambda: self.chosen.emit({choice: box.currentData()}))
        return box

    def _choose_shape(self) -> None:
        self.chosen.emit({choice: choice == self.shape_box.currentData() for choice in ("transpose", "stack")})

    def _choose_codes(self, text: str) -> None:
        try:
            self.chosen.emit({"missing": parse_codes(text)})
        except UserError as fault:
            self.mistyped.emit(str(fault))

    def _arrange(self) -> None:
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        for text, name, control in (
            (_("&Class:"), _("Class column"), self.label_box),
            (_("&Features:"), _("Features"), self.feature_list),
            (_("&Layout:"), _("Layout of the table"), self.shape_box),
            (_("S&heet:"), _("Sheet"), self.sheet_box),
            (_("H&idden rows:"), _("Hidden rows"), self.hidden_box),
            (_("Header &row:"), _("Header row"), self.header_box),
            (_("&Encoding:"), _("Encoding"), self.encoding_box),
            (_("&Separator:"), _("Separator"), self.separator_box),
            (_("&Decimal mark:"), _("Decimal mark"), self.decimal_box),
            (_("Missing &value:"), _("Codes for a missing value"), self.missing_field),
        ):
            control.setAccessibleName(name)
            self._form.addRow(text, control)

    def show_choices(self, shown: Imported | Glimpse | None, asked: Choices) -> None:
        """Show the controls that this file has, at what was found. ``shown`` is as much as could be read."""
        found, sheets = (shown.choices, shown.sheets) if shown else (asked, ())
        _fill(self.sheet_box, ((name, name) for name in sheets), found.sheet)
        for box, options, value in (
            (self.encoding_box, _ENCODINGS, found.encoding and found.encoding.removesuffix("-sig")),
            (self.separator_box, _SEPARATORS, found.separator),
            (self.decimal_box, _DECIMALS, found.decimal),
            (self.shape_box, _SHAPES, "stack" if found.stack else "transpose" if found.transpose else "rows"),
            (self.hidden_box, _HIDDEN, found.hidden),
        ):
            _fill(box, ((key, _(text)) for key, text in options.items()), value)
        with QSignalBlocker(self.header_box):
            self.header_box.setValue(found.header_row or 0)
        if not self.missing_field.hasFocus():
            self.missing_field.setText(", ".join(map(written, found.missing or ())))
        if shown:
            self._show_rows(shown.offers, found, len(sheets))
        self._show_columns(shown if isinstance(shown, Imported) else None, asked.label)

    def _show_rows(self, offers: frozenset[str], found: Choices, sheets: int) -> None:
        for control, visible in (
            (self.sheet_box, sheets > 0 and not found.stack),
            (self.hidden_box, "hidden" in offers),
            (self.header_box, "header_row" in offers and not (found.stack or found.transpose)),
            (self.encoding_box, "encoding" in offers),
            (self.separator_box, "separator" in offers),
            (self.decimal_box, "decimal" in offers),
        ):
            self._form.setRowVisible(control, visible)

    def _show_columns(self, imported: Imported | None, label: str | None) -> None:
        self.label_box.offer(imported.names if imported else (), label)
        if imported is None:
            self.ticks.offer([], ())
            return
        document = imported.document
        most = min(limits.MAX_TEXT_FEATURE_VALUES, len(document.rows) - 1)  # a name for each row is no feature
        unfit = {document.study.class_column} | {
            place for place, texts in document.table.categories.items() if not 1 < len(texts) <= most
        }
        own = set(imported.names)  # the file cannot be read for a column that the import has added
        offered = [name for place, name in enumerate(document.columns) if place not in unfit and name in own]
        self.ticks.offer(offered, document.feature_names)


def _narrow(box: Box) -> Box:
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(22)
    box.setPlaceholderText(_("Automatic"))
    return box


def _fill(box: QComboBox, options: Iterable[tuple[str, str]], value: str | None) -> None:
    """Offer these values under these texts, and ``value`` too if it is not among them."""
    texts = dict(options)
    if value is not None:
        texts.setdefault(value, value)
    with QSignalBlocker(box):
        if list(texts) != [box.itemData(row) for row in range(box.count())]:
            box.clear()
            for key, text in texts.items():
                box.addItem(text, key)
        box.setCurrentIndex(-1 if value is None else list(texts).index(value))
