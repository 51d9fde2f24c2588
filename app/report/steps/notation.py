"""A step is made of lines of terms, which may break between terms but not inside one."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.scene.spotlight import Spotlight
from app.text.numbers import coefficient, number
from fisher_core.arrays import Floats

MOST_SHOWN = 4  # features, classes or axes

_OPERATORS = ("=", "+", "-", "<", ">", r"\approx", r"\Rightarrow")


@dataclass(frozen=True)
class Formula:
    """A formula is mathtext without dollar signs. It holds no live numbers or users' text, so it can be cached."""

    tex: str


@dataclass(frozen=True)
class Numeral:
    text: str


@dataclass(frozen=True)
class Fraction:
    above: str
    below: str


@dataclass(frozen=True)
class Matrix:
    rows: tuple[tuple[str, ...], ...]

    @property
    def transposed(self) -> "Matrix":
        dots = str.maketrans("⋮⋯", "⋯⋮")
        return Matrix(tuple(tuple(cell.translate(dots) for cell in column) for column in zip(*self.rows, strict=True)))


Part = Formula | Numeral | Fraction | Matrix
Parts = Sequence[Part | str | float]  # as `term` takes them


@dataclass(frozen=True)
class Term:
    parts: tuple[Part, ...]
    spotlight: Spotlight | None = None  # what pointing at it lights up in the plane

    @property
    def continues(self) -> bool:
        """Say whether it carries on the equation before it."""
        return isinstance(first := self.parts[0], Formula) and first.tex in _OPERATORS


Line = tuple[Term, ...]


@dataclass(frozen=True)
class Step:
    title: str
    meaning: str
    lines: tuple[Line, ...] = ()


def term(*parts: Part | str | float, lights: Spotlight | None = None) -> Term:
    """Make a term, in which a string is mathtext and a number has four figures."""
    return Term(tuple(map(_part, parts)), lights)


def equation(*terms: Parts, lights: Spotlight | None = None) -> Line:
    """Make a line from the parts of each of its terms, all of which light up the same thing."""
    return tuple(term(*parts, lights=lights) for parts in terms)


def numeral(value: float, digits: int) -> Numeral:
    return Numeral(coefficient(value, digits))


def factor(value: float, digits: int = 4) -> Numeral:
    """Write a number that is multiplied, in brackets if it is negative."""
    text = coefficient(value, digits)
    return Numeral(f"({text})" if value < 0 else text)


def matrix(values: Floats, size: tuple[int, int] | None = None, digits: int = 4) -> Matrix:
    """Write a vector as a column, or a matrix of which ``values`` may be only the corner. Dots stand for the rest."""
    values = values.reshape(len(values), -1)
    height, width = size or values.shape
    across = ("⋯",) if width > MOST_SHOWN else ()
    corner = values[: MOST_SHOWN - (height > MOST_SHOWN), : MOST_SHOWN - len(across)].tolist()
    rows = [(*(coefficient(value, digits) for value in row), *across) for row in corner]
    if height > MOST_SHOWN:
        rows.append(("⋮",) * len(corner[0]) + ("⋱",) * len(across))
    return Matrix(tuple(rows))


def listed(terms: Sequence[Term], count: int) -> Line:
    """Put the first few of ``count`` things on a line, with dots for the rest."""
    return (*terms, term(r"\cdots")) if count > len(terms) else tuple(terms)


def _part(part: Part | str | float) -> Part:
    if isinstance(part, Part):
        return part
    return Formula(part) if isinstance(part, str) else Numeral(number(part))
