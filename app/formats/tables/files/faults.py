"""Say why a file is not read: it is of another format, or it is damaged."""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from app.errors import UserError
from app.text.i18n import N_, _

_EXPORT = N_("Open it in the program that made it, and save or export the table as CSV.")
_COPY = N_("Copy the table and paste it here, or paste it into a spreadsheet and save that as CSV.")
_SAVE_AS = N_("Open it in a spreadsheet, and save it as CSV or .xlsx.")
_UNPACK = N_("Unpack it, and open the table inside.")
_RUN = N_("To save the table as CSV: {command}")
_PANDAS = 'pandas.read_{}(FILE).to_csv("table.csv")'
_WRITE_MATRIX = 'writematrix([X y], "table.csv")'
WRITE_CSV = 'write.csv(TABLE, "table.csv")'

# How each format begins, or a pattern for the name of a member of its archive; and advice, or a command.
_BY_SIGNATURE = {
    rb"MATLAB.{118}\0\x02IM": ("MATLAB 7.3", _WRITE_MATRIX),
    rb"(RD[AB][23]\n)[AB]\r?\n|A\r?\n[23]\r?\n\d{6}\r?\n": ("R (ASCII)", WRITE_CSV),
    rb"\x89HDF": ("HDF5", _EXPORT),
    rb"CDF[\x01\x02\x05]": ("NetCDF", _EXPORT),
    rb"PAR1\x15": ("Parquet", _PANDAS.format("parquet")),
    rb"ARROW1\0|FEA1\0": ("Arrow (Feather)", _PANDAS.format("feather")),
    rb"\x80[\x02-\x05][\x95c\]}(]": ("Python pickle", _EXPORT),
    rb"\x93NUMPY": ("NumPy", 'numpy.savetxt("table.csv", numpy.load(FILE), delimiter=",")'),
    rb"SQLite format 3": ("SQLite", _EXPORT),
    rb"\0\x01\0\0Standard (Jet|ACE)": ("Access", _EXPORT),
    rb"\*\*COMPRESSED\*\*": ("SAS CPORT", _EXPORT),
    rb"7z\xbc\xaf": ("7z", _UNPACK),
    rb"Rar!\x1a": ("RAR", _UNPACK),
    rb".{257}ustar[\0 ]": ("tar", _UNPACK),
    rb"%PDF-": ("PDF", _COPY),
    rb"\{\\rtf": ("RTF", _COPY),
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|table|meta)\b": ("HTML", _SAVE_AS),
    rb"(\xef\xbb\xbf)?\s*<\?xml": ("XML", _SAVE_AS),
    rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"\n]*"\s*:': ("JSON", _PANDAS.format("json")),
}
_BY_MEMBER = {
    r"xl/workbook\.bin": ("Excel (.xlsb)", _SAVE_AS),
    r"word/document\.xml|WordDocument": ("Word", _COPY),
    r"ppt/presentation\.xml|PowerPoint Document": ("PowerPoint", _COPY),
    r"content\.xml": ("OpenDocument (.odt, .odp)", _COPY),
    r"Index/Document\.iwa": ("Numbers", _EXPORT),
    r"xdata\.json": ("jamovi / JASP", _EXPORT),
    r".*\.npy": ("NumPy", _EXPORT),
}
_BY_ENDING = {
    ".jmp": "JMP",
    ".mtw": "Minitab",
    ".dbf": "dBASE",
    ".opj": "Origin",
    ".opju": "Origin",
    ".sta": "Statistica",
}
# What Python's own decoders raise on bytes that are cut short or make no sense.
_DECODING_FAULTS = (ValueError, LookupError, OverflowError, EOFError, OSError, RuntimeError, struct.error, zlib.error)


def refuse_other_format(data: bytes, ending: str) -> None:
    for signature, (name, advice) in _BY_SIGNATURE.items():
        if re.match(signature, data[:1000], re.DOTALL):
            raise _not_read(name, advice)
    if ending.lower() in _BY_ENDING and b"\0" in data[:1000]:
        raise _not_read(_BY_ENDING[ending.lower()], _EXPORT)
    if ending.lower() == ".mat" and b"\0" in data[:20]:
        raise _not_read("MATLAB 4", _WRITE_MATRIX)


def other_archive(members: list[str], is_zip: bool) -> UserError:
    """Return the error for a sound archive that is no workbook."""
    for pattern, (name, advice) in _BY_MEMBER.items():
        if any(re.fullmatch(pattern, member) for member in members):
            return _not_read(name, advice)
    return _not_read("ZIP", _UNPACK) if is_zip else not_a_table()


def not_a_table() -> UserError:
    return UserError(_("This file is not a table in a format that Fisher Lab reads.") + " " + _(_EXPORT))


def damaged(kind: str) -> UserError:
    return UserError(_("This {kind} file is damaged or incomplete. Save it again, or as CSV.").format(kind=kind))


@contextmanager
def faults_of(kind: str, *others: type[Exception]) -> Iterator[None]:
    """Report a failure to decode the file as damage."""
    faults: tuple[type[Exception], ...] = (*_DECODING_FAULTS, *others)
    try:
        yield
    except faults as fault:
        raise damaged(kind) from fault


def _not_read(name: str, advice: str) -> UserError:
    advice = _(advice) if advice.endswith(".") else _(_RUN).format(command=advice)
    return UserError(_("Fisher Lab does not read {kind} files.").format(kind=name) + " " + advice)
