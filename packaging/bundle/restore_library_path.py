"""This runs first in the frozen program, so that a browser that it opens does not load the bundled libraries."""

import os

del os.environ["LD_LIBRARY_PATH"]
if "LD_LIBRARY_PATH_ORIG" in os.environ:
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
# Another copy of this program, started from this one, has to set the path up again.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
