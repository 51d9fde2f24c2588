"""The build scripts share these paths and these ways to run commands."""

import contextlib
import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

PACKAGING = Path(__file__).resolve().parents[1]
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
LOCK = ROOT / "requirements.lock"
# Debian roots and the Windows Python are large and slow to make, so all of a user's checkouts share them.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fisher-lab-build"
VERSION: str = runpy.run_path(str(ROOT / "app" / "__init__.py"))["__version__"]
COPYRIGHT = next(line for line in (ROOT / "LICENSE").read_text("utf-8").splitlines() if line.startswith("Copyright"))

Command = list[str | Path]


def say(message: str) -> None:
    """Report progress on stderr, which leaves stdout to the program."""
    print("==>", message, file=sys.stderr, flush=True)


def run(command: Command, **options: Any) -> None:
    """Run a step. If it fails, its own output says why, so stop without a traceback."""
    status = subprocess.call(command, **{"stdout": sys.stderr, **options})
    if status:
        sys.exit(f"Failed with status {status}: {' '.join(map(str, command))}")


def output_of(command: Command, **options: Any) -> str:
    return str(subprocess.check_output(command, encoding="utf-8", **options)).strip()


def as_root(command: Command) -> Command:
    if sys.platform == "win32" or os.geteuid() == 0:
        return command
    if not shutil.which("sudo"):
        sys.exit(f"This step needs root, and sudo is missing. As root, run: {' '.join(map(str, command))}")
    return ["sudo", *command]


def emptied(folder: Path) -> Path:
    with contextlib.suppress(FileNotFoundError):
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def once(stamp: Path, recipe: str, make: Callable[[], None]) -> None:
    """Call ``make``, unless the stamp shows that it has finished before with the same recipe."""
    if stamp.exists() and stamp.read_text(encoding="utf-8") == recipe:
        return
    stamp.unlink(missing_ok=True)
    make()
    stamp.write_text(recipe, encoding="utf-8")
