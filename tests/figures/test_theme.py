"""Colours can be told apart, also by colour-blind users, and text can be read, in both themes and languages."""

import itertools

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.font_manager import fontManager

from app.document.classes import COLOURS, styled
from app.figures.fonts import FAMILIES
from app.figures.lettering import font, text_outline
from app.figures.style import DARK, LIGHT, tint

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deuteranopia": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
    "tritanopia": [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
}
RGB_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
THEMES = pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])


def xyz(colour, vision="typical"):
    rgb = np.array(to_rgb(colour))
    linear = np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return RGB_TO_XYZ @ np.clip(VISIONS[vision] @ linear, 0, 1) / RGB_TO_XYZ.sum(axis=1)


def lab(colour, vision):
    shares = xyz(colour, vision)
    x, y, z = np.where(shares > (6 / 29) ** 3, np.cbrt(shares), shares * 841 / 108 + 4 / 29)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def least_difference(colours):
    """The CIELAB distance of the closest pair for any of the visions. About 2.3 can just be noticed."""
    pairs = itertools.product(itertools.combinations(colours, 2), VISIONS)
    return min(np.linalg.norm(lab(first, vision) - lab(second, vision)) for (first, second), vision in pairs)


def contrast(first, second):
    darker, lighter = sorted(xyz(colour)[1] for colour in (first, second))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_simulation_confuses_what_colour_blind_users_confuse():
    assert least_difference(["#ff7f0e", "#2ca02c"]) < 6  # matplotlib's orange and green


def class_colours(theme):
    return [theme.class_colour(style) for style in styled(COLOURS)]


def test_no_class_is_dim_in_the_dark():
    assert DARK.lifted.keys() <= set(COLOURS)
    assert min(contrast(colour, DARK.paper) for colour in class_colours(DARK)) > 4


@THEMES
@pytest.mark.parametrize(("classes", "difference"), [(2, 60), (4, 20), (8, 15), (12, 10)])
def test_classes_stay_apart_with_each_deficiency(theme, classes, difference):
    assert least_difference(class_colours(theme)[:classes]) > difference


@THEMES
def test_every_class_stands_out_from_the_paper_and_from_its_region(theme):
    for colour in class_colours(theme):
        assert contrast(colour, theme.paper) > 2
        assert least_difference([colour, tint(colour, theme)]) > 20


@THEMES
def test_text_has_the_contrast_that_wcag_asks_for(theme):
    for ink in (theme.ink, theme.muted, theme.accent, theme.good, theme.caution, theme.wrong):
        assert min(contrast(ink, theme.paper), contrast(ink, theme.panel)) >= 4.5, ink
    assert contrast(theme.on_accent, theme.accent) >= 4.5
    assert contrast(theme.ink, theme.soft_accent) >= 4.5
    assert contrast(theme.edge, theme.paper) >= 3


def test_figures_have_a_bold_face_of_every_family():
    bold = font(12, bold=True).copy()
    for family in FAMILIES:
        bold.set_family(family)
        assert "Bold" in str(fontManager.findfont(bold, fallback_to_default=False))
    assert not np.array_equal(text_outline("判別", 12, bold=True)[0].vertices, text_outline("判別", 12)[0].vertices)
