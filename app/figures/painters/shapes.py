"""Make the paths of markers, lines and polygons."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from fisher_core.arrays import Floats

FAR = 1e7  # pixels; renderers overflow on coordinates much beyond this
_MARKER_SIZES = {"^": 1.15, "v": 1.15, "<": 1.15, ">": 1.15, "s": 0.88, "D": 0.82, "*": 1.45, "P": 1.15, "p": 1.12}


def balanced_size(marker: str, size: float) -> float:
    """Return the size at which a marker looks as large as a circle of ``size``."""
    return size * _MARKER_SIZES.get(marker, 1)


@cache
def marker_path(marker: str, size: float) -> Path:
    style = MarkerStyle(marker)
    return (style.get_transform() + Affine2D().scale(balanced_size(marker, size))).transform_path(style.get_path())


def marker_outline(marker: str, size: float) -> Floats:
    """Return a marker as a polygon round the origin."""
    return np.asarray(np.asarray(marker_path(marker, 10 * size).to_polygons()[0]) / 10)


def joined(lines: Sequence[Floats] | Floats) -> Path:
    """Make one path through several polylines, each (corners, 2) and none empty."""
    if isinstance(lines, np.ndarray):
        vertices, lengths = lines.reshape(-1, 2), (lines.shape[1],) * len(lines)
    else:
        vertices, lengths = lines[0] if len(lines) == 1 else np.concatenate(lines), tuple(map(len, lines))
    return Path(np.minimum(np.maximum(vertices, -FAR), FAR), None if len(lines) == 1 else _codes(lengths))


@lru_cache(maxsize=64)
def _codes(lengths: tuple[int, ...]) -> NDArray[np.uint8]:
    codes = np.full(sum(lengths), Path.LINETO, dtype=Path.code_type)
    codes[np.cumsum([0, *lengths[:-1]])] = Path.MOVETO
    return codes
