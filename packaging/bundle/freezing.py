"""Every platform calls PyInstaller in the same way."""

from pathlib import Path

from bootstrap.checkout import BUILD, PACKAGING, ROOT, Command


def frozen_folder(platform: str) -> Path:
    return BUILD / platform / "fisher-lab"


def pyinstaller_arguments(platform: str) -> Command:
    """Return arguments for the platform's Python. Paths are relative to the checkout, so they hold under Wine too."""
    output = frozen_folder(platform).parent.relative_to(ROOT)
    spec = PACKAGING.relative_to(ROOT) / "bundle" / "fisher-lab.spec"
    options: Command = ["--noconfirm", "--clean", "--log-level", "WARN", "--distpath", output]
    return ["-m", "PyInstaller", *options, "--workpath", output / "work", spec]
