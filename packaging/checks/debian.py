"""Try Fisher Lab on a clean Debian 12, as the package and from source."""

import contextlib
import os
import shutil
import ssl
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from bootstrap.checkout import DIST, ROOT, Command, as_root, emptied, output_of, run, say
from bootstrap.system_packages import APT
from checks import by_command, by_window
from checks.program import JAPANESE, Program, write_csv
from checks.screen import Screen, expect, virtual_screen, wait_for
from platforms import linux
from platforms.debian_root import DebianRoot, minimal_debian

_MENU_FILES = (
    "applications/fisher-lab.desktop",
    "mime/packages/fisher-lab.xml",
    "icons/hicolor/48x48/apps/fisher-lab.png",
)
_WITH_FCITX = 'fcitx5 & sleep 3; "$@"; status=$?; kill $!; exit $status'
_FCITX_PROFILE = """
[Groups/0]
Name=Default
Default Layout=us
DefaultIM=anthy
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name=anthy
[GroupOrder]
0=Default
"""


def check_package(folder: Path) -> None:
    deb = linux.deb_path()
    expect(deb.exists(), f"build.py has made {deb}")
    with _clean_debian() as root, virtual_screen(folder) as screen:
        say(f"Installing {deb.name}")
        root.install(deb, shared=[DIST])
        expect(not list(root.folder.glob("usr/bin/python*")), "the system has no Python")
        fonts = root.folder.glob("usr/share/fonts/**/*.[ot]t[fc]")
        expect(all(font.name.startswith("DejaVu") for font in fonts), "the system has no Japanese font")
        expect(all((root.folder / "usr/share" / name).exists() for name in _MENU_FILES), "menu entry, type and icon")
        program = _as_student(root, ["fisher-lab"], folder / "files")
        by_window.first_start(program, screen)
        workbook = by_command.use(program, program.folder)
        by_window.open_spss_file(program, screen)
        project = by_window.edit_and_save(program, screen, workbook, JAPANESE)
        _type_with_fcitx(root, screen, folder / "fcitx")

        run(root.command([*APT, "purge", "--yes", "fisher-lab"]))
        left = output_of(root.command(["find", "/usr", "-name", "fisher-lab*"]))
        expect(not left and project.exists(), "removing takes the program and leaves the user's files")

        run(as_root(["tar", "-xf", linux.ARCHIVE, "-C", root.folder / "srv"]))
        portable = _as_student(root, ["/srv/fisher-lab/fisher-lab"], folder / "portable")
        with by_window.opened(portable, screen, "portable", Path(shutil.copy(project, portable.folder))):
            pass


def check_source(folder: Path) -> None:
    """Try the committed source: a clone, then a wheel and a git URL installed elsewhere."""
    clone = folder / "clone"
    run(["git", "clone", "--quiet", ROOT, clone])
    with _clean_debian() as root, virtual_screen(folder) as screen:
        root.install("python3")
        run(as_root(["mv", clone, root.folder / "srv/clone"]))
        run(root.command(["chown", "-R", "0:0", "/srv/clone"]))
        script: Command = ["python3", "/srv/clone/packaging/run.py"]
        network = _network_settings(root)
        run(root.command([*script, "report", "--help"], variables=network))
        program = _as_student(root, script, folder / "files")
        by_window.edit_and_save(program, screen, write_csv(program.folder / "果物.csv"))

        root.install("git")
        run(root.command(["python3", "-m", "venv", "/srv/installed"]))
        pip: Command = ["/srv/installed/bin/pip", "--quiet"]
        run(root.command([*pip, "wheel", "--no-deps", "--wheel-dir", "/srv", "/srv/clone"], variables=network))
        wheel = Path("/srv", next(root.folder.glob("srv/*.whl")).name)
        for name, source in (("wheel", wheel), ("git", "git+file:///srv/clone")):
            run(root.command([*pip, "install", source], variables=network))
            program = _as_student(root, ["/srv/installed/bin/fisher-lab"], folder / name)
            by_window.open_spss_file(program, screen)
            by_command.use(program, program.folder)
            run(root.command([*pip, "uninstall", "--yes", "fisher-lab"]))
        expect(subprocess.call(root.command([*script, "test", "-q"], variables=network)) == 0, "the tests pass")


def _type_with_fcitx(root: DebianRoot, screen: Screen, folder: Path) -> None:
    """Name a project in Japanese, on a desktop that has Fcitx 5 and neither IBus nor a Qt of its own."""
    root.install("fcitx5", "fcitx5-anthy", "dbus")
    desktop: Command = ["dbus-run-session", "sh", "-c", _WITH_FCITX, "sh", "fisher-lab"]
    program = _as_student(root, desktop, folder)
    emptied(folder / "fcitx5").joinpath("profile").write_text(_FCITX_PROFILE, encoding="utf-8")
    variables = {"QT_IM_MODULE": "fcitx", "XDG_CONFIG_HOME": str(folder)}
    with by_window.opened(program, screen, "fcitx", write_csv(folder / "table.csv"), variables) as window:
        screen.xdotool("key", "ctrl+s")
        wait_for(lambda: screen.active_window() not in (None, window), "the dialog that saves")
        screen.wait_until_steady()
        screen.xdotool("key", "--delay", 300, "BackSpace", "ctrl+space", *"ringo")
        screen.steady_picture("fcitx-typing")
        screen.xdotool("key", "--delay", 300, "Return", "ctrl+space", "Return")
        saved = wait_for(lambda: next(folder.glob("*.fisher"), None), "the project")
        wait_for(lambda: screen.active_window() == window, "the dialog to close")
    expect(saved.stem == "りんご", f"Fcitx turns the keys r i n g o into {saved.stem}")


@contextlib.contextmanager
def _clean_debian() -> Iterator[DebianRoot]:
    root = minimal_debian("bookworm").copy(f"clean-{os.getpid()}")
    try:
        run(root.command(["useradd", "--create-home", "--uid", str(_student_id()), "student"]))
        run(root.command(["chmod", "o+x", "/root"]))  # shared folders keep their paths, which may lead through here
        run(root.command(["chmod", "1777", "/dev/shm"]))  # as booting leaves it; multiprocessing keeps its locks there
        yield root
    finally:
        root.delete()


def _student_id() -> int:
    """Return the caller's id, since the caller has to read what the student writes, but never root's."""
    assert sys.platform != "win32"
    return os.getuid() or 1000


def _as_student(root: DebianRoot, start: Command, folder: Path) -> Program:
    def launch(arguments: Command, variables: Mapping[str, str]) -> Command:
        return root.command([*start, *arguments], "student", {"HOME": "/home/student", **variables}, [folder])

    emptied(folder).chmod(0o777)
    return Program(launch, launch, folder)


def _network_settings(root: DebianRoot) -> dict[str, str]:
    """Let pip inside trust the certificates that this system trusts."""
    run(as_root(["cp", "--dereference", ssl.get_default_verify_paths().cafile, root.folder / "srv/certificates.pem"]))
    return {"PIP_CERT": "/srv/certificates.pem"}
