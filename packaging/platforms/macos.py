"""Build the macOS program as an application in a disk image."""

import platform
from pathlib import Path

from bootstrap.checkout import BUILD, DIST, VERSION, emptied, run
from bundle.freezing import freeze, frozen_folder

APPLICATION = frozen_folder("macos").with_name("Fisher Lab.app")


def build() -> dict[Path, int | None]:
    freeze("macos")
    volume = emptied(BUILD / "macos" / "volume")
    run(["ditto", APPLICATION, volume / APPLICATION.name])
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"fisher-lab-{VERSION}-macos-{platform.machine()}.dmg"
    run(["hdiutil", "create", "-ov", "-format", "ULMO", "-volname", "Fisher Lab", "-srcfolder", volume, image])
    return {image: None}
