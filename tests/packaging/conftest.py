import sys
from pathlib import Path

# The build scripts are not a package: an __init__.py there would hide the library called packaging.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
