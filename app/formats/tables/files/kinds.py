"""Tell a file's kind from its content, and open it with that kind's reader."""

import bz2
import gzip
import io
import lzma
import re
from collections.abc import Callable
from pathlib import Path

from app.errors import Progress
from app.formats.opening import check_bytes, reading
from app.formats.tables.choices import Choices
from app.formats.tables.files.faults import faults_of, refuse_other_format
from app.formats.tables.files.text import open_text
from app.formats.tables.source import Source

ENDINGS = (
    ".csv", ".tsv", ".txt", ".data", ".dat", ".gz", ".xlsx", ".xlsm", ".xls", ".ods", ".tab", ".arff", ".libsvm",
    ".svm", ".sav", ".zsav", ".por", ".dta", ".sas7bdat", ".xpt", ".rda", ".RData", ".rdata", ".rds", ".mat",
)  # fmt: skip

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PACKED: dict[bytes, tuple[str, Callable[[io.BytesIO], io.BufferedIOBase]]] = {
    rb"\x1f\x8b\x08": ("gzip", gzip.open),
    rb"BZh[1-9]1AY&SY": ("bzip2", bz2.open),
    rb"\xfd7zXZ\0": ("xz", lzma.open),
}
# The program, and pyreadstat's name for its format.
_STATISTICS = {
    ("SPSS", "sav"): rb"\$FL[23]@",
    ("SPSS", "por"): rb".{0,200}SPSS PORT FILE",
    ("Stata", "dta"): rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01",
    ("SAS", "sas7bdat"): rb"\0{12}\xc2\xea\x81\x60",
    ("SAS", "xport"): rb"HEADER RECORD\*{7}LIB(RARY|V8) ",
}
_R = rb"(RDX[23]\n)?X\n\0\0\0[\x02\x03]"
_MATLAB = rb"MATLAB 5\.0 MAT-file|.{124}(\0\x01IM|\x01\0MI)"
_PIECE = 1 << 22


def open_source(origin: Path | str, choices: Choices, progress: Progress) -> Source:
    """Open a file, or pasted text if ``origin`` is a str. Each reader is imported only for its own files."""
    if isinstance(origin, str):
        check_bytes(len(origin))
        return open_text(origin, choices, progress)
    with reading(origin) as stream:
        data = _unpacked(stream.read(), progress)
    if data.startswith(_WORKBOOK):
        from app.formats.tables.files.workbook import open_workbook

        return open_workbook(data, choices, progress)
    for (program, kind), signature in _STATISTICS.items():
        if re.match(signature, data, re.DOTALL):
            from app.formats.tables.files.statistics_packages import open_statistics_file

            return open_statistics_file(data, program, kind, choices, progress)
    if re.match(_R, data):
        from app.formats.tables.files.r_data import open_r_data

        return open_r_data(data, choices, progress)
    if re.match(_MATLAB, data, re.DOTALL):
        from app.formats.tables.files.matlab import open_matlab

        return open_matlab(data, choices, progress)
    refuse_other_format(data, origin.suffix)
    return open_text(data, choices, progress)


def _unpacked(data: bytes, progress: Progress) -> bytes:
    for signature, (kind, unpack) in _PACKED.items():
        if re.match(signature, data):
            unpacked = io.BytesIO()
            with faults_of(kind, lzma.LZMAError), unpack(io.BytesIO(data)) as stream:
                while piece := stream.read(_PIECE):
                    progress(0)
                    check_bytes(unpacked.tell() + len(piece))
                    unpacked.write(piece)
            return unpacked.getvalue()
    return data
