"""Gather the licences of whatever went into a bundle from the places that it came from."""

import importlib.metadata
import json
import platform
import re
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from pathlib import Path

from bootstrap.checkout import PACKAGING, ROOT, emptied, output_of
from bundle.contents import Entry

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT_PACKAGES = {"pyside6", "pyside6_essentials", "shiboken6"}  # their wheels carry no licence text
_RULE = "\n\n" + "-" * 79 + "\n\n"


def write(bundled: Sequence[Entry], folder: Path) -> list[Entry]:
    """Write a notice for each component, and return the entries that put them beside the source tree's."""
    sources = {Path(source) for _, source, kind in bundled if source and kind != "SYMLINK"}
    texts = {"Fisher Lab": _read(ROOT / "LICENSE"), f"Python {platform.python_version()}": _python_licence()}
    texts |= {path.stem: _read(path) for path in (PACKAGING / "bundle" / "licences").glob("*.txt")}
    texts |= dict(_python_packages(sources)) | dict(_conda_libraries(sources)) | dict(_debian_libraries(bundled))
    emptied(folder)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return [(str(Path("resources", "licences", path.name)), str(path), "DATA") for path in sorted(folder.iterdir())]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _python_licence() -> str:
    places = [Path(sysconfig.get_path("stdlib")) / "LICENSE.txt", *Path(sys.base_prefix).glob("LICENSE*.txt")]
    return _read(next(path for path in places if path.exists()))


def _python_packages(sources: set[Path]) -> Iterator[tuple[str, str]]:
    for package in importlib.metadata.distributions():
        files = {str(file): Path(str(package.locate_file(file))) for file in package.files or ()}
        # PyInstaller's launcher is in every bundle.
        is_bundled = package.name == "pyinstaller" or not sources.isdisjoint(files.values())
        if is_bundled and package.name.lower().replace("-", "_") not in _QT_PACKAGES:
            yield f"{package.name} {package.version}", package_notice(package.name, files)


def package_notice(package: str, files: dict[str, Path]) -> str:
    """Return the licence files among a wheel's metadata, then the Rust crates compiled into it."""
    metadata = {name.split("/", 1)[1]: path for name, path in sorted(files.items()) if ".dist-info/" in name}
    texts = [f"{name}\n\n{_read(path)}" for name, path in metadata.items() if _LICENCE_FILE.search(name)]
    if not texts:
        sys.exit(f"{package} is in the bundle, but its wheel has no licence file.")
    for name, path in metadata.items():
        if name.endswith(".cyclonedx.json") and (crates := list(_crates(path))):
            texts.append("\n".join(["Built with these Rust crates:\n", *crates]))
    return _RULE.join(texts)


def _crates(bill_of_materials: Path) -> Iterator[str]:
    for part in json.loads(_read(bill_of_materials)).get("components", ()):
        if part.get("purl", "").startswith("pkg:cargo/"):
            terms = ", ".join(licence.get("expression", "") for licence in part.get("licenses", ()))
            yield f"{part['name']} {part['version']} ({terms}) {part.get('author', '')}".rstrip()


def _conda_libraries(sources: set[Path]) -> Iterator[tuple[str, str]]:
    """A conda Python's libraries are packages of their own. python.org's are covered by its licence file."""
    prefix = Path(sys.base_prefix)
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(_read(record))
        if package["name"] != "python" and any(prefix / file in sources for file in package["files"]):
            folder = Path(package["extracted_package_dir"], "info", "licenses")
            texts = [_read(path) for path in sorted(folder.iterdir()) if path.suffix not in (".RTF", ".DOCX")]
            yield f"{package['name']} {package['version']}", _RULE.join(texts)


def _debian_libraries(bundled: Sequence[Entry]) -> Iterator[tuple[str, str]]:
    if sys.platform != "linux":
        return
    libraries = {Path(source).resolve() for _, source, kind in bundled if kind == "BINARY"}
    for library in libraries:
        if library.is_relative_to(sys.prefix) or library.name.startswith("libpython"):
            continue
        # The package may know /usr/lib as /lib.
        pattern = f"*/{library.parent.name}/{library.name}"
        package = output_of(["dpkg-query", "--search", pattern]).split(":")[0]
        yield package, _read(Path("/usr/share/doc", package, "copyright"))
