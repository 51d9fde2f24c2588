"""Set the look of the whole application: light or dark, the language, the font and the icons."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from string import Template
from typing import cast

import matplotlib
import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLibraryInfo, QLocale, QPointF, QSize, Qt, QTranslator
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QImage, QPainter, QPalette, QPixmap, QPolygonF
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

import resources
from app.document.classes import ClassStyle
from app.figures.fonts import FAMILIES, FONT_FILES
from app.figures.painters.shapes import marker_outline
from app.figures.style import CARD_RADIUS, DARK, LIGHT, RADIUS, TEXT_PIXELS, Theme, tint
from app.text import i18n

_Role = QPalette.ColorRole
_ICON_PIXELS = 18


def application() -> QApplication:
    return cast("QApplication", QApplication.instance())


def theme() -> Theme:
    return DARK if QApplication.palette().base().color().lightness() < 128 else LIGHT


def apply_theme(choice: str) -> None:
    """Set the palette. ``choice`` is "light", "dark", or anything else for the system's."""
    hints, schemes = QApplication.styleHints(), {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
    hints.setColorScheme(schemes.get(choice, Qt.ColorScheme.Unknown))  # for the title bar and native dialogs
    chosen = DARK if schemes.get(choice, hints.colorScheme()) == Qt.ColorScheme.Dark else LIGHT
    QApplication.setPalette(_palette(chosen))


@contextmanager
def styling_afterwards() -> Iterator[None]:
    """Build widgets without the style sheet, under which each is restyled whenever an ancestor gains a parent."""
    application().setStyleSheet("")
    yield
    application().setStyleSheet(_style_sheet(theme()))


def apply_language(choice: str) -> None:
    """``choice`` is a language code, or empty for the system's language."""
    i18n.set_language(choice or next(iter(QLocale.system().uiLanguages()), "en"))
    translator = _qt_translator()
    QApplication.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if i18n.language() != "en" and translator.load(f"qtbase_{i18n.language()}", folder):
        QApplication.installTranslator(translator)


@cache
def prepare() -> None:
    """Set the style, the icon and the fonts, once for each application."""
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    QApplication.setStyle("Fusion")
    for file in (*FONT_FILES, Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")):
        QFontDatabase.addApplicationFont(str(file))
    font = QFont(FAMILIES)
    least = TEXT_PIXELS * 72 / QApplication.primaryScreen().logicalDotsPerInch()
    font.setPointSizeF(max(QApplication.font().pointSizeF(), least))  # a system set to larger text is followed
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # hinting can lose the minus sign
    QApplication.setFont(font)
    QApplication.setWindowIcon(QIcon(_rendered((resources.ROOT / "icons" / "app.svg").read_bytes(), 128)))


def icon(name: str, colour: str = "") -> QIcon:
    """Draw one of the icons in the resources, in the theme's ink unless a colour is given."""
    drawing = (resources.ROOT / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    return QIcon(_rendered(drawing.replace("currentColor", colour or theme().ink).encode(), _ICON_PIXELS))


def class_icon(style: ClassStyle) -> QIcon:
    pixmap = _blank(16)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme().class_colour(style)))
        painter.scale(*[pixmap.width() / 16] * 2)
        painter.drawPolygon(QPolygonF([QPointF(8 + x, 8 - y) for x, y in marker_outline(style.marker, 12).tolist()]))
    picture = QIcon(pixmap)
    picture.addPixmap(pixmap, QIcon.Mode.Selected)  # or selection would tint it
    return picture


def image_of(pixels: NDArray[np.uint8], ratio: float) -> QImage:
    """Copy a painter's (height, width, 4) pixels, of which ``ratio`` go to each of the window's."""
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBX8888).copy()
    image.setDevicePixelRatio(ratio)
    return image


def _palette(colours: Theme) -> QPalette:
    inked = (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.HighlightedText)
    roles = {
        colours.panel: (_Role.Window, _Role.AlternateBase),
        colours.paper: (_Role.Base, _Role.Button, _Role.ToolTipBase),
        colours.line: (_Role.Mid,),
        colours.soft_accent: (_Role.Highlight,),
        colours.accent: (_Role.Accent, _Role.Link),
        colours.muted: (_Role.PlaceholderText,),
        colours.ink: inked,
    }
    palette = QPalette(QColor(colours.paper), QColor(colours.panel))
    for colour, painted in roles.items():
        for role in painted:
            palette.setColor(role, QColor(colour))
    for role in inked:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours.faint))
    return palette


def _style_sheet(colours: Theme) -> str:
    return Template((resources.ROOT / "theme.qss").read_text(encoding="utf-8")).substitute(
        vars(colours),
        **{f"soft_{name}": tint(getattr(colours, name), colours) for name in ("good", "caution", "wrong")},
        radius=f"{RADIUS}px",
        card_radius=f"{CARD_RADIUS}px",
        icons=(resources.ROOT / "icons").as_posix(),
        shade="dark" if colours.is_dark else "light",
    )


def _rendered(drawing: bytes, size: int) -> QPixmap:
    pixmap = _blank(size)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter)
    return pixmap


def _blank(size: int) -> QPixmap:
    ratio = max(screen.devicePixelRatio() for screen in QApplication.screens())
    pixmap = QPixmap(QSize(size, size) * ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@cache
def _qt_translator() -> QTranslator:
    return QTranslator(QApplication.instance())
