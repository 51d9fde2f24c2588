"""Draw the ROC curves of the Report tab."""

from collections.abc import Sequence

from app.bounds import Bounds
from app.figures.builders.roc import roc_figure
from app.figures.marks import Pixels
from app.figures.painters import screen
from app.figures.style import Theme
from app.report.sections import Curve

WIDTH, HEIGHT = 300, 300  # pixels


def roc_picture(curves: Sequence[Curve], theme: Theme, scale: float) -> Pixels:
    """Draw at ``scale`` of the device's pixels for each of the picture's."""
    layout = screen.ScreenLayout(Bounds(0, WIDTH, 0, HEIGHT), left=54)
    figure = roc_figure({curve.name: curve.measures for curve in curves}, curves[0].positive, theme, layout)
    return screen.picture(figure, scale)
