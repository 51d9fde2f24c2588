"""Bring the translations up to date with the code: `python packaging/translations.py`.

It updates each .po file in resources/locale, compiles its .mo file and lists the messages that have no translation.
Fill those in and run it again. To rename a message and keep its translation, change its msgid in the .po file first.
"""

import io
import sys
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def catalogue_paths() -> list[Path]:
    return sorted((ROOT / "resources" / "locale").glob("*/LC_MESSAGES/fisher_lab.po"))


def extract(folder: Path) -> Catalog:
    """Every marked message in a package, in the same order on every system."""
    template = Catalog()
    for name in sorted(path.relative_to(folder.parent).as_posix() for path in folder.rglob("*.py")):
        for _line, message, _comments, _context in extract_from_file("python", folder.parent / name, _KEYWORDS):
            template.add(message, locations=[(name, None)])
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(catalogue: Catalog, template: Catalog) -> Catalog:
    """The template's messages, with the translations that the catalogue has for exactly those words."""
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
    """A message's words or their translation: one text, or one for each plural form."""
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
