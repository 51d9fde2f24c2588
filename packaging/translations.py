"""Bring the translations up to date with the code: `python packaging/translations.py`.

It updates each .po file in resources/locale, compiles its .mo file and lists the messages that have no translation.
Fill those in and run it again. To rename a message and keep its translation, change its msgid in the .po file first.
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
_TEXT_ARGUMENTS = {"_": 1, "N_": 1, "ngettext": 2}


def catalogue_paths() -> list[Path]:
    return sorted((ROOT / "resources" / "locale").glob("*/LC_MESSAGES/fisher_lab.po"))


def extract(folder: Path) -> Catalog:
    """Return every marked message in a package, in the same order on every system."""
    template = Catalog()
    for name in sorted(path.relative_to(folder.parent).as_posix() for path in folder.rglob("*.py")):
        for texts in _marked((folder.parent / name).read_bytes()):
            template.add(texts if len(texts) > 1 else texts[0], locations=[(name, 0)])
    return template


def _marked(source: bytes) -> Iterator[tuple[str, ...]]:
    """Read the syntax tree, because Babel's own extractor misses calls inside f-strings on Python 3.11."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        arguments = call.args[: _TEXT_ARGUMENTS.get(call.func.id, 0)] if isinstance(call.func, ast.Name) else []
        if texts := tuple(str(argument.value) for argument in arguments if isinstance(argument, ast.Constant)):
            yield texts


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(catalogue: Catalog, template: Catalog) -> Catalog:
    """Return the template's messages, with the translations that the catalogue has for exactly those words."""
    result = Catalog(header_comment=catalogue.header_comment, fuzzy=False)
    result.mime_headers = catalogue.mime_headers
    for message in filter(lambda message: message.id, template):
        known = catalogue.get(message.id)
        translation = known.string if known and known.id == message.id and not known.fuzzy else None
        result.add(message.id, translation, locations=message.locations)
    for message in result:
        # Babel takes the "% o" of "50% of" for a printf field.
        message.flags.discard("python-format")
    return result


def untranslated(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if not all(forms(message.string))]


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Return a message's words or their translation: one text, or one for each plural form."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def po_bytes(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_po(file, catalogue, width=0, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def mo_bytes(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def main() -> int:
    template = extract(ROOT / "app")
    complete = True
    for path in catalogue_paths():
        catalogue = updated(read(path), template)
        path.write_bytes(po_bytes(catalogue))
        path.with_suffix(".mo").write_bytes(mo_bytes(catalogue))
        missing = untranslated(catalogue)
        for message in missing:
            print(f"{message.locations[0][0]}: {message.id!r}")
        print(f"{path.relative_to(ROOT)}: {len(catalogue)} messages, {len(missing)} untranslated")
        complete = complete and not missing
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
