"""This runs before PyInstaller's own start-up code, which would import Qt and leave its slow import hook in place."""

from app.ui.shell.libraries import import_qt

import_qt()
