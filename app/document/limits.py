"""These are the largest data that the program accepts. docs/files.md states them."""

from app.errors import UserError
from app.text.i18n import _

MAX_ROWS = 2_000_000
MAX_COLUMNS = 100_000
MAX_CLASSES = 100
MAX_TEXT_FEATURE_VALUES = 100
MAX_PERMUTATIONS = 99_999
MAX_SEED = 2**32 - 1
MAX_CELLS = 50_000_000
MAX_FILE_BYTES = 1_000_000_000
MAX_HISTORY_BYTES = 256_000_000
MAX_LESSON_POINTS = 1000  # goals are checked after every edit, so larger scenes are not measured
MAX_LESSON_FEATURES = 100
# Squares of differences must stay finite for the plot's geometry.
MAX_VALUE = 1e150


def check_size(rows: int = 0, columns: int = 0, classes: int = 0) -> None:
    for amount, limit, message in (
        (rows, MAX_ROWS, _("Too many rows: Fisher Lab takes up to {limit:,}.")),
        (columns, MAX_COLUMNS, _("Too many columns: Fisher Lab takes up to {limit:,}.")),
        (classes, MAX_CLASSES, _("Too many classes: Fisher Lab takes up to {limit:,}.")),
        (rows * columns, MAX_CELLS, _("Too many cells: Fisher Lab takes up to {limit:,} (rows times columns).")),
    ):
        if amount > limit:
            raise UserError(message.format(limit=limit))


def check_text_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise UserError(_("Too many cells of text: Fisher Lab takes up to {limit:,}.").format(limit=MAX_CELLS))
