"""Every platform calls PyInstaller in the same way."""

import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from bootstrap.checkout import BUILD, PACKAGING, ROOT, Command, run, say

# Unzipping the modules would slow every start, and the installers compress them better anyway.
UNCOMPRESSED = {"PYINSTALLER_ZLIB_COMPRESSION_LEVEL": "0"}


def frozen_folder(platform: str) -> Path:
    return BUILD / platform / "fisher-lab"


def freeze(platform: str, other_python: Callable[[Command, Mapping[str, str]], Command] | None = None) -> None:
    """Freeze the program with this Python, or with another that is given its arguments and variables."""
    say("Freezing the program")
    # Paths are relative to the checkout, so that they hold under Wine too.
    output = frozen_folder(platform).parent.relative_to(ROOT)
    spec = PACKAGING.relative_to(ROOT) / "bundle" / "fisher-lab.spec"
    arguments: Command = ["-m", "PyInstaller", "--noconfirm", "--clean", "--log-level", "WARN"]
    arguments += ["--distpath", output, "--workpath", output / "work", spec]
    command = other_python(arguments, UNCOMPRESSED) if other_python else [sys.executable, *arguments]
    run(command, cwd=ROOT, env=os.environ | UNCOMPRESSED)
