"""Start a built program, give it tables, and look into the files that it writes."""

import json
import shutil
import subprocess
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import xlsxwriter

from bootstrap.checkout import ROOT, Command
from checks.screen import CheckError

Launcher = Callable[[Command, Mapping[str, str]], Command]  # arguments and variables -> a command for the host

JAPANESE = {"LANG": "ja_JP.UTF-8"}
CLASS_NAMES = ("りんご", "蜜柑")
SPSS_SAMPLE = "formats/files/awkward/spss-value-labels.sav"
# What a file of each kind holds, in the order of the dialog that saves it.
FIGURE_MARKS = {".png": b"\x89PNG", ".tiff": b"II*\0", ".svg": b"<svg", ".pdf": b"%PDF", ".eps": b"/FontType 42"}
REPORT_MARKS = {".html": b"<table", ".docx": b"<w:tbl>", ".xlsx": b"<row"}
DATA_MARKS = {".csv": b",", ".xlsx": b"<row"}
_HEADER = ("重さ", "甘さ", "種類")
_ROWS = [(*point, CLASS_NAMES[0]) for point in ((1.5, 2.1), (2.4, 3.9), (3.2, 1.7), (2.1, 0.8), (0.7, 3.2))]
_ROWS += [(*point, CLASS_NAMES[1]) for point in ((7.3, 5.2), (8.1, 7.4), (9.6, 4.9), (6.8, 6.6), (8.9, 6.1))]


@dataclass(frozen=True)
class Program:
    window: Launcher
    console: Launcher
    folder: Path  # for the user's files
    spell: Callable[[Path], str] = str  # a path as the program's system writes it
    needs_file_type: bool = False  # Wine's dialog adds the chosen type's suffix, whatever was typed

    @property
    def home(self) -> Path:
        return self.folder / "home"

    @property
    def variables(self) -> dict[str, str]:
        return {"FISHER_LAB_HOME": self.spell(self.home)}

    def printed(self, *arguments: str | Path) -> bytes:
        words: Command = [self.spell(word) if isinstance(word, Path) else word for word in arguments]
        done = subprocess.run(self.console(words, self.variables), input=b"", capture_output=True)
        if done.returncode:
            said = done.stderr.decode(errors="replace")
            raise CheckError(f"{' '.join(map(str, words))} ended with {done.returncode}:\n{said}")
        return done.stdout

    def result(self, file: Path, *options: str | Path) -> dict[str, Any]:
        return dict(json.loads(self.printed("report", file, *options, "--json").decode("utf-8")))

    def sample(self, name: str) -> Path:
        """Copy one of the tests' files to where the program can read it."""
        return Path(shutil.copy(ROOT / "tests" / name, self.folder))


def write_csv(path: Path, encoding: str = "utf-8") -> Path:
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in (_HEADER, *_ROWS)), encoding=encoding)
    return path


def write_workbook(path: Path) -> Path:
    with xlsxwriter.Workbook(path) as workbook:
        sheet = workbook.add_worksheet("果物")
        for number, row in enumerate((_HEADER, *_ROWS)):
            sheet.write_row(number, 0, row)
    return path


def contents(path: Path) -> bytes:
    if path.suffix not in (".xlsx", ".docx"):
        return path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))
