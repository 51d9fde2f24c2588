"""Build the macOS program as an application in a disk image."""

import platform
import sys
from pathlib import Path

from bootstrap.checkout import BUILD, DIST, ROOT, VERSION, emptied, run, say
from bundle.freezing import frozen_folder, pyinstaller_arguments

APPLICATION = frozen_folder("macos").with_name("Fisher Lab.app")


def build() -> dict[Path, int | None]:
    say("Freezing the program")
    run([sys.executable, *pyinstaller_arguments("macos")], cwd=ROOT)
    volume = emptied(BUILD / "macos" / "volume")
    run(["ditto", APPLICATION, volume / APPLICATION.name])
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"fisher-lab-{VERSION}-macos-{platform.machine()}.dmg"
    run(["hdiutil", "create", "-ov", "-format", "ULMO", "-volname", "Fisher Lab", "-srcfolder", volume, image])
    return {image: None}
