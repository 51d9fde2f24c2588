"""Use a built program's window from outside it, and check what comes of that."""

import contextlib
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from bootstrap.checkout import Command, say
from checks.program import DATA_MARKS, FIGURE_MARKS, REPORT_MARKS, SPSS_SAMPLE, Program, contents
from checks.screen import CheckError, Screen, expect, wait_for

LEAST_BOUNDARY_PIXELS = 120  # more than a point, a label or an ellipse has in a line
_EXPORTS = {
    "figure": (["ctrl+e", "Return"], FIGURE_MARKS),
    "report": (["ctrl+r"], REPORT_MARKS),
    "data": (["ctrl+d"], DATA_MARKS),
}


@contextlib.contextmanager
def opened(
    program: Program, screen: Screen, name: str, file: Path | None = None, variables: Mapping[str, str] | None = None
) -> Iterator[str]:
    """Start the window, give its id, and afterwards quit by keyboard. The work must have been saved."""
    arguments: Command = [program.spell(file)] if file else []
    command = program.window(arguments, {**program.variables, "DISPLAY": screen.display, **(variables or {})})
    log = program.folder / f"{name}.log"
    started = time.monotonic()
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)

    def find_window() -> str | None:
        if process.poll():
            raise CheckError(f"The program ended with {process.returncode}:\n{log.read_text('utf-8', 'replace')}")
        return screen.active_window("Fisher Lab")

    try:
        window = wait_for(find_window, "the window")
        say(f"The window appeared after {time.monotonic() - started:.1f} s")
        if file:
            window = wait_for(lambda: screen.active_window(f"{file.name} – Fisher Lab"), f"{file.name} to open")
        screen.steady_picture(name)
        yield window
        screen.xdotool("key", "ctrl+q")
        wait_for(lambda: process.poll() is not None, "the program to quit")
        expect(process.returncode == 0 and b"Traceback" not in log.read_bytes(), "Ctrl+Q quits cleanly")
    except CheckError:
        screen.picture("failure")
        raise
    finally:
        process.kill()
        process.wait()


def click_adds_a_row(program: Program, screen: Screen, window: str, file: Path) -> None:
    before, picture = program.result(file), screen.steady_picture("before-click")
    click = screen.middle(window)
    screen.xdotool("click", 1)
    after = program.result(wait_for(lambda: next(program.home.glob("recovery/*.fisher"), None), "the recovery file"))
    expect(after["rows"] == before["rows"] + 1, f"a click takes {before['rows']} rows to {before['rows'] + 1}")
    moved = moved_boundary_length(picture, screen.steady_picture("after-click"), click, after.get("direction"))
    expect(moved >= LEAST_BOUNDARY_PIXELS, f"the click moves the drawn boundary (along {moved} pixels)")


def moved_boundary_length(
    before: Image.Image, after: Image.Image, click: tuple[int, int], direction: Sequence[float] | None
) -> int:
    """Return the most changed pixels on one straight line near the click that slopes as the boundary does.

    Whatever the scales, the boundary slopes against the projection's axis. With several classes there is no single
    direction, and any slope counts.
    """
    x, y = click
    old, new = (np.asarray(picture.crop((x - 200, y - 160, x + 200, y + 100))) for picture in (before, after))
    down, across = np.nonzero((old != new).any(axis=2))
    normals = np.radians(np.arange(0.25, 180, 0.25))
    if direction is not None:
        normals = normals[np.cos(normals) * direction[0] * direction[1] >= 0]
    places = (np.rint(across * np.cos(normal) - down * np.sin(normal)) for normal in normals)
    return max(int(np.unique(place, return_counts=True)[1].max(initial=0)) for place in places)


def export_by_dialog(program: Program, screen: Screen, window: str) -> None:
    for stem, (keys, marks) in _EXPORTS.items():
        for place, (suffix, mark) in enumerate(marks.items()):
            path = program.folder / f"{stem}{suffix}"
            save_by_dialog(program, screen, window, keys, path, place if program.needs_file_type else 0)
            expect(mark in contents(path), f"{keys[0].title()} writes {path.name}")


def save_by_dialog(
    program: Program, screen: Screen, window: str, keys: Sequence[str], path: Path, place: int = 0
) -> None:
    """Each key opens a dialog, and the last dialog asks for the file's name. ``place`` chooses among its types."""
    passed = [None, window]
    for key in keys:
        screen.xdotool("key", "--delay", 200, *key.split())
        wait_for(lambda: screen.active_window() not in passed, f"the dialog that {key} opens")
        screen.steady_picture(f"saving-{path.name}")
        passed.append(screen.active_window())
    screen.xdotool("key", "Home", "shift+End")  # Wine's dialog does not select the proposed name
    screen.xdotool("type", "--", program.spell(path.with_suffix("") if place else path))
    if place:
        screen.xdotool("key", "--delay", 200, "Tab", *["Down"] * place)
    screen.xdotool("key", "Return")
    wait_for(path.exists, path.name)
    screen.wait_until_steady()
    screen.xdotool("windowactivate", window)  # nor does it hand the focus back
    wait_for(lambda: screen.active_window() == window, "the dialog to close")


def first_start(program: Program, screen: Screen) -> None:
    """Start with no file, and export the example's Python script from the English menu."""
    script = program.folder / "script.py"
    with opened(program, screen, "first-start") as window:
        save_by_dialog(program, screen, window, ["alt+f p"], script)
    expect(b"import numpy" in script.read_bytes(), f"the File menu writes {script.name}")


def edit_and_save(program: Program, screen: Screen, file: Path, variables: Mapping[str, str] | None = None) -> Path:
    """Open a table, click, export in every format, and return the saved project."""
    project = program.folder / "saved.fisher"
    with opened(program, screen, "table", file, variables) as window:
        click_adds_a_row(program, screen, window, file)
        export_by_dialog(program, screen, window)
        save_by_dialog(program, screen, window, ["ctrl+s"], project)
    expect(program.result(project)["rows"] == program.result(file)["rows"] + 1, "Ctrl+S saves the new row")
    return project


def open_spss_file(program: Program, screen: Screen) -> None:
    """Its reader runs in a second copy of the program, which must answer and open no window."""
    file, project = program.sample(SPSS_SAMPLE), program.folder / "spss.fisher"
    with opened(program, screen, "spss", file) as window:
        save_by_dialog(program, screen, window, ["ctrl+s"], project)
    is_whole = program.result(project)["class_counts"] == program.result(file)["class_counts"]
    expect(is_whole, f"the window reads {file.name}")
