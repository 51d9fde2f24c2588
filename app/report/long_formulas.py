"""Write sums as spreadsheet formulas, spread over several cells where one cannot hold them."""

from collections.abc import Sequence

from app.errors import UserError
from app.formats.table_writing import EXCEL_COLUMNS
from app.text.i18n import _

# Excel takes 8,192 characters, and 16,384 bytes once it has parsed them, of which a term takes up to 40 or so.
_LONGEST, _MOST_TERMS = 8_000, 400


def formula_row(sums: Sequence[Sequence[str]], taken: int) -> str:
    """Write one row of cells, starting with a cell for each sum of signed terms. ``taken`` columns hold the data.

    A long sum adds up parts that follow those cells. It finds them from its own column, so the row can be pasted
    anywhere in row 2, and filled down.
    """
    totals, parts = [], list[str]()
    for place, terms in enumerate(sums):
        own = _parts(terms)
        if len(own) == 1:
            totals += own
        else:
            ahead = len(sums) - place + len(parts)
            totals.append(f"=SUM(OFFSET($A2,0,COLUMN()+{ahead - 1},1,{len(own)}))")
            parts += own
    if taken + len(totals) + len(parts) > EXCEL_COLUMNS:
        raise UserError(_("A spreadsheet has too few columns for these features. Export the model or the script."))
    return "\t".join(totals + parts)


def _parts(terms: Sequence[str]) -> list[str]:
    parts: list[list[str]] = [[]]
    length = 0
    for term in terms:
        length += len(term)
        if parts[-1] and (length > _LONGEST or len(parts[-1]) == _MOST_TERMS):
            parts.append([])
            length = len(term)
        parts[-1].append(term)
    return ["=" + ("".join(part).removeprefix("+") or "0") for part in parts]
