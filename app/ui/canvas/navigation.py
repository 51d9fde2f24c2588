"""Panning and zooming give new bounds."""

import numpy as np

from app.bounds import Bounds
from app.document import limits
from fisher_core.arrays import Floats

_NARROWEST = 1e-11  # of the distance from zero; floats cannot tell pixels apart much below this


def panned(bounds: Bounds, shift: Floats) -> Bounds:
    x, y = shift.tolist()
    return Bounds(bounds.left + x, bounds.right + x, bounds.bottom + y, bounds.top + y)


def zoomed(bounds: Bounds, centre: Floats, factor: float) -> Bounds:
    """Come closer by ``factor``, with ``centre`` staying where it is on screen."""
    about = np.repeat(centre, 2)
    result = Bounds(*((np.array(bounds) - about) / factor + about).tolist())
    sizes = np.array([result.width, result.height])
    too_close = factor > 1 and (sizes < np.maximum(_NARROWEST * abs(centre), 1e-290)).any()
    return bounds if too_close or (factor < 1 and sizes.max() > 10 * limits.MAX_VALUE) else result
