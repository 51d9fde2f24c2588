"""Decide, once for a whole table, whether its decimal mark is the point or the comma."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from app.formats.tables.numbers import parse

_ONLY_A_POINT = re.compile(r"-?(?:0\.[0-9]{1,99}|[0-9]{1,99}\.(?:[0-9]{1,2}|[0-9]{4,99}))")


@dataclass
class Evidence:
    votes: Counter[str] = field(default_factory=Counter)  # cells that can be read with one mark only
    two_ways: str = ""  # a cell such as 1,234
    beside_hundreds: bool = False  # a column has both 987 and 1.234

    def add(self, cells: Iterable[str]) -> None:
        """Count the votes of some cells of one column."""
        hundreds = two_ways = False
        for cell in cells:
            if _ONLY_A_POINT.fullmatch(cell):  # as most cells are, which spares parsing them twice
                self.votes["."] += 1
            elif "." in cell or "," in cell or not cell.isascii():
                point, comma = parse(cell, "."), parse(cell, ",")
                if (point is None) != (comma is None):
                    self.votes["." if point else ","] += 1
                elif point != comma:
                    two_ways = True
                    self.two_ways = self.two_ways if "," in self.two_ways else cell.strip()
            elif len(cell) == 3 and cell.isdigit():
                hundreds = True
        self.beside_hundreds |= hundreds and two_ways

    @property
    def mark(self) -> str | None:
        return max(".,", key=self.votes.__getitem__) if self.votes else None

    def likely_mark(self, separator: str | None) -> str:
        """Return the mark with most votes. Without votes, semicolons between the cells suggest the comma."""
        return self.mark or ("," if separator == ";" and self.two_ways else ".")

    def doubtful_cell(self, separator: str | None) -> str:
        """Return a cell that nothing settles. 1.234 is an ordinary decimal unless something hints at thousands."""
        hinted = separator == ";" or (separator != "," and self.beside_hundreds)
        return self.two_ways if self.mark is None and (hinted or "." not in self.two_ways) else ""
