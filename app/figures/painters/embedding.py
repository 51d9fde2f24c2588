"""Make TrueType fonts of just the letters that a drawing uses, for the formats that matplotlib leaves without."""

import base64
import io
import zlib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from app.figures.fonts import LIKE_ARIAL, family_with, font_file

_CURVE_ERROR = 0.5  # in the font's units, of which an em has 1,000 or more
_WITH_NAMES = 2  # the format of a "post" table that names the glyphs
_STAMP = 3_000_000_000  # seconds from 1904; it is fixed so that the same figure gives the same file

Face = tuple[str, bool]  # a family, and whether it is bold


def use_truetype(texts: Sequence[Text], needs_names: bool) -> None:
    """Replace the fonts that matplotlib would embed wrongly.

    Those with PostScript outlines, such as Noto's Chinese and Korean, make a file that is not valid. An EPS calls
    glyphs by name, so it shows nothing in a font that stores no names, such as the bundled Japanese one.
    """
    for face, letters in _letters_by_face(texts).items():
        with _opened(face) as font:
            if "glyf" in font and (font["post"].formatType == _WITH_NAMES or not needs_names):
                continue
        family = _registered_copy(face, letters)
        for text in texts:
            if _is_bold(text) == face[1]:
                text.set_fontfamily([family if name == face[0] else name for name in text.get_fontfamily()])


def with_fonts(svg: str, texts: Sequence[Text]) -> str:
    """Put an SVG's fonts inside it. Drawing programs pass those over, so it also names Arial, which they have."""
    rules = [
        f"@font-face{{font-family:'{family}';font-weight:{700 if bold else 400};"
        f"src:url(data:font/ttf;base64,{base64.b64encode(_subset((family, bold), letters, family)).decode()})}}"
        for (family, bold), letters in _letters_by_face(texts).items()
    ]
    svg = svg.replace(f"font-family: '{LIKE_ARIAL}'", f"font-family: 'Arial', '{LIKE_ARIAL}'")
    return svg.replace("</style>", "".join(rules) + "</style>", 1)


def _is_bold(text: Text) -> bool:
    return text.get_fontweight() == "bold"


def _letters_by_face(texts: Sequence[Text]) -> dict[Face, str]:
    found: defaultdict[Face, set[str]] = defaultdict(set)
    for text in texts:
        for letter in text.get_text():
            if family := family_with(letter, tuple(text.get_fontfamily())):
                found[family, _is_bold(text)].add(letter)
    return {face: "".join(sorted(letters)) for face, letters in found.items()}


def _opened(face: Face) -> TTFont:
    file = font_file(*face)
    return TTFont(file.path, fontNumber=file.face_index, lazy=True)


def _subset(face: Face, letters: str, family: str) -> bytes:
    with _opened(face) as font:
        shapes, names = font.getGlyphSet(), font.getBestCmap()
        used = {ord(letter): names[ord(letter)] for letter in letters if ord(letter) in names}
        glyphs, metrics = {}, {}
        for name in dict.fromkeys([font.getGlyphName(0), *used.values()]):
            shape, pen = DecomposingRecordingPen(shapes), TTGlyphPen(None)
            shapes[name].draw(shape)
            shape.replay(Cu2QuPen(pen, _CURVE_ERROR, reverse_direction="glyf" not in font))
            glyphs[name] = pen.glyph()
            glyphs[name].recalcBounds(None)
            metrics[name] = shapes[name].width, glyphs[name].xMin
        above, below, style = font["hhea"].ascent, font["hhea"].descent, "Bold" if face[1] else "Regular"
        made = FontBuilder(font["head"].unitsPerEm)
    made.updateHead(created=_STAMP, modified=_STAMP)
    made.setupGlyphOrder(list(glyphs))
    made.setupCharacterMap(used)
    made.setupGlyf(glyphs)
    made.setupHorizontalMetrics(metrics)
    made.setupHorizontalHeader(ascent=above, descent=below)
    full_name = f"{family.replace(' ', '')}-{style}"
    made.setupNameTable({"familyName": family, "styleName": style, "fullName": full_name, "psName": full_name})
    heights = {"sTypoAscender": above, "sTypoDescender": below, "usWinAscent": above, "usWinDescent": abs(below)}
    made.setupOS2(usWeightClass=700 if face[1] else 400, fsType=0, **heights)
    made.setupPost()
    made.save(stream := io.BytesIO())
    return stream.getvalue()


@cache
def _registered_copy(face: Face, letters: str) -> str:
    family = f"{face[0]} {zlib.crc32(repr((face, letters)).encode()):08x}"
    file = Path(_folder().name, f"{family[-8:]}.ttf")
    file.write_bytes(_subset(face, letters, family))
    fontManager.addfont(file)
    return family


@cache
def _folder() -> TemporaryDirectory[str]:
    """matplotlib reads fonts only from files. These go when the program ends."""
    return TemporaryDirectory(prefix="fisher-lab-fonts-", ignore_cleanup_errors=True)
