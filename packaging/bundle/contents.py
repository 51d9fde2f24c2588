"""Choose which of the files that PyInstaller finds go into the program."""

import re
import sys
from collections.abc import Callable, Sequence
from pathlib import PurePath

from bootstrap.checkout import ROOT, output_of
from bootstrap.system_packages import DESKTOP_LIBRARIES

Entry = tuple[str, str, str]  # as in PyInstaller: the path in the bundle, the source, the kind

UNUSED_MODULES = [
    # The program makes no connections and has no terminal interface. readline is also under the GPL.
    *("_hashlib", "_ssl", "ssl", "curses", "readline", "sqlite3", "tkinter", "_tkinter"),
    # Optional imports of the libraries, which a developer's environment would otherwise satisfy.
    *("IPython", "pandas", "scipy", "sklearn", "pytest", "hypothesis", "mypy", "pygments", "rich", "threadpoolctl"),
    *("setuptools", "pkg_resources", "_distutils_hack", "numpy.f2py", "pydoc_data"),
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtOpenGL", "PySide6.QtTest"),
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL._webp"),
]
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows)\."
    r"|platforminputcontexts/lib(compose|ibus)"  # Japanese input
    r"|platformthemes/libqxdgdesktopportal"  # dark mode and the desktop's file dialogs
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg-shell"
    r"|(iconengines|imageformats)/(lib)?qsvg"
    r"|styles/"
)
_UNUSED_FILES = re.compile(
    r"/translations/(?!qtbase_ja\.qm)"
    r"|mpl-data/(sample_data|plot_directive)/"
    r"|^(api-ms-win-|ucrtbase\.dll)"  # part of Windows since Windows 10
)


def resources() -> list[Entry]:
    files = (path for path in sorted((ROOT / "resources").rglob("*")) if path.is_file())
    return [(str(path.relative_to(ROOT)), str(path), "DATA") for path in files if path.suffix not in (".py", ".pyc")]


def trimmed(entries: Sequence[Entry]) -> list[Entry]:
    if sys.platform == "darwin":  # a framework with files missing cannot be signed, even ad hoc
        return list(entries)
    return without_unneeded_libraries([entry for entry in entries if is_wanted(entry[0])], _linked_libraries)


def is_wanted(destination: str) -> bool:
    path = destination.replace("\\", "/")
    if path.startswith("PySide6/") and "/plugins/" in path:
        return bool(_QT_PLUGINS.search(path))
    return path not in DESKTOP_LIBRARIES and not _UNUSED_FILES.search(path)


def without_unneeded_libraries(entries: Sequence[Entry], linked: Callable[[str], list[str]]) -> list[Entry]:
    """Keep a shared library only if Python, an extension module or a Qt plugin leads to it."""
    needed = {_name(entry) for entry in entries if _is_loaded_directly(entry)}
    waiting = [entry for entry in entries if entry[2] in ("BINARY", "EXTENSION")]
    while reached := [entry for entry in waiting if _name(entry) in needed]:
        waiting = [entry for entry in waiting if entry not in reached]
        needed.update(name.lower() for _, source, _ in reached for name in linked(source))
    kept = [entry for entry in entries if entry not in waiting]
    destinations = {entry[0] for entry in kept}
    return [entry for entry in kept if entry[2] != "SYMLINK" or entry[1] in destinations]


def _name(entry: Entry) -> str:
    return PurePath(entry[0]).name.lower()


def _is_loaded_directly(entry: Entry) -> bool:
    is_python = _name(entry).startswith(("libpython3", "python3"))
    return is_python or entry[2] == "EXTENSION" or "plugins" in PurePath(entry[0]).parts


def _linked_libraries(binary: str) -> list[str]:
    if sys.platform == "win32":
        from PyInstaller.depend.bindepend import get_imports

        return [name for name, _ in get_imports(binary)]
    # Not ldd, which also lists what the system's own libraries need.
    return re.findall(r"NEEDED\s+(\S+)", output_of(["objdump", "--private-headers", binary]))
