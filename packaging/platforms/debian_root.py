"""Make minimal Debian systems in folders, and run commands inside them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bootstrap.checkout import CACHE, Command, as_root, once, run, say
from bootstrap.system_packages import APT, APT_INSTALL, install

_X_SOCKETS = Path("/tmp/.X11-unix")
# Arguments: the root, the folders to share, "--", then chroot's own.
_ENTER = """
set -e
root=$1; shift
mount -t proc proc "$root/proc"
while [ "$1" != -- ]; do
    mkdir -p "$root$1"
    mount --bind "$1" "$root$1"
    shift
done
shift
exec chroot "$@"
"""


@dataclass(frozen=True)
class DebianRoot:
    folder: Path

    def command(
        self,
        command: Command,
        user: str = "0:0",
        variables: Mapping[str, str] | None = None,
        shared: Sequence[Path] = (),
    ) -> Command:
        """Return a host command that runs ``command`` inside. The shared folders keep their paths there.

        The mounts are private to that command, so none outlives it and the root is always safe to delete.
        """
        settings = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "HOME": "/root", "LANG": "C.UTF-8", **(variables or {})}
        folders = [*shared, _X_SOCKETS] if "DISPLAY" in settings else shared
        inside: Command = ["env", "-i", *(f"{name}={value}" for name, value in settings.items()), *command]
        chroot: Command = [f"--userspec={user}", self.folder, *inside]
        return as_root(["unshare", "--mount", "sh", "-c", _ENTER, "sh", self.folder, *folders, "--", *chroot])

    def install(self, *packages: str | Path, shared: Sequence[Path] = ()) -> None:
        run(self.command([*APT, "update"]))
        run(self.command([*APT_INSTALL, *packages], shared=shared))

    def copy(self, name: str) -> "DebianRoot":
        """Make a fresh copy to experiment in."""
        copy = DebianRoot(CACHE / name)
        copy.delete()
        run(as_root(["cp", "--archive", self.folder, copy.folder]))
        return copy

    def delete(self) -> None:
        run(as_root(["rm", "-rf", "--one-file-system", self.folder]))


def minimal_debian(suite: str) -> DebianRoot:
    """Return a root with Debian's essential packages and apt: no Python, no fonts, no graphics libraries."""
    root = DebianRoot(CACHE / suite)

    def make() -> None:
        if not os.access("/usr/sbin/debootstrap", os.X_OK):
            install({"debootstrap", "debian-archive-keyring"})
        say(f"Making a minimal Debian {suite} in {root.folder}")
        root.delete()
        run(as_root(["unshare", "--mount", "/usr/sbin/debootstrap", "--variant=minbase", suite, root.folder]))

    CACHE.mkdir(parents=True, exist_ok=True)
    once(CACHE / f"{suite}.made", "minbase", make)
    return root
