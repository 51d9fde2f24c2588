"""This form chooses which figure is exported, and what is in it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QLineEdit, QWidget

from app.figures.kinds import KIND_NAMES, why_not
from app.figures.style import GAP
from app.scene.figure_settings import MOST_NAMES, Kind, Named, Titles
from app.scene.scene import Scene
from app.scene.view import Overlay
from app.text.i18n import N_, _
from app.ui.panels.plot.axis_choosers import AxisChoosers
from app.ui.panels.plot.show_menu import OVERLAY_TEXTS, applies
from app.ui.widgets.choosers import Chooser, offer
from app.ui.widgets.controls import muted, tip

_LEGENDS = {
    "above": N_("Above"),
    "right": N_("At the right"),
    "below": N_("Below"),
    "inside": N_("In the plot"),
    None: N_("None"),
}
_HISTOGRAMS = {"auto": N_("Auto"), "below": N_("Below the plot"), "axis": N_("On the axis"), None: N_("None")}
_OVERLAYS = Overlay.REGIONS, Overlay.MISCLASSIFIED, Overlay.ELLIPSES, Overlay.HULLS, Overlay.LOADINGS
_NAMED = {
    Named.NONE: N_("None"),
    Named.MISCLASSIFIED: N_("Misclassified points"),
    Named.SELECTED: N_("Selected points"),
    Named.ALL: N_("All points"),
}
_LONGEST_TITLE = 300


class ContentForm(QWidget):
    """`view` follows the controls."""

    changed = Signal()

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.view, settings = scene.view, scene.view.figure
        kinds = {kind: name for kind, name in KIND_NAMES.items() if not why_not(kind, scene)}
        # With nothing selected now, the points that were named last time stay named.
        self._selected = tuple(scene.tool_state.selection[:MOST_NAMES].tolist()) or settings.selected
        named = {key: name for key, name in _NAMED.items() if key is not Named.SELECTED or self._selected}
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setHorizontalSpacing(GAP)
        self.kind = self._choice(_("Figure"), kinds, settings.kind)
        self.titles = [self._title(name) for name in (_("Title"), _("Horizontal title"), _("Vertical title"))]
        for field in self.titles[1:]:
            field.setPlaceholderText(_("Auto"))
        self.legend = self._choice(_("Legend"), _LEGENDS, settings.legend)
        self.greyscale = QCheckBox(_("Greyscale"))
        self.greyscale.setToolTip(tip(_("Classes are told apart by their markers, fills and dashes.")))
        self.greyscale.setChecked(settings.greyscale)
        self.greyscale.toggled.connect(self._read)
        self._form.addRow("", self.greyscale)
        self._first_of_plane = self._form.rowCount()
        self.named = self._choice(_("Names on"), named, settings.named)
        self.histogram = self._choice(_("Histogram"), _HISTOGRAMS, settings.histogram)
        self.axes = AxisChoosers()
        self.axes.chosen.connect(self._choose_axes)
        if len(scene.analysis.inputs) > 2:
            self._form.addRow(_("Axes"), self.axes)
        self.overlays = {overlay: self._tick(*OVERLAY_TEXTS[overlay]) for overlay in _OVERLAYS}
        self.means, ticks = self._tick(N_("Class means"), N_("Mark each class's mean.")), QGridLayout()
        ticks.setVerticalSpacing(GAP)
        ticks.setContentsMargins(0, GAP, 0, 0)
        for place, box in enumerate([self.means, *self.overlays.values()]):
            ticks.addWidget(box, *divmod(place, 2))
        self._form.addRow(ticks)
        self._form.addRow(muted(_("The window will show the same axes and marks.")))
        self._read()
        self.show_scene(scene)

    def show_scene(self, scene: Scene) -> None:
        """Offer what applies to the axes that the preview now has."""
        self.axes.show_scene(scene)
        self.means.setChecked(self.view.shows_means)
        for overlay, box in self.overlays.items():
            box.setEnabled(applies(overlay, scene))
            box.setChecked(overlay in self.view.overlays)

    def _tick(self, text: str, explanation: str) -> QCheckBox:
        box = QCheckBox(_(text))
        box.setToolTip(tip(_(explanation)))
        box.clicked.connect(self._read_ticks)
        return box

    def _read_ticks(self) -> None:
        ticked = {overlay for overlay, box in self.overlays.items() if box.isChecked()}
        overlays = self.view.overlays - self.overlays.keys() | ticked
        self.view = replace(self.view, overlays=frozenset(overlays), means=self.means.isChecked())
        self.changed.emit()

    def _choose_axes(self, fields: dict[str, Any]) -> None:
        """Titles that were typed for other axes would now be wrong."""
        self.view = replace(self.view, bounds=None, equal_aspect=None, **fields)
        for field in self.titles[1:]:
            field.clear()
        self._retitle()

    def _choice(self, name: str, entries: Mapping[Any, str], chosen: object) -> QComboBox:
        box = Chooser(name)
        offer(box, [(_(text), value) for value, text in entries.items()], chosen)
        box.activated.connect(self._read)
        self._form.addRow(name, box)
        return box

    def _title(self, name: str) -> QLineEdit:
        field = QLineEdit(maxLength=_LONGEST_TITLE)
        field.setAccessibleName(name)
        field.setToolTip(tip(name))
        field.textEdited.connect(self._retitle)
        self._form.addRow(name, field)
        return field

    def _read(self) -> None:
        named = Named(self.named.currentData())
        settings = replace(
            self.view.figure,
            kind=Kind(self.kind.currentData()),
            legend=self.legend.currentData(),
            greyscale=self.greyscale.isChecked(),
            histogram=self.histogram.currentData(),
            named=named,
            selected=self._selected if named is Named.SELECTED else (),
        )
        self.view, titles = replace(self.view, figure=settings), settings.own_titles
        for field, text in zip(self.titles, (titles.title, titles.across, titles.up), strict=True):
            field.setText(text)
        for place in range(self._first_of_plane, self._form.rowCount()):
            self._form.setRowVisible(place, settings.kind is Kind.PLANE)
        self.changed.emit()

    def _retitle(self) -> None:
        settings = self.view.figure
        own = Titles(settings.kind, *(field.text().strip() for field in self.titles))
        titles = [*(other for other in settings.titles if other.kind is not own.kind), own]
        kept = tuple(each for each in titles if each != Titles(each.kind))
        self.view = replace(self.view, figure=replace(settings, titles=kept))
        self.changed.emit()
