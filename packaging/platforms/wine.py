"""Run Windows programs on Linux, with Wine in a Debian root and a Windows Python that has the locked packages."""

import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from bootstrap import virtual_environment
from bootstrap.checkout import CACHE, LOCK, ROOT, Command, emptied, once, run, say
from platforms.debian_root import DebianRoot, minimal_debian

# Debian 12's Wine 8 cannot open a window with a current Qt. Real Windows has fonts and a Japanese locale.
_SUITE = "trixie"
_PACKAGES = ("wine", "wine64", "fonts-liberation", "fonts-vlgothic", "locales")
_ROOT = DebianRoot(CACHE / "wine")
_FILES = CACHE / "windows"
_PYTHON = _FILES / "python"
# No offers to download Mono and Gecko, no debugger window after a crash, and Microsoft's C runtime for numpy.
_OVERRIDES = "mscoree,mshtml=;winedbg.exe=d;winemenubuilder.exe=d;ucrtbase=n,b"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@dataclass(frozen=True)
class Wine:
    prefix: Path
    variables: Mapping[str, str]

    def command(self, command: Command, variables: Mapping[str, str] | None = None) -> Command:
        return self._inside(["wine", *command], variables or {})

    def python(self, arguments: Command, variables: Mapping[str, str] | None = None) -> Command:
        libraries = ";".join(windows_path(folder) for folder in (_PYTHON, _PYTHON / "Library" / "bin"))
        return self.command([_PYTHON / "python.exe", *arguments], {"WINEPATH": libraries, **(variables or {})})

    def stop(self) -> None:
        """End the programs of this prefix, and no others."""
        for option in ("--kill", "--wait"):
            subprocess.call(self._inside(["wineserver", option], {}))

    def start(self) -> None:
        # Wine's services inherit the streams of the first command, and would hold a later one's pipe open.
        for command in (["wineserver", "--persistent"], ["wine", "wineboot"]):
            run(self._inside([*command], {}), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def _inside(self, command: Command, variables: Mapping[str, str]) -> Command:
        settings = {"WINEPREFIX": str(self.prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": _OVERRIDES}
        settings |= {"HOME": str(_FILES), "XDG_RUNTIME_DIR": str(self.prefix), **self.variables, **variables}
        owner = _FILES.stat()
        return _ROOT.command(["env", "-C", ROOT, *command], f"{owner.st_uid}:{owner.st_gid}", settings, [ROOT, _FILES])


@contextlib.contextmanager
def fresh_windows(name: str, variables: Mapping[str, str] | None = None) -> Iterator[Wine]:
    """Give a Wine prefix in which nothing has been installed, and delete it afterwards."""
    _FILES.mkdir(parents=True, exist_ok=True)
    once(CACHE / "wine.made", " ".join(_PACKAGES), _make_root)
    once(_FILES / "python.made", "3.11", _make_python)
    once(_PYTHON / "packages.made", virtual_environment.requirements_digest(), _install_packages)
    wine = Wine(_FILES / name, variables or {})
    if wine.prefix.exists():
        wine.stop()
    emptied(wine.prefix)
    try:
        wine.start()
        wine.stop()
        runtime = wine.prefix / "drive_c/windows/system32/ucrtbase.dll"
        runtime.unlink()
        shutil.copy(_PYTHON / runtime.name, runtime)
        wine.start()
        yield wine
    finally:
        wine.stop()
        shutil.rmtree(wine.prefix)


def _make_root() -> None:
    minimal_debian(_SUITE).copy(_ROOT.folder.name)
    say(f"Installing {' '.join(_PACKAGES)} in {_ROOT.folder}")
    _ROOT.install(*_PACKAGES)
    run(_ROOT.command(["localedef", "-i", "ja_JP", "-f", "UTF-8", "ja_JP.UTF-8"]))


def _make_python() -> None:
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba, which fetches Python for Windows and is not in Debian, then try again.")
    say(f"Installing Python for Windows in {_PYTHON}")
    emptied(_PYTHON).rmdir()
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    # The downloaded packages hold the licences, so they must be where Wine can see them.
    variables = {**os.environ, "CONDA_PKGS_DIRS": str(_FILES / "downloads")}
    run(["micromamba", "create", "--yes", "--quiet", "--prefix", _PYTHON, *source, "python=3.11"], env=variables)
    for stray in ("lib", "bin"):  # laid out for Linux; Windows could not tell lib from Lib
        shutil.rmtree(_PYTHON / stray)


def _install_packages() -> None:
    say("Installing the locked Python packages for Windows")
    target = emptied(_PYTHON / "Lib" / "site-packages")
    # Unlike pip, uv reads the requirements' conditions as Windows would.
    platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11", "--only-binary", ":all:"]
    wanted: Command = ["-r", "pyproject.toml", "--extra", "test", "--extra", "build", "--constraint", LOCK.name]
    command: Command = [virtual_environment.SCRIPTS / "uv", "pip", "install", "--quiet", "--target", target]
    run([*command, *platform, *wanted], cwd=ROOT, env={**os.environ, "UV_LINK_MODE": "copy"})
