"""Make and fill the checkout's .venv on demand, with the standard library alone."""

import hashlib
import importlib.util
import subprocess
import sys
from pathlib import Path

from bootstrap import system_packages
from bootstrap.checkout import LOCK, ROOT, once, run, say

VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / ("python.exe" if sys.platform == "win32" else "python")


def prepare(extra: str = "") -> None:
    """Install whatever is missing for the project and one of its extras."""
    if sys.platform == "linux":
        _install_system_packages()
    if not PYTHON.exists():
        say(f"Making a Python environment in {VENV}")
        run([sys.executable, "-m", "venv", "--clear", "--without-pip", VENV])
    # An upgrade of the system can put another Python, which sees none of the packages, behind the same link.
    recipe = f"{ROOT} {PYTHON.resolve()} {requirements_digest()}"
    once(VENV / f"installed-{extra or 'app'}", recipe, lambda: _install(extra))


def enter(extra: str) -> None:
    """Prepare the environment, and start the calling script again inside it."""
    prepare(extra)
    if Path(sys.prefix).resolve() != VENV.resolve():
        sys.exit(subprocess.call([PYTHON, *sys.argv]))


def requirements_digest() -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes()).hexdigest()


def _install_system_packages() -> None:
    packages = system_packages.lacking_libraries(system_packages.DESKTOP_LIBRARIES | system_packages.CARRIED_LIBRARIES)
    if not PYTHON.exists() and importlib.util.find_spec("ensurepip") is None:
        packages.add(f"python3.{sys.version_info.minor}-venv")
    system_packages.install(packages)


def _install(extra: str) -> None:
    target = f".[{extra}]" if extra else "."
    say(f"Installing {target} and the Python packages it needs into {VENV}. The first time takes a few minutes.")
    run([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL)
    pip = ["-m", "pip", "install", "--disable-pip-version-check"]
    run([PYTHON, *pip, "--constraint", LOCK.name, "--editable", target], cwd=ROOT)
