"""Try the Windows installer, program and tests under Wine."""

import shutil
import subprocess
import zipfile
from pathlib import Path

from bootstrap.checkout import VERSION, emptied, run
from checks import by_command, by_window
from checks.program import JAPANESE, Launcher, Program, write_csv
from checks.screen import Screen, expect, virtual_screen, wait_for
from platforms import windows
from platforms.wine import Wine, fresh_windows, windows_path

_ASSOCIATION = r"HKCU\Software\Classes\.fisher"
_INSTALLED = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\FisherLab"


def run_tests(arguments: list[str]) -> int:
    with fresh_windows("tests") as wine:
        variables = {"PYTHONIOENCODING": "utf-8", "OMP_NUM_THREADS": "1"}  # scikit-learn cannot count Wine's cores
        # Python for Windows may not accept a Linux file as a standard stream, but it accepts a pipe.
        command = wine.python(["-m", "pytest", "-p", "no:cacheprovider", *arguments], variables)
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as tests:
            run(["cat"], stdin=tests.stdout, stdout=None)
        return tests.returncode


def check_installer(folder: Path) -> None:
    expect(windows.INSTALLER.exists(), f"build.py has made {windows.INSTALLER}")
    with virtual_screen(folder) as screen, fresh_windows("check", {"DISPLAY": screen.display}) as wine:
        _install_by_wizard(wine, screen, "japanese", JAPANESE)
        installed = next(wine.prefix.glob("drive_c/users/*/AppData/Local/Programs/Fisher Lab"))
        expect(_shortcuts(wine) and VERSION in _registry(wine, _INSTALLED), "entries in the Start menu and in Apps")
        program = _program(wine, installed, emptied(folder / "files"))
        by_window.first_start(program, screen)
        workbook = by_command.use(program, emptied(program.folder / "実験 データ"))
        by_window.open_spss_file(program, screen)
        table = write_csv(workbook.with_suffix(".csv"))
        project = by_window.edit_and_save(program, screen, table, JAPANESE)
        beside = Path(shutil.copy(project, installed / "宿題.fisher"))
        _reinstall(wine, screen, program, beside)

        run(wine.command([installed / "Uninstall.exe", "/S"]))
        wait_for(lambda: not _registry(wine, _INSTALLED), "the uninstaller")
        expect(list(installed.iterdir()) == [beside] and program.home.exists(), "only the user's files are left")
        expect(not _shortcuts(wine) and not _registry(wine, _ASSOCIATION), "the shortcut and association are gone")

        with zipfile.ZipFile(windows.PORTABLE) as archive:
            archive.extractall(wine.prefix / "drive_c" / "持ち運び")
        portable = _program(wine, wine.prefix / "drive_c" / "持ち運び" / "fisher-lab", program.folder)
        with by_window.opened(portable, screen, "portable", workbook):
            pass


def _program(wine: Wine, installed: Path, files: Path) -> Program:
    def launcher(name: str) -> Launcher:
        return lambda arguments, variables: wine.command([installed / name, *arguments], variables)

    return Program(launcher("Fisher Lab.exe"), launcher("fisher-lab.exe"), files, windows_path, needs_file_type=True)


def _install_by_wizard(wine: Wine, screen: Screen, name: str, variables: dict[str, str]) -> None:
    wizard = subprocess.Popen(wine.command([windows.INSTALLER], variables))
    title = "セットアップ" if variables else "Setup"
    window = wait_for(lambda: screen.active_window(title), f"a wizard titled {title}")
    screen.steady_picture(f"{name}-wizard")
    screen.xdotool("windowactivate", window, "sleep", 1, "key", "Return")
    wait_for(lambda: _shortcuts(wine), "the installation")
    screen.steady_picture(f"{name}-wizard-finished")
    screen.xdotool(
        "windowactivate", window, "sleep", 1, "key", "--delay", 200, "space", "Return"
    )  # untick Run, then Finish
    wait_for(lambda: wizard.poll() is not None, "the wizard to close")
    expect(wizard.returncode == 0, f"the wizard installs in {name.title()}")


def _reinstall(wine: Wine, screen: Screen, program: Program, project: Path) -> None:
    outdated = project.parent / "_internal" / "outdated.dll"
    outdated.touch()
    with by_window.opened(program, screen, "project", project):
        refused = subprocess.call(wine.command([windows.INSTALLER, "/S"]))
        expect(refused and outdated.exists(), "the installer leaves a running program alone")
    _shortcuts(wine)[0].unlink()
    _install_by_wizard(wine, screen, "english", {})
    expect(project.exists() and not outdated.exists(), "installing again replaces the program and keeps the project")
    # Wine's shell ignores per-user file types, so follow the registry as Explorer would.
    file_type = _registry(wine, _ASSOCIATION).split()[-1]
    command = _registry(wine, rf"HKCU\Software\Classes\{file_type}\shell\open\command")
    expect(r'\Programs\Fisher Lab\Fisher Lab.exe" "%1"' in command, ".fisher files open in the installed program")
    with by_window.opened(program, screen, "reinstalled", project):
        pass


def _shortcuts(wine: Wine) -> list[Path]:
    return list(wine.prefix.glob("drive_c/users/*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Fisher*.lnk"))


def _registry(wine: Wine, key: str) -> str:
    """Return the key's values, or nothing if there is no such key."""
    done = subprocess.run(wine.command(["reg", "query", key]), capture_output=True)
    return "" if done.returncode else done.stdout.decode(errors="replace")
