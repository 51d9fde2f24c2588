"""Build the Windows program as a per-user installer and a portable zip. On Linux, it is frozen under Wine."""

import os
import shutil
import sys
from pathlib import Path

from bootstrap.checkout import COPYRIGHT, DIST, PACKAGING, VERSION, run, say
from bootstrap.system_packages import need_programs
from bundle import icons
from bundle.freezing import freeze, frozen_folder
from platforms.wine import fresh_windows

FOLDER = frozen_folder("windows")
INSTALLER = DIST / f"fisher-lab-{VERSION}-windows-setup.exe"
PORTABLE = DIST / f"fisher-lab-{VERSION}-windows-portable.zip"
_INSTALLER_LIMIT_MIB = 55


def build() -> dict[Path, int | None]:
    makensis = _makensis()
    if sys.platform == "win32":
        freeze("windows")
    else:
        with fresh_windows("build") as wine:
            freeze("windows", wine.python)
    say("Packing the installer and the zip")
    values = {"VERSION": VERSION, "COPYRIGHT": COPYRIGHT, "FOLDER": FOLDER, "OUTPUT": INSTALLER}
    values |= {"ICON": icons.ICO, "PICTURE": icons.WIZARD_PICTURE}
    definitions = (f"-D{name}={value}" for name, value in values.items())
    run([makensis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *definitions, PACKAGING / "platforms" / "installer.nsi"])
    shutil.make_archive(str(PORTABLE.with_suffix("")), "zip", FOLDER.parent, FOLDER.name)
    return {INSTALLER: _INSTALLER_LIMIT_MIB, PORTABLE: None}


def _makensis() -> str:
    if sys.platform != "win32":
        need_programs({"makensis": "nsis"})
        return "makensis"
    usual = str(Path(os.environ["PROGRAMFILES(X86)"], "NSIS", "makensis.exe"))
    if found := shutil.which("makensis") or shutil.which(usual):
        return found
    say("Installing NSIS, which makes the installer")
    if shutil.which("choco"):
        run(["choco", "install", "nsis", "--yes", "--no-progress"])
    else:
        run(["winget", "install", "--exact", "--id", "NSIS.NSIS"])
    return usual
