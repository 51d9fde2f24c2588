"""Read people's tables: file -> layout -> columns -> shape -> roles -> document. docs/files.md has the rules."""

from app.formats.tables.appending import append_table, append_test_table
from app.formats.tables.choices import Choices, Glimpse
from app.formats.tables.files.kinds import ENDINGS
from app.formats.tables.importing import Imported, glimpse_table, read_table
from app.formats.tables.missing_codes import parse_codes

__all__ = [
    "ENDINGS",
    "Choices",
    "Glimpse",
    "Imported",
    "append_table",
    "append_test_table",
    "glimpse_table",
    "parse_codes",
    "read_table",
]
