"""Decode bytes into lines of text."""

import codecs
import io
import string
from collections.abc import Iterator

from app.errors import Progress, UserError
from app.formats.tables.files.faults import not_a_table
from app.text.i18n import _, language

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# Among more candidates, a little Japanese is taken for Chinese or Finnish.
_JAPANESE = ("cp932", "euc-jp")
_ELSEWHERE = ("cp932", "cp1252", "gb18030")
_LONGEST_LINE = 1 << 22


def detect_encoding(data: bytes) -> str:
    if data and not data.translate(None, string.printable.encode()):
        return "utf-8"  # as chardet would say, after loading its models for 70 ms
    import chardet

    candidates = (*_UNICODE, *(_JAPANESE if language() == "ja" else _ELSEWHERE))
    found = chardet.detect(data, max_bytes=max(len(data), 1), include_encodings=candidates, no_match_encoding="cp932")
    if found["encoding"] is None:
        raise not_a_table()
    return codecs.lookup(found["encoding"]).name.replace("ascii", "utf-8")


def codec_named(name: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(), encoding=name).encoding
    except (LookupError, ValueError) as fault:
        raise UserError(_("There is no encoding named {name}.").format(name=name)) from fault


class Lines:
    """This decodes a little at a time, so that a large file is never held as text."""

    def __init__(self, data: bytes, codec: str) -> None:
        self._bytes, self._size, self._codec = io.BytesIO(data), len(data), codec
        self._text = io.TextIOWrapper(self._bytes, encoding=codec_named(codec))

    def each(self, progress: Progress) -> Iterator[str]:
        while lines := self.block(_LONGEST_LINE // 16):
            progress(self.done)
            yield from lines

    @property
    def done(self) -> float:
        return self._bytes.tell() / self._size

    def line(self) -> str:
        return self._read(0)

    def block(self, size: int) -> list[str]:
        """Return whole lines, without their ends."""
        text = self._read(size)
        return text.removesuffix("\n").split("\n") if text else []

    def _read(self, size: int) -> str:
        try:
            text, end = self._text.read(size), self._text.readline(_LONGEST_LINE)
        except UnicodeError as fault:
            message = _("The text cannot be read as {encoding}. Choose its encoding (--encoding).")
            raise UserError(message.format(encoding=self._codec)) from fault
        if len(end) == _LONGEST_LINE:
            raise UserError(_("A row is too long: Fisher Lab takes up to {limit:,} characters.").format(limit=len(end)))
        text += end
        for mark in "\ufeff\0\x1a":
            if mark in text:  # looking is quicker than replacing nothing
                text = text.replace(mark, "")
        return text
