"""Reading people's tables: source -> layout -> columns -> roles -> document. docs/files.md gives the rules."""

from app.formats.tables.appending import append_table
from app.formats.tables.choices import Choices, Imported
from app.formats.tables.importing import read_table

__all__ = ["Choices", "Imported", "append_table", "read_table"]
