"""Typeset formulas as outlines, which can be painted in any colour and at any scale."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from fisher_core.arrays import Floats

_AXIS_HEIGHT = 0.25  # of the equals sign above the baseline, in ems


@dataclass(frozen=True, eq=False)
class Outline:
    """It is in ems, from the left end of the formula's axis, with y upwards. Polygons fill by the winding rule."""

    polygons: list[Floats]
    width: float
    above: float
    below: float


@cache
def outline(tex: str) -> Outline:
    """Typeset mathtext, given without its dollar signs. The first time costs several milliseconds."""
    font = FontProperties(math_fontfamily="stix")
    vertices, codes = text_to_path.get_text_path(font, f"${tex}$", ismath=True)
    polygons = [
        np.asarray(polygon) / text_to_path.FONT_SCALE - (0, _AXIS_HEIGHT)
        for polygon in Path(vertices, codes).to_polygons()
    ]
    right, top = np.max([polygon.max(axis=0) for polygon in polygons], axis=0).tolist()
    left, bottom = np.min([polygon.min(axis=0) for polygon in polygons], axis=0).tolist()
    return Outline([polygon - (left, 0) for polygon in polygons], right - left, top, -bottom)
