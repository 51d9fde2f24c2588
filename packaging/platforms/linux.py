"""Build the Linux program as a .deb and a portable archive."""

import os
import platform
import shutil
import sys
import sysconfig
from pathlib import Path

from bootstrap.checkout import BUILD, DIST, PACKAGING, ROOT, VERSION, emptied, output_of, run, say
from bootstrap.system_packages import DESKTOP_LIBRARIES, install, lacking_libraries, need_programs
from bundle import icons
from bundle.freezing import freeze, frozen_folder

FOLDER = frozen_folder("linux")
ARCHIVE = DIST / f"fisher-lab-{VERSION}-linux-{platform.machine()}.tar.xz"
_DEB_FILES = PACKAGING / "platforms" / "deb"
_DEB_LIMIT_MIB = 75


def deb_path() -> Path:
    return DIST / f"fisher-lab_{VERSION}_{_architecture()}.deb"


def build() -> dict[Path, int | None]:
    """Build, and return each product with its size limit in MiB."""
    need_programs({"objdump": "binutils", "xz": "xz-utils"})
    if sys.base_prefix == "/usr":  # Debian's Python comes without its shared library
        install(lacking_libraries({sysconfig.get_config_var("INSTSONAME"): f"libpython3.{sys.version_info.minor}"}))
    os.umask(0o022)  # everyone must be able to read what is installed
    freeze("linux")
    _strip_debugging_symbols()
    run(["chmod", "-R", "u=rwX,go=rX", FOLDER])
    say("Packing the .deb and the archive")
    run(["dpkg-deb", "--root-owner-group", "-Zxz", "--build", _deb_tree(), deb_path()])
    run(["tar", "-c", "-I", "xz -2T0", "--owner=0", "--group=0", "-f", ARCHIVE, "-C", FOLDER.parent, FOLDER.name])
    return {deb_path(): _DEB_LIMIT_MIB, ARCHIVE: None}


def _architecture() -> str:
    return output_of(["dpkg", "--print-architecture"])


def _strip_debugging_symbols() -> None:
    # Only these: strip damages the libraries that were patched when their wheels were made.
    patterns = ("libpython3*", "python3*/lib-dynload/*.so", "fontTools/**/*.so", "regex/*.so", "kiwisolver/*.so")
    run(["strip", "--strip-unneeded", *(path for pattern in patterns for path in FOLDER.glob(f"_internal/{pattern}"))])


def _deb_tree() -> Path:
    tree = emptied(BUILD / "linux" / "deb")
    shutil.copytree(FOLDER, tree / "usr/lib/fisher-lab", symlinks=True)
    shared = {
        "applications/fisher-lab.desktop": _DEB_FILES / "fisher-lab.desktop",
        "mime/packages/fisher-lab.xml": _DEB_FILES / "fisher-lab.xml",
        "doc/fisher-lab/copyright": ROOT / "LICENSE",
        "icons/hicolor/scalable/apps/fisher-lab.svg": icons.SVG,
        **{f"icons/hicolor/{size}x{size}/apps/fisher-lab.png": icons.png(size) for size in icons.SIZES},
    }
    for name, source in shared.items():
        target = tree / "usr/share" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    emptied(tree / "usr/bin").joinpath("fisher-lab").symlink_to("../lib/fisher-lab/fisher-lab")
    control = (_DEB_FILES / "control").read_text(encoding="utf-8")
    control = control.format(
        version=VERSION,
        architecture=_architecture(),
        kibibytes=sum(path.lstat().st_size for path in tree.rglob("*")) // 1024,
        glibc=platform.libc_ver()[1],
        libraries=", ".join(sorted(set(DESKTOP_LIBRARIES.values()))),
    )
    emptied(tree / "DEBIAN").joinpath("control").write_text(control, encoding="utf-8")
    return tree
