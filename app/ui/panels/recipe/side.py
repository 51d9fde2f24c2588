"""Stack the parts of the recipe, of which each kind of work shows only those that it needs."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QTimer, Signal

from app.figures.style import GAP, MARGIN, TIGHT
from app.lessons.lesson import PartName
from app.scene.scene import Tool
from app.session.session import Session
from app.text.i18n import _
from app.ui.panels.panel import Panel
from app.ui.panels.recipe.check import CheckPart
from app.ui.panels.recipe.classes import ClassesPart
from app.ui.panels.recipe.clouds import CloudsPart
from app.ui.panels.recipe.features import FeaturesPart
from app.ui.panels.recipe.method import MethodPart
from app.ui.panels.recipe.part import Part
from app.ui.panels.recipe.rows import RowsPart
from app.ui.panels.requests import Requests
from app.ui.widgets.controls import button, column

_FOLDED_PARTS_HEIGHT = 450  # pixels for all but the lists of classes and of features
_LAYOUT_MS = 20


class RecipeSide(Panel):
    unfolded = Signal(object)  # a part that the user has opened, once it has its new height

    def __init__(self, session: Session, requests: Requests) -> None:
        super().__init__(session)
        self.classes, self.rows = ClassesPart(session, requests), RowsPart(session, requests)
        self.features, self.clouds = FeaturesPart(session), CloudsPart(session)
        self.method, self.check = MethodPart(session), CheckPart(session, requests)
        self.more = button(
            _("More options"), _("Filter rows, transform the features and choose how to check."), self._show_all, "link"
        )
        self._work: object = None
        self._room = 0
        self._tool, self._shows_all = session.tool_state.tool, False
        self.stack = column(self, spacing=0)
        self.stack.setContentsMargins(MARGIN, TIGHT, MARGIN, GAP)
        parts = self.classes, self.rows, self.features, self.clouds, self.method, self.check
        for part in parts:
            self.stack.addWidget(part)
            part.section.header.clicked.connect(partial(self._bring_into_view, part))
        self.stack.addSpacing(GAP)
        self.stack.addWidget(self.more)
        self.stack.addStretch(1)
        self.refresh()

    def refresh(self) -> None:
        document, tool = self.session.document, self.session.tool_state.tool
        study, recipe = document.study, document.recipe
        if self._work is not self.session.work:
            self._begin_work()
        if tool is Tool.CLOUD and self._tool is not tool:
            self.clouds.section.set_open(True)
        self._tool = tool
        # A part that is in use is never hidden, or the picture would depend on something out of sight.
        everything = self._shows_all or not document.is_drawing
        self.rows.setVisible(everything or bool(study.filters or len(study.excluded)))
        self.features.setVisible(everything or bool(recipe.transform or recipe.select or recipe.components))
        self.check.setVisible(everything or bool(study.permutations or study.test_rows or study.group is not None))
        has_clouds = document.is_drawing or bool(document.clouds) or tool is Tool.CLOUD
        self.clouds.setVisible(document.is_drawable and has_clouds)
        self.more.setVisible(not everything)
        if self.method.shows_all != everything:
            self.method.shows_all = everything
            self.method.refresh()
        self._share_height()

    def set_room(self, pixels: int) -> None:
        """Say how much of the side is in sight."""
        self._room = pixels
        self._share_height()

    def _share_height(self) -> None:
        self.features.set_room(self._room - _FOLDED_PARTS_HEIGHT - self.classes.list_height(self.session.document))

    def _bring_into_view(self, part: Part, *_checked: bool) -> None:
        if part.section.is_open:
            QTimer.singleShot(_LAYOUT_MS, self, partial(self.unfolded.emit, part))

    def _begin_work(self) -> None:
        """Unfold what the work is likely to need. A lesson's tasks name controls, so those must be in sight."""
        work, is_drawing = self.session.work, self.session.document.is_drawing
        self._work, self._shows_all = work, False
        self.classes.section.set_open(True)
        self.features.search.clear()
        self.features.section.set_open(not is_drawing)
        self.method.section.set_open(work.lesson is not None)
        for part in (self.rows, self.clouds, self.check):
            part.section.set_open(False)
        if work.lesson and (wanted := work.lesson.parts) is not None:
            self._tool, self._shows_all = work.lesson.tool, bool(wanted & {"rows", "features", "check"})
            for name in get_args(PartName):
                getattr(self, name).section.set_open(name in wanted)

    def _show_all(self) -> None:
        self._shows_all = True
        self.refresh()
