"""Keep the settings that outlive a run. Losing them must never get in the way, so every failure means the defaults."""

import contextlib
import json
from pathlib import Path
from typing import Any

from app.errors import UserError
from app.folders import data_folder
from app.formats.atomic import replacing
from app.text.i18n import LANGUAGES, language

_MOST_RECENT = 10


def setting(name: str) -> str:
    """Return a setting, or an empty text if it was never set."""
    value = _stored().get(name)
    return value if isinstance(value, str) else ""


def report_language() -> str:
    """Return the window's language, until another is chosen for reports."""
    return code if (code := setting("report language")) in LANGUAGES else language()


def recent_files() -> list[Path]:
    return [Path(line) for line in setting("recent").split("\n") if line]


def remember_file(path: Path) -> None:
    path = path.absolute()
    paths = [path, *(other for other in recent_files() if other != path)]
    change_setting("recent", "\n".join(map(str, paths[:_MOST_RECENT])))


def change_setting(name: str, value: str) -> None:
    settings = _stored() | {name: value}  # read again, since another window may have written meanwhile
    with contextlib.suppress(OSError, UserError):
        data_folder().mkdir(parents=True, exist_ok=True)
        with replacing(data_folder() / "settings.json") as stream:
            stream.write(json.dumps(settings, indent=1).encode())


def _stored() -> dict[str, Any]:
    with contextlib.suppress(OSError, ValueError, RecursionError):
        if isinstance(settings := json.loads((data_folder() / "settings.json").read_bytes()), dict):
            return settings
    return {}
