"""Draw each platform's icon files from resources/icons/app.svg."""

from pathlib import Path

from bootstrap.checkout import BUILD, ROOT, emptied

SVG = ROOT / "resources" / "icons" / "app.svg"
FOLDER = BUILD / "icons"
ICO = FOLDER / "app.ico"
ICNS = FOLDER / "app.icns"
WIZARD_PICTURE = FOLDER / "wizard.bmp"
SIZES = (16, 24, 32, 48, 64, 128, 256)


def png(size: int) -> Path:
    return FOLDER / f"{size}.png"


def draw() -> None:
    """Draw every size from the vector picture: shrinking the largest would blur the small ones."""
    from PIL import Image

    emptied(FOLDER)
    small = [Image.open(_draw_png(size)) for size in SIZES]
    small[-1].save(ICO, sizes=[picture.size for picture in small], append_images=small)
    Image.open(_draw_png(1024)).save(ICNS, append_images=small)
    side = Image.new("RGB", (328, 628), "#e9e4f5")  # twice the size that the Windows installer asks for
    side.paste(small[-1], (36, 150), small[-1])
    side.save(WIZARD_PICTURE)


def _draw_png(size: int) -> Path:
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    picture = QImage(size, size, QImage.Format.Format_ARGB32)
    picture.fill(0)
    with QPainter(picture) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    picture.save(str(png(size)))
    return png(size)
