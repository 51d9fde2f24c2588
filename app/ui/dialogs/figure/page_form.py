"""This form sets the size of a figure's page, of its pixels and of its text."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from app.figures.style import GAP
from app.scene.figure_settings import FigureSettings
from app.text.i18n import N_, _
from app.ui.widgets.choosers import Chooser, offer
from app.ui.widgets.controls import muted, tip
from app.ui.widgets.number_field import NumberField

_SIZES = {
    N_("One column"): (85, None),
    N_("Two columns"): (170, None),
    N_("Slide"): (320, 180),
}


class PageForm(QWidget):
    changed = Signal()

    def __init__(self, settings: FigureSettings) -> None:
        super().__init__()
        self.preset = Chooser(_("Size"))
        self.width_mm = NumberField(_("Width (mm)"), settings.width_mm)
        self.height_mm = _optional(_("Height (mm)"), settings.height_mm)
        self.text_points = _optional(_("Text (pt)"), settings.text_points)
        self.dpi = NumberField(_("Resolution (dpi)"), settings.dpi)
        grid, fields = QGridLayout(self), (self.width_mm, self.height_mm, self.text_points, self.dpi)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(2)
        for place, control in enumerate((self.preset, *fields)):
            grid.addWidget(muted(control.accessibleName()), 0, place)
            grid.addWidget(control, 1, place)
            grid.setColumnStretch(place, 4 if place else 5)
        for field in fields:
            field.textChanged.connect(self._report)
        self.preset.activated.connect(self._use_preset)
        self._show_preset()

    def applied_to(self, settings: FigureSettings) -> FigureSettings:
        """What is not a number becomes 0, which the settings then name as their problem."""
        return replace(
            settings,
            width_mm=self.width_mm.value() or 0,
            height_mm=_value(self.height_mm),
            text_points=_value(self.text_points),
            dpi=round(self.dpi.value() or 0),
        )

    def show_chosen(self, height_mm: float, text_points: float) -> None:
        """Say in the fields that are left empty what was chosen for them."""
        for field, value in ((self.height_mm, height_mm), (self.text_points, text_points)):
            field.setPlaceholderText(_("Auto") if field.text() else _("Auto ({value:g})").format(value=value))

    def _use_preset(self) -> None:
        if size := _SIZES.get(self.preset.currentData()):
            with QSignalBlocker(self.width_mm), QSignalBlocker(self.height_mm):
                self.width_mm.set_value(size[0])
                self.height_mm.setText(str(size[1] or ""))
            self._report()

    def _show_preset(self) -> None:
        size = self.width_mm.value(), _value(self.height_mm)
        chosen = next((name for name, preset in _SIZES.items() if preset == size), None)
        entries: list[tuple[str, object]] = [(_(name), name) for name in _SIZES]
        offer(self.preset, entries if chosen else [*entries, (_("Other size"), None)], chosen)

    def _report(self) -> None:
        self._show_preset()
        self.changed.emit()


def _optional(name: str, value: float | None) -> NumberField:
    field = NumberField(name, value or 0)
    field.setPlaceholderText(_("Auto"))
    field.setToolTip(tip(_("Leave it empty to have it chosen for you.")))
    if value is None:
        field.clear()
    return field


def _value(field: NumberField) -> float | None:
    return field.value() or 0 if field.text().strip() else None
