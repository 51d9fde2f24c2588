"""Use a virtual X screen with a window manager as a person would: by pointer, keys and eyes."""

import contextlib
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageChops, ImageGrab

from bootstrap.checkout import PACKAGING, say
from bootstrap.system_packages import need_programs

WIDTH, HEIGHT = 1366, 768
_PATIENCE_SECONDS = 60
_Found = TypeVar("_Found")


class CheckError(Exception):
    pass


def expect(condition: object, what: str) -> None:
    if not condition:
        raise CheckError(f"Expected: {what}")
    say(f"ok: {what}")


def wait_for(look: Callable[[], _Found | None], what: str) -> _Found:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise CheckError(f"Gave up waiting for {what}")
        time.sleep(0.1)
    return found


@dataclass(frozen=True)
class Screen:
    display: str
    pictures: Path

    def xdotool(self, *arguments: str | int) -> str:
        """Return xdotool's output, which is empty if there is no such window."""
        variables = {**os.environ, "DISPLAY": self.display, "LC_ALL": "C.UTF-8"}
        done = subprocess.run(["xdotool", *map(str, arguments)], env=variables, capture_output=True, encoding="utf-8")
        return done.stdout.strip()

    def active_window(self, title: str = "") -> str | None:
        """Return the window with the keyboard focus, if its title contains the text."""
        window = self.xdotool("getactivewindow")
        return window if window and title in self.xdotool("getwindowname", window) else None

    def middle(self, window: str) -> tuple[int, int]:
        """Put the pointer in the middle of a window, and return where that is on the screen."""
        size = self._values("getwindowgeometry", "--shell", window)
        self.xdotool("mousemove", "--window", window, size["WIDTH"] // 2, size["HEIGHT"] // 2)
        place = self._values("getmouselocation", "--shell")
        return place["X"], place["Y"]

    def steady_picture(self, name: str) -> Image.Image:
        """Wait until drawing has stopped, with the pointer out of the way, then keep a screenshot."""
        self.xdotool("mousemove", WIDTH // 2, 0)
        self.wait_until_steady()
        return self.picture(name)

    def wait_until_steady(self) -> None:
        wait_for(self._is_steady, "the screen to stop changing")

    def picture(self, name: str) -> Image.Image:
        picture = self._grab()
        picture.save(self.pictures / f"{len(list(self.pictures.glob('*.png'))) + 1:02}-{name}.png")
        return picture

    def _is_steady(self) -> bool:
        earlier = self._grab()
        time.sleep(1)
        changed = ImageChops.difference(earlier, self._grab()).getbbox()
        return changed is None or changed[2] - changed[0] <= 3  # a text cursor may blink

    def _grab(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.display)

    def _values(self, *arguments: str) -> dict[str, int]:
        return {name: int(value) for name, value in (line.split("=") for line in self.xdotool(*arguments).split())}


@contextlib.contextmanager
def virtual_screen(pictures: Path) -> Iterator[Screen]:
    need_programs({"Xvfb": "xvfb", "xdotool": "xdotool", "openbox": "openbox"})
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp", "-noreset"]
    quiet = subprocess.DEVNULL
    with contextlib.ExitStack() as stack:
        xvfb = stack.enter_context(subprocess.Popen(server, stdout=subprocess.PIPE, stderr=quiet))
        stack.callback(xvfb.terminate)
        assert xvfb.stdout
        screen = Screen(f":{int(xvfb.stdout.readline())}", pictures)
        variables = {**os.environ, "DISPLAY": screen.display}
        desktop = ["openbox", "--config-file", str(PACKAGING / "checks" / "openbox.xml")]
        openbox = stack.enter_context(subprocess.Popen(desktop, env=variables, stdout=quiet, stderr=quiet))
        stack.callback(openbox.kill)
        wait_for(lambda: screen.xdotool("get_num_desktops"), "the window manager")
        yield screen
