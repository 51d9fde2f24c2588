"""Fill pixels with a ramp of colours at the speed of copying: every row is a piece of one long strip."""

import math

import numpy as np
from numpy.typing import NDArray

from app.figures.marks import Ramp

_BAND = 1 << 15  # pixels that stay in the processor's cache


def fill_with_ramp(pixels: NDArray[np.uint32], ramp: Ramp, width: float, height: float) -> None:
    """The pixels start at the bottom left of a frame of this size. No colour is over a pixel out of place."""
    if not pixels.size:
        return
    (rows, columns), across, up = pixels.shape, ramp.across / width, ramp.up / height
    across = math.copysign(max(abs(across), abs(up) / width, 1e-12), across)  # or a level ramp's strip has no end
    shifts = np.rint((np.arange(rows) + (0.5 - height / 2)) * (up / across)).astype(np.intp)
    first, last = sorted((int(shifts[0]), int(shifts[-1])))
    edges = (np.arange(len(ramp.colours) + 1) - ramp.middle) / across + (width / 2 - first)
    colours, edges = (ramp.colours, edges) if across > 0 else (ramp.colours[::-1], edges[::-1])
    edges[0], edges[-1] = -np.inf, np.inf
    ends = np.rint(np.minimum(np.maximum(edges, 0), last - first + columns)).astype(np.intp)
    strip = colours.repeat(ends[1:] - ends[:-1])
    pieces: NDArray[np.uint32] = np.ndarray((last - first + 1, columns), np.uint32, strip, strides=strip.strides * 2)
    shifts, band = shifts - first, _BAND // columns + 1
    for start in range(0, rows, band):
        pixels[start : start + band] = pieces[shifts[start : start + band]]
