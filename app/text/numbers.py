"""Write numbers for people to read."""

import math

MINUS = "−"


def number(value: float, digits: int = 4) -> str:
    """Write ``digits`` significant figures, with a true minus sign."""
    if math.isinf(value):
        return "∞" if value > 0 else MINUS + "∞"
    text = f"{value:z.{digits}g}"
    if "e+" in text and abs(value) < 1e9:
        text = f"{value:.0f}"
    return text.replace("-", MINUS)


def percent(share: float) -> str:
    """Write a percentage, never rounding a small share to 0 or a large one to 100."""
    if 0 < share < 1e-5:
        return "<0.001%"
    if 0.9995 <= share < 1:
        return ">99.9%"
    return f"{100 * share:.2g}%" if 0 < share < 0.01 else f"{100 * share:z.1f}%"


def coefficient(value: float, digits: int) -> str:
    """Write exactly the value rounded to ``digits`` significant figures, as ``digits_needed`` has tried it."""
    return number(float(f"{value:.{digits}g}"), digits)
