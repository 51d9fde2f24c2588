"""Try the frozen program on the system that built it."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path

from bootstrap.checkout import Command, emptied
from checks import by_command, by_window
from checks.program import Launcher, Program, write_csv
from checks.screen import expect, virtual_screen
from platforms import linux, macos, windows

_WINDOW, _CONSOLE = {
    "win32": (windows.FOLDER / "Fisher Lab.exe", windows.FOLDER / "fisher-lab.exe"),
    "darwin": (macos.APPLICATION / "Contents/MacOS/fisher-lab",) * 2,
}.get(sys.platform, (linux.FOLDER / "fisher-lab",) * 2)


def check(folder: Path, file: Path | None) -> None:
    expect(_WINDOW.exists(), f"build.py has made {_WINDOW}")
    program = Program(_launcher(_WINDOW), _launcher(_CONSOLE), emptied(folder / "files"))
    os.environ.update(program.variables)
    table = write_csv(program.folder / "果物.csv")
    by_command.use(program, program.folder)
    if sys.platform == "linux":
        with virtual_screen(folder) as screen:
            by_window.edit_and_save(program, screen, file.resolve() if file else table)
    else:
        _stays_open(table)


def _launcher(executable: Path) -> Launcher:
    def launch(arguments: Command, variables: Mapping[str, str]) -> Command:
        if sys.platform == "linux":  # with nothing of the caller's desktop: no theme, scale or Wayland
            return ["env", "-i", "LANG=C.UTF-8", *map("=".join, variables.items()), executable, *arguments]
        return [executable, *arguments]

    return launch


def _stays_open(table: Path) -> None:
    """Only open the window, since this system has no xdotool to click with."""
    # A windowed program that fails to start shows a message box and stays, but first says why on this pipe.
    with subprocess.Popen([_WINDOW, table], stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        time.sleep(20)
        is_running = process.poll() is None
        process.kill()
        output = process.communicate()[0].decode(errors="replace")
    expect(is_running and "Traceback" not in output, f"the window stays open without an error\n{output}".strip())
