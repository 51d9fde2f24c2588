"""The recipe's parts share this base and this form."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QLabel, QWidget

from app.document.document import Document
from app.document.study_edits import with_recipe
from app.figures.style import GAP, TIGHT
from app.session.session import Session
from app.tools.gesture import Change
from app.ui import appearance
from app.ui.panels.panel import Panel
from app.ui.widgets.controls import column, set_ink
from app.ui.widgets.number_slider import NumberSlider
from app.ui.widgets.section import Section

SEPARATOR = " · "


class Part(Panel):
    """It folds to its `summary`. Its controls are filled only while they are in sight."""

    def __init__(self, session: Session, title: str, is_open: bool = False) -> None:
        super().__init__(session)
        self.section = Section(title, is_open)
        self.section.toggled.connect(self.refresh)
        column(self).addWidget(self.section)

    def summary(self, document: Document) -> str:
        raise NotImplementedError

    def fill(self, document: Document) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.section.set_summary(self.summary(self.session.document))
        if self.section.is_open:
            self.fill(self.session.document)

    def edit(self, label: str, edit: Callable[..., Document], *arguments: Any, **options: Any) -> bool:
        """Attempt an edit. If it is refused, the controls go back to what the document says."""
        done = self.session.attempt(label, partial(edit, **options), *arguments)
        self.refresh()
        return done

    def bind(self, slider: NumberSlider, label: str, option: str) -> None:
        """Let a slider set one number of the recipe, with a whole drag as one edit."""
        session = self.session
        slider.moved.connect(
            lambda value: session.preview(Change(label, with_recipe(session.document, **{option: value})))
        )
        slider.ended.connect(session.commit)


class Form(QFormLayout):
    """A form sets each control's name on its left."""

    def __init__(self) -> None:
        super().__init__()
        self.setHorizontalSpacing(GAP)
        self.setVerticalSpacing(TIGHT + 2)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, name: str, control: QWidget) -> None:
        title = QLabel(name)
        title.setBuddy(control)
        set_ink(title, appearance.theme().muted)
        self.addRow(title, control)

    def offer(self, wanted: bool, *controls: QWidget) -> None:
        """Show or hide the rows of some controls."""
        for control in controls:
            if self.isRowVisible(control) != wanted:
                self.setRowVisible(control, wanted)
