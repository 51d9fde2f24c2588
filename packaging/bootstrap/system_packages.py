"""List what a Linux system has to provide, and install the missing part with apt."""

import ctypes
import shutil
import sys
from collections.abc import Mapping

from bootstrap.checkout import Command, as_root, run, say

# Every desktop has these, and they must match its drivers, fonts and settings. The .deb depends on them.
DESKTOP_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libexpat.so.1": "libexpat1",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libgcc_s.so.1": "libgcc-s1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libstdc++.so.6": "libstdc++6",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxcb.so.1": "libxcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
}
# Qt needs these too, but many desktops lack them, so the frozen program carries its own.
CARRIED_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-util.so.1": "libxcb-util1",
}
APT: Command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "Dpkg::Use-Pty=0"]
APT_INSTALL: Command = [*APT, "install", "--yes", "--no-install-recommends"]


def lacking_libraries(packages: Mapping[str, str]) -> set[str]:
    """Given a table from library to package, return the packages whose library does not load."""
    lacking = set()
    for library, package in packages.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            lacking.add(package)
    return lacking


def need_programs(packages: Mapping[str, str]) -> None:
    """Given a table from program to package, install the packages whose program is not found."""
    install({package for program, package in packages.items() if not shutil.which(program)})


def install(packages: set[str]) -> None:
    if not packages:
        return
    names = sorted(packages)
    if not shutil.which("apt-get"):
        sys.exit(f"Install your system's equivalents of these Debian packages, then try again: {' '.join(names)}")
    say(f"Installing system packages with apt: {' '.join(names)}")
    # One unreachable third-party source fails the update, yet need not stop the installation.
    run(as_root(["sh", "-c", 'apt-get -qq update; exec "$@"', "sh", *APT_INSTALL, *names]))
