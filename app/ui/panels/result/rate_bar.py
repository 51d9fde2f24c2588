"""Draw the share of rows that are right on a scale from none to all."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.figures.style import SMALL, tint
from app.text.i18n import _
from app.text.numbers import percent
from app.ui import appearance
from app.ui.widgets.controls import scaled
from app.ui.widgets.qt_names import RIGHT
from app.ui.widgets.text_table import write
from fisher_core.validation import Assessment

_TRACK, _BAND, _DOT, _SCALE_HEIGHT = 3, 8, 4, 14


def paint_rate(painter: QPainter, room: QRect, rate: float, interval: tuple[float, float], chance: float) -> None:
    """Draw the rate as a dot, its interval as a band, and chance as a tick."""
    theme, middle = appearance.theme(), room.center().y() + 0.5
    colour = theme.accent if interval[0] > chance else theme.caution

    def span(low: float, high: float, height: float, ink: str, spare: float = 0) -> None:
        left, right = (room.left() + _DOT + share * (room.width() - 2 * _DOT) for share in (low, high))
        painter.setBrush(QColor(ink))
        radius = min(height, right - left + 2 * spare) / 2
        painter.drawRoundedRect(
            QRectF(left - spare, middle - height / 2, right - left + 2 * spare, height), radius, radius
        )

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    span(0, 1, _TRACK, theme.line, _DOT)
    span(*interval, _BAND, tint(colour, theme, 0.35), _DOT)
    span(chance, chance, _SCALE_HEIGHT - 2, theme.muted, 0.75)
    span(rate, rate, 2 * _DOT, colour, _DOT)


def rough_percent(share: float) -> str:
    """Write whole percents, except where that would turn nearly all into all, or nearly none into none."""
    return f"{share:.0%}" if 0.01 <= share <= 0.99 or share in (0, 1) else percent(share)


def interval_text(interval: tuple[float, float]) -> str:
    """Write an interval with a decimal if whole percents would not tell its ends apart."""
    low, high = map(rough_percent if interval[1] - interval[0] > 0.015 else percent, interval)
    return f"{low.removesuffix('%')}–{high}"


class RateBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFont(scaled(self.font(), SMALL))
        self.setFixedHeight(_SCALE_HEIGHT + self.fontMetrics().height() + 1)
        self.setAccessibleName(_("Interval and chance"))
        self._shown: tuple[float, tuple[float, float], float] | None = None
        self.chance = self.interval = ""

    def show_result(self, result: Assessment | None) -> None:
        self._shown, self.chance, self.interval = None, "", ""
        if result is not None:
            interval, chance = result.interval, result.chance
            self._shown = 1 - result.errors / result.rows, interval, chance
            message = _("chance {share}") if interval[0] > chance else _("not clearly above chance, {share}")
            self.chance = message.format(share=rough_percent(chance))
            self.interval = _("95% CI {interval}").format(interval=interval_text(interval))
        self.setAccessibleDescription(f"{self.chance}  {self.interval}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        theme, measure, (_rate, interval, chance) = (
            appearance.theme(),
            self.fontMetrics().horizontalAdvance,
            self._shown,
        )
        below = self.rect().adjusted(0, _SCALE_HEIGHT, 0, 0)
        end, width = self.width() - measure(self.interval) - 10, measure(self.chance) + 2
        left = max(min(round(chance * self.width() - width / 2), end - width), 0)
        with QPainter(self) as painter:
            paint_rate(painter, QRect(0, 0, self.width(), _SCALE_HEIGHT), *self._shown)
            write(painter, below, self.interval, theme.muted, RIGHT)
            ink = theme.muted if interval[0] > chance else theme.caution
            write(painter, QRect(left, below.top(), end - left, below.height()), self.chance, ink)
