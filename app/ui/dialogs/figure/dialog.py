"""Show the settings of an exported figure beside a preview that follows them."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from app.bounds import Bounds
from app.errors import Progress, UserError
from app.figures.export import Proof, proof_of
from app.figures.painters.paper import MM_PER_INCH
from app.figures.style import GAP, MARGIN
from app.scene.composing import evaluated, lay_out, with_view
from app.scene.scene import Scene
from app.scene.view import View
from app.session.jobs import Job
from app.text.i18n import _
from app.ui import appearance
from app.ui.dialogs.figure.content_form import ContentForm
from app.ui.dialogs.figure.page_form import PageForm
from app.ui.widgets.controls import column, muted, scrolling, set_ink
from app.ui.widgets.sizing import resize_within_screen

_SIZE = 1000, 640
_FORM_WIDTH = 340
_SHARP = QSize(1300, 1000)  # the preview's pixels at most; it is scaled down to its widget
_LARGEST = 7  # pixels for a millimetre, so that a small figure is not blown up


class _Shown(NamedTuple):
    asked: View  # before its open choices were settled from the data
    scene: Scene
    proof: Proof
    picture: QImage


class FigureDialog(QDialog):
    """`view` is the scene's view with the user's changes."""

    def __init__(self, scene: Scene, in_sight: Bounds, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Export figure"))
        self._first, self._in_sight, self._scene, self.job = scene, in_sight, scene, Job(self)
        self._asked = scene.view
        self.page, self.content = PageForm(scene.view.figure), ContentForm(scene)
        self.preview, self.status = _Preview(), muted()
        self.status.setMinimumHeight(2 * self.status.fontMetrics().lineSpacing())
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.save = buttons.button(QDialogButtonBox.StandardButton.Save)
        left, sides, foot, form = QVBoxLayout(), QHBoxLayout(), QHBoxLayout(), scrolling(self.content)
        form.setFixedWidth(_FORM_WIDTH)
        left.addWidget(self.page)
        left.addWidget(self.preview, 1)
        sides.setSpacing(MARGIN)
        sides.addWidget(form)
        sides.addLayout(left, 1)
        foot.addWidget(self.status, 1)
        foot.addWidget(buttons)
        layout = column(self, MARGIN, GAP)
        layout.addLayout(sides, 1)
        layout.addLayout(foot)
        resize_within_screen(self, *_SIZE)
        self.page.changed.connect(self._update)
        self.content.changed.connect(self._update)
        self._update()

    @property
    def view(self) -> View:
        view = self.content.view
        return replace(view, figure=self.page.applied_to(view.figure))

    @property
    def in_sight(self) -> Bounds | None:
        """Return what the screen shows, unless other axes have been chosen."""
        return self._in_sight if self.content.view.bounds is self._first.view.bounds else None

    def done(self, result: int) -> None:
        self.job.cancel()
        super().done(result)

    def _update(self) -> None:
        view, asked, earlier, in_sight = self.view, self._asked, self._scene, self.in_sight

        def work(progress: Progress) -> _Shown:
            if replace(view, figure=asked.figure) == asked:
                scene = replace(earlier, view=replace(earlier.view, figure=view.figure))
            else:  # from the earlier scene, so that the axes keep pointing as they do in the window
                scene = evaluated(
                    with_view(lay_out(earlier.analysis, view, earlier, progress=progress), view), progress
                )
            proof = proof_of(scene, in_sight, progress)
            width, height = proof.sheet.millimetres(proof.figure)
            dpi = MM_PER_INCH * min(_SHARP.width() / width, _SHARP.height() / height)
            return _Shown(view, scene, proof, QImage.fromData(proof.file("png", dpi)))

        if view.figure.problem:
            self.job.cancel()
            self._refuse(UserError(view.figure.problem))
        else:
            self.save.setEnabled(True)
            self.job.start(work, self._show, self._refuse)

    def _show(self, shown: _Shown) -> None:
        self._asked, self._scene, proof = shown.asked, shown.scene, shown.proof
        (width, height), (across, up) = proof.sheet.millimetres(proof.figure), proof.pixels
        self.preview.set_picture(shown.picture, QSizeF(width, height))
        self.content.show_scene(shown.scene)
        self.page.show_chosen(height, proof.sheet.text_points)
        sizes = _("{width:g} × {height:g} mm. A PNG or TIFF will be {across:,} × {up:,} pixels.")
        self.status.setText(" ".join(proof.remarks) or sizes.format(width=width, height=height, across=across, up=up))
        set_ink(self.status, appearance.theme().caution if proof.remarks else appearance.theme().muted)

    def _refuse(self, fault: Exception) -> None:
        if not isinstance(fault, UserError):
            raise fault
        self.preview.set_picture(QImage(), QSizeF())
        self.status.setText(str(fault))
        set_ink(self.status, appearance.theme().wrong)
        self.save.setEnabled(False)


class _Preview(QWidget):
    """The page lies on a darker ground, so that its edges show."""

    def __init__(self) -> None:
        super().__init__()
        self.picture, self._millimetres = QImage(), QSizeF()
        self.setAccessibleName(_("Preview"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(240, 200)

    def set_picture(self, picture: QImage, millimetres: QSizeF) -> None:
        self.picture, self._millimetres = picture, millimetres
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(appearance.theme().line))
            if not self.picture.isNull():
                ratio, keeping = self.devicePixelRatioF(), Qt.AspectRatioMode.KeepAspectRatio
                room = (QSizeF(self.size()) - QSizeF(MARGIN, MARGIN) * 2).boundedTo(self._millimetres * _LARGEST)
                picture = self.picture.scaled(
                    (room * ratio).toSize(), keeping, Qt.TransformationMode.SmoothTransformation
                )
                page = QRectF(0, 0, picture.width() / ratio, picture.height() / ratio)
                page.moveCenter(QRectF(self.rect()).center())
                painter.drawImage(page, picture)
