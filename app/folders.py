"""Find where the program keeps its own files for the user."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Return the folder of settings, recovery files, the log and the user's lessons. FISHER_LAB_HOME overrides it."""
    return Path(os.environ.get("FISHER_LAB_HOME") or platformdirs.user_data_dir("fisher-lab", appauthor=False))
