"""Freeze the program for any platform as one folder, so that it starts quickly and Qt stays replaceable."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF

sys.path.append(str(Path(CONF["specpath"]).parent))

from bootstrap.checkout import PACKAGING, ROOT, VERSION
from bundle import contents, notices
from bundle.icons import ICNS, ICO

hooks = ["restore_library_path.py", "import_qt_first.py"] if sys.platform == "linux" else ["import_qt_first.py"]
analysis = Analysis(
    [ROOT / "app" / "__main__.py"],
    pathex=[str(ROOT)],
    excludes=contents.UNUSED_MODULES,
    hooksconfig={"matplotlib": {"backends": ["QtAgg", "Agg", "SVG", "PDF", "PS"]}},
    runtime_hooks=[str(PACKAGING / "bundle" / name) for name in hooks],
)
files = contents.trimmed([*analysis.binaries, *analysis.datas]) + contents.resources()
files += notices.write([*analysis.pure, *files], Path(CONF["workpath"]) / "licences")
modules = PYZ(analysis.pure)
# That hook gives matplotlib a new temporary folder at every start. main() gives it a lasting one.
scripts = [script for script in analysis.scripts if script[0] != "pyi_rth_mplconfig"]


def program(name, **options):
    return EXE(modules, scripts, name=name, exclude_binaries=True, upx=False, **options)


if sys.platform == "win32":
    from bundle.windows_details import version_details

    # A windowed program has no standard output, so `report` gets a console twin.
    programs = [
        program(name, console=console, icon=str(ICO), version=version_details(name))
        for name, console in (("Fisher Lab", False), ("fisher-lab", True))
    ]
else:
    programs = [program("fisher-lab", console=sys.platform != "darwin")]

folder = COLLECT(*programs, files, name="fisher-lab", upx=False)

if sys.platform == "darwin":
    project = {"CFBundleTypeName": "Fisher Lab project", "CFBundleTypeExtensions": ["fisher"]}
    BUNDLE(
        folder,
        name="Fisher Lab.app",
        icon=str(ICNS),
        version=VERSION,
        bundle_identifier="app.fisher-lab",
        info_plist={
            "CFBundleDocumentTypes": [{**project, "CFBundleTypeRole": "Editor"}],
            "CFBundleLocalizations": ["en", "ja"],
            "LSMinimumSystemVersion": "14.0",
        },
    )
