"""What the commands print reaches a terminal, a file or a pipe with its Japanese whole."""

import codecs
import io
import json
import os
import stat
import sys
from typing import TextIO

_PLAIN_SIGNS = {"–": "-", "−": "-", "²": "^2", "…": "...", "Λ": "Lambda", "χ": "chi"}


def prepare_streams() -> None:
    codecs.register_error("spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            code_page = _code_page_of_reader(stream)
            stream.reconfigure(encoding=codecs.lookup(f"cp{code_page}").name if code_page else "utf-8", errors="spell")


def print_json(content: object) -> None:
    """Print JSON. Outside UTF-8 it is escaped, so that it reads the same in UTF-8 and in every code page."""
    escapes = getattr(sys.stdout, "encoding", None) != "utf-8"
    print(json.dumps(content, ensure_ascii=escapes, allow_nan=False), flush=True)


def _code_page_of_reader(stream: TextIO) -> int:
    """Return the console's code page for a pipe, as PowerShell, `more` and `findstr` read it, and otherwise 0."""
    if sys.platform == "win32" and stream in (sys.__stdout__, sys.__stderr__):
        import ctypes

        if stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode):
            return int(ctypes.windll.kernel32.GetConsoleOutputCP())
    return 0


def _spell(fault: UnicodeError) -> tuple[str, int]:
    """Spell out a character that the encoding lacks."""
    assert isinstance(fault, UnicodeEncodeError)
    letter = fault.object[fault.start]
    return _PLAIN_SIGNS.get(letter, ascii(letter)[1:-1]), fault.start + 1
